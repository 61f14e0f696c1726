#include "client/storage/recorder.h"
#include "client/storage/replay.h"
#include "client/storage/scorecard.h"
#include "tests/sim/world.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FRAME_LIMIT = 40000 };

/* One screen, its recorder, and every RenderState that it drew up to its first result. */
typedef struct Screen {
    Recorder *recorder;
    Player *player;
    RenderState *frames;
    int count;
} Screen;

static bool is_over(const Screen *screen) {
    return screen->count > 0 && screen->frames[screen->count - 1].phase == PHASE_OVER;
}

static void on_frame(Player *player, const RenderState *render) {
    Screen *screen = player->options.context;
    if (!is_over(screen)) {
        assert_true(screen->count < FRAME_LIMIT);
        recorder_frame(screen->recorder, render);
        screen->frames[screen->count++] = *render;
    }
}

static void open_screen(Screen *screen, World *world, const char *folder, PlayerOptions options) {
    options.context = screen;
    options.on_frame = on_frame;
    options.ignores_prompts = true;
    *screen = (Screen){.recorder = recorder_create(folder),
                       .player = world_add(world, options),
                       .frames = calloc(FRAME_LIMIT, sizeof(RenderState))};
}

static void close_screen(Screen *screen) {
    recorder_destroy(screen->recorder);
    free(screen->frames);
}

static SaveState finish(Screen *screen, const char **detail) {
    assert_true(WORLD_RUN_UNTIL(screen->player->world, 600 * SECOND, is_over(screen)) != NEVER);
    while (recorder_state(screen->recorder, detail) == SAVE_BUSY) {
        os_sleep_until(os_now_us() + MILLISECOND);
    }
    return recorder_state(screen->recorder, detail);
}

static Replay *finish_and_open(Screen *screen) {
    const char *path = NULL;
    assert_int_equal(finish(screen, &path), SAVE_DONE);
    Replay *replay = replay_open(path, &(FileProblem){0});
    assert_non_null(replay);
    return replay;
}

static void assert_shows(const RenderState *shown, const RenderState *drawn) {
    assert_int_equal(shown->phase, drawn->phase);
    assert_true(score_equal(shown->score, drawn->score));
    assert_int_equal(shown->winner, drawn->winner);
    assert_int_equal(shown->rally, drawn->rally);
    assert_int_equal(shown->cues,
                     drawn->cues & ~(unsigned)(CUE_ARRIVAL | CUE_OVERRULED | CUE_NEWS));
    assert_int_equal(shown->ball_visible, drawn->ball_visible);
    assert_float_equal(shown->ball_x, drawn->ball_x, 1);
    assert_float_equal(shown->ball_y, drawn->ball_y, 1);
    assert_float_equal(shown->ball_speed, drawn->ball_speed, 0.1);
    assert_float_equal(shown->countdown_s, drawn->countdown_s, 0.01);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        assert_float_equal(shown->seats[side].paddle_y, drawn->seats[side].paddle_y, 1);
        assert_string_equal(shown->seats[side].name.text, drawn->seats[side].name.text);
        assert_int_equal(shown->seats[side].stand_in, drawn->seats[side].stand_in);
        assert_int_equal(shown->seats[side].stance, drawn->seats[side].stance);
    }
}

/* From the last start of a match, leaving out pauses and unscored play, as a replay does. */
static void assert_replays_every_frame(Screen *screen) {
    Replay *replay = finish_and_open(screen);
    int first = screen->count - 1;
    while (first > 0 && !begins_match(&screen->frames[first])) {
        first--;
    }
    for (const RenderState *drawn = &screen->frames[first]; drawn < &screen->frames[screen->count];
         drawn++) {
        const bool is_first = drawn == &screen->frames[first];
        if (drawn->phase != PHASE_PAUSED && !drawn->score.unscored) {
            assert_shows(replay_advance(replay, is_first ? 0 : drawn->time_us - drawn[-1].time_us),
                         drawn);
        }
    }
    assert_int_equal(replay_position(replay), replay_info(replay)->length_us);
    replay_close(replay);
}

