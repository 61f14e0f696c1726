#include "client/platform/composition.h"

void composition_event(Composition *composition, const SDL_Event *event) {
    if (event->type == SDL_TEXTEDITING) {
        SDL_utf8strlcpy(composition->text, event->edit.text, sizeof composition->text);
    }
#if SDL_VERSION_ATLEAST(2, 0, 22)
    /* A text that is too long for the other event. The receiver frees it. */
    if (event->type == SDL_TEXTEDITING_EXT) {
        SDL_utf8strlcpy(composition->text, event->editExt.text, sizeof composition->text);
        SDL_free(event->editExt.text);
    }
#endif
    if (event->type == SDL_TEXTINPUT || !SDL_IsTextInputActive()) {
        composition->text[0] = '\0';
    }
}
