#include "client/screens/navigation.h"

void navigation_push(Navigation *navigation, const Destination *destination) {
    navigation->kept = SDL_min(navigation->kept, navigation->caller + 1);
    SDL_assert_release(navigation->kept < SCREEN_DEPTH_LIMIT);
    navigation->next = *destination;
}

void navigation_pop(Navigation *navigation) {
    navigation->kept = SDL_min(navigation->kept, SDL_max(1, navigation->caller));
    navigation->next.screen = SCREEN_NONE;
}

void navigation_replace(Navigation *navigation, const Destination *destination) {
    navigation_pop(navigation);
    navigation_push(navigation, destination);
}

void navigation_return_to(Navigation *navigation, ScreenId screen) {
    for (int i = 0; i < navigation->kept; i++) {
        if (navigation->stack[i] == screen) {
            navigation->kept = i + 1;
            navigation->next.screen = SCREEN_NONE;
        }
    }
}

ScreenId navigation_top(const Navigation *navigation) {
    return navigation->depth > 0 ? navigation->stack[navigation->depth - 1] : SCREEN_NONE;
}