TEST(a_replay_shows_what_each_screen_drew_even_through_a_stand_in) {
    World *world = world_create((LobbyOptions){.points = 3, .seed = 1});
    const Scratch folder = scratch_path(state, "replays");
    Screen screens[2];
    open_screen(&screens[0], world, folder.path,
                (PlayerOptions){.join.name = {"../Ann"}, .link = "wifi", .frames_per_s = 144});
    open_screen(&screens[1], world, folder.path,
                (PlayerOptions){.join.name = {"Бо"}, .link = "awful", .frames_per_s = 30});
    world_run(world, 10 * SECOND);
    world_cut(screens[1].player, 3 * SECOND);
    assert_replays_every_frame(&screens[0]);
    assert_replays_every_frame(&screens[1]);
    assert_true(world->events[LOBBY_STOOD_IN] > 0);
    assert_int_equal(scratch_count(folder.path), 2);
    world_destroy(world);
    close_screen(&screens[0]);
    close_screen(&screens[1]);
}

TEST(a_pause_is_left_out) {
    World *world = world_create((LobbyOptions){.points = 2, .seed = 2});
    Screen screen;
    open_screen(&screen, world, scratch_path(state, "").path, (PlayerOptions){0});
    world_run(world, 4 * SECOND);
    session_command(screen.player->session, COMMAND_PAUSE);
    world_run(world, 30 * SECOND);
    assert_int_equal(screen.player->render->phase, PHASE_PAUSED);
    session_command(screen.player->session, COMMAND_ACCEPT);
    assert_replays_every_frame(&screen);
    world_destroy(world);
    close_screen(&screen);
}

TEST(in_slow_motion_the_ball_reaches_the_paddle_between_two_frames) {
    World *world = world_create((LobbyOptions){.points = 2, .seed = 3});
    Screen screen;
    open_screen(&screen, world, scratch_path(state, "").path, (PlayerOptions){.skill = BOT_GOOD});
    Replay *replay = finish_and_open(&screen);
    int hits = 0;
    float nearest = INFINITY;
    for (const RenderState *shown = replay_advance(replay, 0); shown->phase != PHASE_OVER;
         shown = replay_advance(replay, 200)) {
        nearest = fminf(nearest, fabsf(shown->ball_x - (float)court_contact_x(SIDE_LEFT) / UNIT));
        if ((shown->cues & CUE_HIT) != 0) {
            assert_true(shown->contact_side != SIDE_LEFT || nearest < 1);
            hits += shown->contact_side == SIDE_LEFT;
            nearest = INFINITY;
        }
    }
    assert_true(hits > 5);
    replay_close(replay);
    world_destroy(world);
    close_screen(&screen);
}

TEST(a_match_that_a_newcomer_cuts_short_is_not_saved) {
    World *world = world_create((LobbyOptions){.points = 3, .seed = 4});
    const Scratch folder = scratch_path(state, "replays");
    Screen screen;
    open_screen(&screen, world, folder.path, (PlayerOptions){0});
    world_run(world, 6 * SECOND);
    world_add(world, (PlayerOptions){.join.name = {"Bo"}});
    assert_replays_every_frame(&screen);
    assert_int_equal(scratch_count(folder.path), 1);
    world_destroy(world);
    close_screen(&screen);
}

TEST(a_folder_that_cannot_be_written_is_named_and_the_next_match_is_saved) {
    World *world = world_create((LobbyOptions){.points = 1, .seed = 5});
    const Scratch in_the_way = scratch_write(state, "replays", "", 0);
    Screen screen;
    open_screen(&screen, world, in_the_way.path, (PlayerOptions){0});
    const char *detail = NULL;
    assert_int_equal(finish(&screen, &detail), SAVE_FAILED);

    remove(in_the_way.path);
    screen.player->options.ignores_prompts = false;
    assert_true(WORLD_RUN_UNTIL(world, 9 * SECOND,
                                screen.player->render->phase == PHASE_COUNTDOWN) != NEVER);
    screen.count = 0;
    world_run(world, SECOND);
    assert_int_equal(recorder_state(screen.recorder, &detail), SAVE_NONE);
    assert_int_equal(finish(&screen, &detail), SAVE_DONE);

    /* The failure is still reported, once, after the rematch. */
    FileProblem problem;
    assert_true(recorder_take_failure(screen.recorder, &problem));
    assert_string_equal(problem.path, in_the_way.path);
    assert_false(recorder_take_failure(screen.recorder, &problem));
    world_destroy(world);
    close_screen(&screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_replay_shows_what_each_screen_drew_even_through_a_stand_in),
        SCRATCH_TEST(a_pause_is_left_out),
        SCRATCH_TEST(in_slow_motion_the_ball_reaches_the_paddle_between_two_frames),
        SCRATCH_TEST(a_match_that_a_newcomer_cuts_short_is_not_saved),
        SCRATCH_TEST(a_folder_that_cannot_be_written_is_named_and_the_next_match_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
