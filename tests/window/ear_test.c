/* Play by ear, through the real client and server in virtual time. The linker sends each tone here
 * instead of to a device. With a number as its argument, each game lasts that many points. */
#include "client/screens/court/guide.h"
#include "tests/sim/world.h"
#include "tests/tools/testing.h"
#include "tests/window/listener.h"

#include <stdio.h>
#include <stdlib.h>

static int points_wanted = 100;

typedef struct Speaker {
    Sound sound; /* first, so that a pointer to it is one to the speaker */
    Synth synth;
    Tone last;
    int tones;
} Speaker;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's name */
void __wrap_sound_play(Sound *sound, Tone tone);
void __wrap_sound_play(Sound *sound, Tone tone) {
    Speaker *speaker = (Speaker *)sound;
    synth_start(&speaker->synth, tone);
    speaker->last = tone;
    speaker->tones++;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

typedef struct Game {
    Speaker speaker;
    Guide guide;
    Listener listener;
    int returned, missed, won;
} Game;

static Steering steer_by_ear(Player *player, const RenderState *unseen) {
    (void)unseen;
    Game *game = player->options.context;
    float stereo[2 * SYNTH_RATE_HZ / LISTENER_HZ];
    synth_mix(&game->speaker.synth, stereo, sizeof stereo / sizeof *stereo);
    return listener_steer(&game->listener, stereo);
}

static void sound_and_count(Player *player, const RenderState *render) {
    Game *game = player->options.context;
    guide_play(&game->guide, &game->speaker.sound, render);
    const bool own = render->contact_side == render->own;
    game->returned += own && render->cues & CUE_HIT;
    game->missed += own && render->cues & CUE_MISS;
    game->won += !own && render->cues & CUE_MISS;
}

typedef struct Shares {
    int returned, won; /* percent of the balls, and of the points */
} Shares;

static Shares play_easy(bool by_ear, const char *link) {
    Game *game = calloc(1, sizeof *game);
    assert_non_null(game);
    game->guide.on = by_ear;
    World *world = world_create((LobbyOptions){.seed = 1, .max_players = 2});
    const Rules rules = {.speed = BALL_SLOW, .paddles = {PADDLE_LARGE, PADDLE_NORMAL}};
    world_add(world, (PlayerOptions){{.mode = JOIN_COMPUTER, .level = LEVEL_EASY, .rules = rules},
                                     .link = link,
                                     .frames_per_s = LISTENER_HZ,
                                     .context = game,
                                     .steer = steer_by_ear,
                                     .on_frame = sound_and_count});
    assert_true(WORLD_RUN_UNTIL(world, 100 * SECOND * points_wanted,
                                game->won + game->missed >= points_wanted) != NEVER);
    world_destroy(world);
    const Shares shares = {100 * game->returned / (game->returned + game->missed),
                           100 * game->won / points_wanted};
    printf("play by ear %s, %s: returned %d%% of %d balls, and won %d%% of %d points\n",
           by_ear ? "on" : "off", link, shares.returned, game->returned + game->missed, shares.won,
           points_wanted);
    free(game);
    return shares;
}

TEST(a_player_who_only_listens_returns_most_balls_and_holds_their_own_against_easy) {
    const Shares shares = play_easy(true, "ocean");
    assert_true(shares.returned >= 70);
    assert_true(shares.won >= 40);
}

TEST(with_the_setting_off_the_same_player_fails) {
    const Shares shares = play_easy(false, "ocean");
    assert_true(shares.returned < 70);
    assert_true(shares.won < 40);
}

/* A second of a ball that stays where it is, with the paddle in the middle. */
static Speaker hear(Side own, int rightwards, float ball_x, float ball_y) {
    Speaker speaker = {0};
    Guide guide = {.on = true, .rightwards = rightwards};
    RenderState render = {.phase = PHASE_RALLY,
                          .own = own,
                          .ball_visible = true,
                          .ball_x = ball_x,
                          .ball_y = ball_y,
                          .seats = {{.paddle_y = 360}, {.paddle_y = 360}}};
    for (int frame = 60; frame < 120; frame++) {
        render.time_us = frame * SECOND / 60;
        guide_play(&guide, &speaker.sound, &render);
    }
    return speaker;
}

TEST(the_pulse_quickens_towards_either_seat_and_a_spectator_hears_none) {
    assert_true(hear(SIDE_LEFT, 0, 100, 100).tones > 2 * hear(SIDE_LEFT, 0, 1180, 100).tones);
    assert_true(hear(SIDE_RIGHT, 0, 1180, 100).tones > 2 * hear(SIDE_RIGHT, 0, 100, 100).tones);
    assert_int_equal(hear(SIDE_NONE, 0, 100, 100).tones, 0);
}

TEST(high_is_up_and_on_a_turned_court_it_is_right) {
    assert_true(hear(SIDE_LEFT, 0, 600, 100).last.hz > hear(SIDE_LEFT, 0, 600, 600).last.hz);
    assert_true(hear(SIDE_LEFT, 1, 600, 600).last.hz > hear(SIDE_LEFT, 1, 600, 100).last.hz);
    assert_true(hear(SIDE_RIGHT, -1, 600, 100).last.hz > hear(SIDE_RIGHT, -1, 600, 600).last.hz);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        points_wanted = (int)strtol(argv[1], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_player_who_only_listens_returns_most_balls_and_holds_their_own_against_easy),
        cmocka_unit_test(with_the_setting_off_the_same_player_fails),
        cmocka_unit_test(the_pulse_quickens_towards_either_seat_and_a_spectator_hears_none),
        cmocka_unit_test(high_is_up_and_on_a_turned_court_it_is_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
