/* The settings for language, sight and hearing, through the screens. The languages are the small
 * ones in tests/fixtures/languages, and the linker sends each tone here. */
#include "client/screens/court/guide.h"
#include "client/screens/court/lesson.h"
#include "client/screens/launch.h"
#include "shared/cli/cli.h"
#include "tests/window/rig.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>

static int guide_pulses;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's name */
void __wrap_sound_play(Sound *sound, Tone tone);
void __wrap_sound_play(Sound *sound, Tone tone) {
    const bool is_pulse = tone.hz > 300 && tone.seconds > 0.06F && tone.seconds < 0.1F;
    guide_pulses += sound->volume > 0 && is_pulse;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static void choose_language(App *app, const char *id) {
    rig_choose(app, "language");
    rig_choose(app, id);
    rig_frame(app);
}

TEST(the_setting_overrides_the_systems_language_and_a_new_player_is_named_in_it) {
    setenv("LANGUAGE", "sv:tr", 1);
    App *app = rig_open(640, 360);
    rig_choose(app, "settings");
    choose_language(app, "language.auto");
    assert_true(rig_shows(app, "Ayarlar"));
    choose_language(app, "language.ru");
    assert_true(rig_shows(app, "Настройки"));
    assert_string_equal(app->settings.language, "ru");
    launch_first_screen(app, &(Arguments){0});
    assert_true((unsigned char)app->settings.name.text[0] >= 0xD0);
    rig_close(app);
}

TEST(the_option_takes_any_form_of_a_tag_and_refuses_an_unknown_one) {
    Arguments arguments;
    char *known[] = {"pong", "--language", "RU_ru.UTF-8", NULL};
    assert_int_equal(arguments_parse(&arguments, 3, known), CLI_PROCEED);
    assert_string_equal(arguments.language, "ru");
    char *unknown[] = {"pong", "--language", "tlh", NULL};
    assert_int_equal(arguments_parse(&arguments, 3, unknown), 2);
}

TEST(with_no_font_for_a_language_the_game_stays_in_english_and_says_why) {
    FcConfig *no_fonts = FcConfigCreate();
    assert_true(FcConfigSetCurrent(no_fonts));
    FcConfigDestroy(no_fonts);
    App *app = rig_open(640, 360);
    rig_choose(app, "settings");
    choose_language(app, "language.ja");
    assert_true(rig_shows(app, "Settings"));
    assert_true(rig_says(app, "no font for the language \"ja\""));
    rig_close(app);
}

TEST(text_size_goes_to_twice_and_high_contrast_changes_the_colours) {
    App *app = rig_open(1280, 720);
    rig_choose(app, "settings");
    const float usual = canvas_scale(app->ui.canvas);
    for (int i = 0; i < 4; i++) {
        rig_choose(app, "text-size");
    }
    assert_int_equal(app->settings.text_size, 200);
    assert_float_equal(canvas_scale(app->ui.canvas), 2 * usual, 0.01F);
    rig_choose(app, "high-contrast");
    assert_true(current_theme.plain);
    rig_close(app);
}

TEST(play_by_ear_is_read_first_and_enter_still_plays) {
    App *app = rig_open(640, 360);
    const Node *first = app->ui.shown->nodes + 1;
    while (first->text[0] == '\0') {
        first++;
    }
    assert_string_equal(first->id, "play-by-ear");
    rig_key(app, SDL_SCANCODE_RETURN);
    guide_pulses = 0;
    RUN_UNTIL(app, app->visit.render.phase == PHASE_RALLY);
    rig_frame(app);
    assert_int_equal(guide_pulses, 0);
    app->settings.play_by_ear = true;
    RUN_UNTIL(app, guide_pulses > 3);
    rig_close(app);
}

TEST(the_switch_unmutes_and_its_lesson_leads_to_a_large_paddle_and_a_slow_ball) {
    App *app = rig_open(640, 360);
    app->settings.mute = true;
    rig_choose(app, "play-by-ear");
    rig_choose(app, "lesson");
    assert_true(rig_says(app, "A high note: move up"));
    EarLesson *lesson = rig_shell(app)->screens[1].state;
    guide_pulses = 0;
    lesson->seconds = 5;
    RUN_UNTIL(app, guide_pulses > 0);
    const float before = lesson->render.seats[SIDE_LEFT].paddle_y;
    rig_key(app, SDL_SCANCODE_W);
    assert_true(lesson->render.seats[SIDE_LEFT].paddle_y < before);
    lesson->part = LESSON_OVER;
    rig_frame(app);
    rig_choose(app, "play");
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN);
    assert_int_equal(app->visit.render.rules.speed, BALL_SLOW);
    assert_int_equal(app->visit.render.rules.paddles[app->visit.render.own], PADDLE_LARGE);
    rig_close(app);
}

static EarLesson take_lesson(float speed) {
    EarLesson lesson;
    lesson_begin(&lesson, 0);
    unsigned cues = 0;
    for (Micros now = 0; lesson.part != LESSON_OVER; now += 10 * MILLISECOND) {
        lesson_step(&lesson, (Steering){lesson.render.ball_y, speed}, -1, now);
        cues |= lesson.render.cues;
    }
    assert_true(cues & CUE_WALL && cues & CUE_HIT);
    return lesson;
}

TEST(the_lesson_takes_a_minute_and_counts_the_balls_that_were_returned) {
    assert_in_range(take_lesson(1).render.time_us, 59 * SECOND, 61 * SECOND);
    assert_int_equal(take_lesson(1).returned, LESSON_BALLS);
    assert_int_equal(take_lesson(0).returned, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_setting_overrides_the_systems_language_and_a_new_player_is_named_in_it),
        cmocka_unit_test(the_option_takes_any_form_of_a_tag_and_refuses_an_unknown_one),
        cmocka_unit_test(with_no_font_for_a_language_the_game_stays_in_english_and_says_why),
        cmocka_unit_test(text_size_goes_to_twice_and_high_contrast_changes_the_colours),
        cmocka_unit_test(play_by_ear_is_read_first_and_enter_still_plays),
        cmocka_unit_test(the_switch_unmutes_and_its_lesson_leads_to_a_large_paddle_and_a_slow_ball),
        cmocka_unit_test(the_lesson_takes_a_minute_and_counts_the_balls_that_were_returned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
