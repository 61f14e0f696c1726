/* Takes the tour of every screen and card, in each shape of window. */
#include "client/language/languages.h"
#include "tests/window/tour.h"

#include <stdlib.h>

typedef struct Display {
    int width, height;
    Device device;
} Display;

static const Display DISPLAYS[] = {
    {320, 500, DEVICE_TOUCH},     {500, 320, DEVICE_TOUCH},    {390, 780, DEVICE_TOUCH},
    {780, 360, DEVICE_TOUCH},     {768, 1024, DEVICE_TOUCH},   {960, 540, DEVICE_KEYBOARD},
    {1366, 768, DEVICE_KEYBOARD}, {600, 900, DEVICE_KEYBOARD},
};

static void tour_displays(const Language *language, float text_scale) {
    int faults = 0;
    for (const Display *each = DISPLAYS; each < DISPLAYS + SDL_arraysize(DISPLAYS); each++) {
        faults +=
            tour_faults((Tour){each->width, each->height, each->device, language, text_scale});
    }
    assert_int_equal(faults, 0);
}

TEST(every_screen_fits_in_english) {
    tour_displays(ENGLISH, 1);
}

TEST(every_screen_fits_with_longer_words_and_has_none_outside_the_catalogue) {
    tour_displays(&PSEUDO_LANGUAGE, 1);
}

TEST(every_screen_fits_with_longer_words_at_twice_the_size) {
    tour_displays(&PSEUDO_LANGUAGE, 2);
}

/* On the smallest phone, the other way up at twice the size, and on a desktop. PONG_LANGUAGE, if it
 * is set, picks one language by its tag, and tours it in every window at both sizes. */
TEST(every_screen_fits_in_each_translation) {
    const char *tag = getenv("PONG_LANGUAGE");
    if (tag != NULL) {
        assert_non_null(language_choose(tag));
        tour_displays(language_choose(tag), 1);
        tour_displays(language_choose(tag), 2);
        return;
    }
    int faults = 0;
    for (const Language *each = LANGUAGES + 1; each < LANGUAGES + LANGUAGE_COUNT; each++) {
        faults += tour_faults((Tour){320, 500, DEVICE_TOUCH, each, 1}) +
                  tour_faults((Tour){780, 360, DEVICE_TOUCH, each, 2}) +
                  tour_faults((Tour){960, 540, DEVICE_KEYBOARD, each, 1});
    }
    assert_int_equal(faults, 0);
}

TEST(every_screen_fits_at_4k_both_ways_up) {
    assert_int_equal(tour_faults((Tour){3840, 2160, DEVICE_CONTROLLER, &PSEUDO_LANGUAGE, 1}) +
                         tour_faults((Tour){2160, 3840, DEVICE_TOUCH, &PSEUDO_LANGUAGE, 1}),
                     0);
}

TEST(the_tour_stops_at_every_screen_and_card) {
    bool screens[SCREEN_COUNT] = {[SCREEN_NONE] = true};
    bool cards[CARD_COUNT] = {0};
    App *app = rig_open(640, 360);
    for (const Stop *stop = STOPS; stop < STOPS + STOP_COUNT; stop++) {
        tour_arrive(app, stop);
        const ScreenId screen = navigation_top(&app->navigation);
        screens[screen] = true;
        if (screen == SCREEN_MATCH) {
            cards[((MatchState *)rig_shell(app)->screens[1].state)->shown] = true;
        }
    }
    rig_close(app);
    for (ScreenId screen = 0; screen < SCREEN_COUNT; screen++) {
        if (!screens[screen]) {
            fail_msg("screen %d needs a stop in tour_stops.c", screen);
        }
    }
    for (Card card = 0; card < CARD_COUNT; card++) {
        if (!cards[card]) {
            fail_msg("card %d needs a stop in tour_stops.c", card);
        }
    }
}

static int faults_after(App *app, void (*spoil)(NodeList *list)) {
    shell_draw(rig_shell(app));
    spoil(app->ui.shown);
    return screen_faults(app, "(expected)", "");
}

static Node *title_of(NodeList *list, const char *id) {
    return &list->nodes[nodes_find_id(list, id) - list->nodes + 1];
}

static void overlap(NodeList *list) {
    title_of(list, "play")->box = title_of(list, "invite")->box;
}

static void push_off(NodeList *list) {
    list->nodes[list->count - 1].box.x += CANVAS_WIDTH;
}

static void cut_short(NodeList *list) {
    title_of(list, "play")->cut = true;
}

static void leave_in_english(NodeList *list) {
    title_of(list, "play")->text = "Play";
}

TEST(the_tour_notices_each_kind_of_fault) {
    App *app = rig_open(640, 360);
    app->ui.language = &PSEUDO_LANGUAGE;
    shell_draw(rig_shell(app));
    assert_int_equal(screen_faults(app, "menu", ""), 0);
    assert_true(faults_after(app, overlap) > 0);
    assert_true(faults_after(app, push_off) > 0);
    assert_true(faults_after(app, cut_short) > 0);
    assert_true(faults_after(app, leave_in_english) > 0);
    rig_close(app);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_screen_fits_in_english),
        cmocka_unit_test(every_screen_fits_with_longer_words_and_has_none_outside_the_catalogue),
        cmocka_unit_test(every_screen_fits_with_longer_words_at_twice_the_size),
        cmocka_unit_test(every_screen_fits_in_each_translation),
        cmocka_unit_test(every_screen_fits_at_4k_both_ways_up),
        cmocka_unit_test(the_tour_stops_at_every_screen_and_card),
        cmocka_unit_test(the_tour_notices_each_kind_of_fault),
    };
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
