/* What a match adds to the records, and the screens of the ladder and the replays. */
#include "client/screens/court/cue_sounds.h"
#include "client/screens/match/progress.h"
#include "tests/tools/scratch.h"
#include "tests/window/rig.h"

/* A match made of frames, with the player on the left. */
typedef struct Game {
    App *app;
    Progress progress;
    Effects effects;
    RenderState render;
    bool computer_played_all;
} Game;

static void frame(Game *game, Phase phase, unsigned cues) {
    game->render.time_us += 100 * MILLISECOND;
    game->render.phase = phase;
    game->render.cues = cues;
    progress_frame(game->app, &game->progress, &game->effects, &game->render);
}

static Game start(App *app, Level level, Rules rules) {
    Game game = {app, .render = {.seats = {{.name = {"Ann"}},
                                           {.computer = true, .level = level, .rating = 1200}},
                                 .rules = rules,
                                 .score.target = 3,
                                 .winner = SIDE_NONE}};
    game.computer_played_all = true;
    frame(&game, PHASE_COUNTDOWN, CUE_MATCH_START);
    return game;
}

static void rally(Game *game, int returns) {
    RenderState *render = &game->render;
    render->rally = 0;
    frame(game, PHASE_RALLY, CUE_SERVE);
    while (render->rally < returns) {
        render->contact_side = render->rally % 2 ? SIDE_RIGHT : SIDE_LEFT;
        render->pace = ++render->rally;
        render->ball_speed = 1000;
        frame(game, PHASE_RALLY, CUE_HIT);
    }
}

/* As the server would. */
static void tell_result(Game *game) {
    RenderState *render = &game->render;
    const SeatRenderState *opponent = &render->seats[SIDE_RIGHT];
    const MatchResult result = {
        .id = 2 * (uint64_t)(game->app->records.records.result_count + 1),
        .people = {1, opponent->computer ? 0 : 2},
        .names = {render->seats[SIDE_LEFT].name, opponent->name},
        .points = {render->score.points[SIDE_LEFT], render->score.points[SIDE_RIGHT]},
        .winner = render->winner,
        .series_over = render->room.series_winner != SIDE_NONE,
        .even_paddles = render->rules.paddles[SIDE_LEFT] == render->rules.paddles[SIDE_RIGHT],
        .level = opponent->level,
        .computer_rating = game->computer_played_all ? opponent->rating : 0};
    if (!rules_are_endless(render->rules)) {
        render->room.result = result;
    }
    if (render->own != SIDE_NONE && !render->own_both) {
        render->room.owed = (PlayerResult){.result = render->room.result, .own = render->own};
    }
}

static void point(Game *game, Side winner, int returns) {
    RenderState *render = &game->render;
    rally(game, returns);
    render->score = score_after_point(render->score, winner);
    render->winner = score_winner(render->score);
    frame(game, render->winner == SIDE_NONE ? PHASE_POINT : PHASE_OVER, CUE_MISS);
}

static Ending finish(Game *game, Side winner, int returns) {
    while (game->render.phase != PHASE_OVER) {
        point(game, winner, returns);
    }
    tell_result(game);
    frame(game, PHASE_OVER, 0);
    frame(game, PHASE_OVER, 0);
    return game->progress.ending;
}

TEST(a_loss_a_first_win_and_a_later_win_end_differently_and_count_once_each) {
    App *app = rig_open(640, 360);
    const Records *records = &app->records.records;
    const Ending endings[] = {ENDING_LOSS, ENDING_TRIUMPH, ENDING_WIN};
    uint64_t tunes[3] = {0};
    for (int i = 0; i < 3; i++) {
        Game game = start(app, rival_level(1), (Rules){0});
        assert_int_equal(finish(&game, i == 0 ? SIDE_RIGHT : SIDE_LEFT, 2), endings[i]);
        assert_int_equal(records->rating_count, i + 1);
        const ToneQueue *queue = app->sound.queue;
        while (queue->read != queue->written) {
            SDL_Delay(1);
        }
        const unsigned first = queue->written;
        play_ending(&app->sound, endings[i]);
        for (unsigned at = first; at != queue->written; at++) {
            tunes[i] =
                sprite_key(tunes[i], &queue->tones[at % SOUND_QUEUE_SIZE].tone, sizeof(Tone));
        }
        assert_true(tunes[i] != 0 && tunes[i] != tunes[(i + 1) % 3] &&
                    tunes[i] != tunes[(i + 2) % 3]);
    }
    assert_int_equal(records->levels[rival_level(1)].wins, 2);
    assert_int_equal(records->total.losses, 1);
    assert_int_equal(records_open_rung(records), 2);
    rig_close(app);
}

TEST(in_a_series_the_triumph_and_the_next_rival_come_with_the_series) {
    App *app = rig_open(640, 360);
    Game game = start(app, rival_level(1), (Rules){.best_of = 3});
    game.render.room.series_winner = SIDE_NONE;
    assert_int_equal(finish(&game, SIDE_LEFT, 2), ENDING_WIN);
    assert_int_equal(records_open_rung(&app->records.records), 1);
    game = start(app, rival_level(1), (Rules){.best_of = 3});
    game.render.room.series_winner = SIDE_LEFT;
    assert_int_equal(finish(&game, SIDE_LEFT, 2), ENDING_TRIUMPH);
    assert_int_equal(records_open_rung(&app->records.records), 2);
    rig_close(app);
}

TEST(a_rivals_hint_is_given_from_two_points_behind) {
    App *app = rig_open(640, 360);
    for (int rival = 0; rival <= 1; rival++) {
        Game game = start(app, rival ? rival_level(5) : LEVEL_HARD, (Rules){0});
        point(&game, SIDE_RIGHT, 2);
        assert_false(game.effects.gives_hint);
        point(&game, SIDE_RIGHT, 2);
        assert_int_equal(game.effects.gives_hint, rival);
        point(&game, SIDE_LEFT, 2);
        assert_false(game.effects.gives_hint);
    }
    rig_close(app);
}

TEST(a_stand_in_or_a_handicap_leaves_the_rating_alone) {
    App *app = rig_open(640, 360);
    const Records *records = &app->records.records;
    Game game = start(app, LEVEL_HARD, (Rules){0});
    game.computer_played_all = false;
    finish(&game, SIDE_LEFT, 2);

    game = start(app, LEVEL_HARD, (Rules){.paddles = {PADDLE_LARGE, PADDLE_NORMAL}});
    finish(&game, SIDE_LEFT, 2);

    assert_int_equal(records->total.wins, 2);
    assert_int_equal(records->rating_count, 0);
    assert_int_equal(records->rating.value, RATING_UNKNOWN_PLAYER);
    rig_close(app);
}

TEST(a_friend_is_counted_and_watching_or_sharing_a_machine_counts_for_nothing) {
    App *app = rig_open(640, 360);
    const Records *records = &app->records.records;
    for (int kind = 0; kind < 3; kind++) {
        Game game = start(app, LEVEL_UNSET, (Rules){0});
        game.render.seats[SIDE_RIGHT] = (SeatRenderState){.name = {"Bob"}};
        game.render.own = kind == 1 ? SIDE_NONE : SIDE_LEFT;
        game.render.own_both = kind == 2;
        finish(&game, SIDE_RIGHT, 4 + kind);
    }
    assert_int_equal(records->friends[0].score.losses, 1);
    assert_int_equal(records->total.losses, 1);
    assert_int_equal(records->bests.longest_rally, 4);
    rig_close(app);
}

TEST(a_new_best_is_announced_on_the_hit_that_sets_it) {
    App *app = rig_open(640, 360);
    app_record(app, &(RecordEntry){.bests = {8, .fastest_return = 2000}, .lessons = LESSON_ALL});
    Game game = start(app, LEVEL_HARD, (Rules){0});
    point(&game, SIDE_LEFT, 8);
    assert_string_equal(game.effects.callout.heading.chars, "");
    rally(&game, 9);
    assert_string_equal(game.effects.callout.heading.chars, "New best");
    assert_int_equal(game.effects.callout.since_us, game.render.time_us);
    assert_int_equal(app->records.records.bests.longest_rally, 9);
    rig_close(app);
}

TEST(a_countdown_in_mid_match_keeps_the_points_that_were_played) {
    App *app = rig_open(640, 360);
    Game game = start(app, LEVEL_HARD, (Rules){0});
    point(&game, SIDE_LEFT, 6);
    frame(&game, PHASE_COUNTDOWN, CUE_MATCH_START);
    finish(&game, SIDE_LEFT, 2);
    assert_int_equal(game.progress.card.points[0].rally, 6);
    assert_int_equal(game.progress.opponent_rating, 1200);
    rig_close(app);
}

TEST(each_lesson_is_taught_once) {
    App *app = rig_open(640, 360);
    Game game = start(app, LEVEL_HARD, (Rules){0});
    point(&game, SIDE_LEFT, 2);
    assert_true(game.effects.marks_edges);
    point(&game, SIDE_LEFT, 4);
    assert_false(game.effects.marks_edges);
    assert_non_null(SDL_strstr(game.effects.callout.line.chars, "ring"));

    game = start(app, LEVEL_HARD, (Rules){0});
    rally(&game, 4);
    assert_false(game.effects.marks_edges);
    assert_string_equal(game.effects.callout.heading.chars, "");
    rig_close(app);
}

TEST(endless_rally_scores_returns_over_three_lives_and_is_no_match) {
    App *app = rig_open(640, 360);
    Game game = start(app, LEVEL_ADAPTIVE, rules_endless());
    assert_int_equal(finish(&game, SIDE_RIGHT, 10), ENDING_TRIUMPH);
    game = start(app, LEVEL_ADAPTIVE, rules_endless());
    assert_int_equal(finish(&game, SIDE_RIGHT, 8), ENDING_LOSS);
    assert_int_equal(app->records.records.bests.endless_rally, 15);
    assert_int_equal(app->records.records.total.losses, 0);
    assert_int_equal(app->records.records.bests.longest_rally, 0);
    rig_close(app);
}

static Level opponent(App *app) {
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN);
    return app->visit.render.seats[SIDE_RIGHT].level;
}

TEST(the_ladder_opens_on_the_next_rival_and_keeps_later_ones_shut) {
    App *app = rig_open(640, 360);
    app_record(app, &(RecordEntry){.finished = true, .won = true, .level = rival_level(1)});
    rig_choose(app, "rivals");
    assert_string_equal(rig_focus(app), "rival.2");
    rig_choose(app, "rival.3");
    assert_true(rig_shows(app, "Rivals"));
    rig_choose(app, "rival.2");
    assert_int_equal(opponent(app), rival_level(2));
    rig_close(app);
}

TEST(the_pause_menu_restarts_at_another_level) {
    App *app = rig_open(640, 360);
    rig_key(app, SDL_SCANCODE_RETURN);
    assert_int_equal(opponent(app), LEVEL_ADAPTIVE);
    rig_key(app, SDL_SCANCODE_ESCAPE);
    RUN_UNTIL(app, rig_shows(app, "Paused"));
    rig_choose(app, "level");
    rig_choose(app, "restart");
    assert_int_equal(opponent(app), LEVEL_CLASSIC);
    rig_close(app);
}

TEST(a_level_chosen_in_the_pause_menu_holds_for_the_rematch) {
    App *app = rig_open(640, 360);
    app->rules.points = 1;
    rig_key(app, SDL_SCANCODE_RETURN);
    assert_int_equal(opponent(app), LEVEL_ADAPTIVE);
    rig_key(app, SDL_SCANCODE_ESCAPE);
    RUN_UNTIL(app, rig_shows(app, "Paused"));
    rig_choose(app, "level");
    rig_key(app, SDL_SCANCODE_ESCAPE);
    RUN_UNTIL(app, app->visit.render.phase == PHASE_COUNTDOWN);
    rig_event(app, (SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_W}});
    RUN_UNTIL(app, rig_shows(app, "Result"));
    assert_true(rig_says(app, "% of the points"));
    rig_choose(app, "again");
    assert_int_equal(opponent(app), LEVEL_CLASSIC);
    rig_close(app);
}

TEST(adaptive_starts_at_the_players_rating) {
    App *app = rig_open(640, 360);
    app->records.records.rating.value = 1555;
    app->records.records.rating_count = 1;
    rig_key(app, SDL_SCANCODE_RETURN);
    assert_int_equal(opponent(app), LEVEL_ADAPTIVE);
    assert_int_equal(app->visit.render.seats[SIDE_RIGHT].rating, 1555);
    rig_close(app);
}

#define FIXTURE TESTS_FOLDER "/fixtures/version-1.pongreplay"

TEST(a_replay_has_a_marker_for_each_point_and_finds_its_best_rally) {
    Replay *replay = replay_open(FIXTURE, &(FileProblem){0});
    const ReplayInfo *info = replay_info(replay);
    Scorecard card;
    replay_scorecard(replay, info->length_us, &card);
    assert_int_equal(card.point_count, info->score.points[0] + info->score.points[1]);
    assert_int_equal(card.best.rally, replay_advance(replay, info->length_us)->longest_rally);
    replay_seek_best_rally(replay);
    int returns = 0;
    for (unsigned cues = 0; !(cues & CUE_MISS); returns += (cues & CUE_HIT) != 0) {
        cues = replay_advance(replay, 10 * MILLISECOND)->cues;
    }
    assert_int_equal(returns, card.best.rally);
    replay_close(replay);
}

TEST(a_replay_is_deleted_only_once_confirmed_and_a_dropped_one_plays) {
    App *app = rig_open(640, 360);
    const char *folder = ((Scratch *)*state)->path;
    scratch_write(state, "a" REPLAY_EXTENSION, "a", 1);
    scratch_write(state, "b" REPLAY_EXTENSION, "b", 1);
    SDL_strlcpy(app->replay_folder, folder, sizeof app->replay_folder);
    rig_choose(app, "replays");
    rig_key(app, SDL_SCANCODE_DELETE);
    rig_key(app, SDL_SCANCODE_RETURN);
    assert_int_equal(scratch_count(folder), 2);
    rig_key(app, SDL_SCANCODE_DOWN);
    rig_key(app, SDL_SCANCODE_RIGHT);
    rig_choose(app, "delete");
    rig_choose(app, "delete-it");
    assert_int_equal(scratch_count(folder), 1);
    assert_int_equal(remove(scratch_path(state, "b" REPLAY_EXTENSION).path), 0);

    rig_event(app, (SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup(FIXTURE)}});
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the shell has freed the file's name */
    assert_int_equal(navigation_top(&app->navigation), SCREEN_VIEWER);
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loss_a_first_win_and_a_later_win_end_differently_and_count_once_each),
        cmocka_unit_test(in_a_series_the_triumph_and_the_next_rival_come_with_the_series),
        cmocka_unit_test(a_rivals_hint_is_given_from_two_points_behind),
        cmocka_unit_test(a_stand_in_or_a_handicap_leaves_the_rating_alone),
        cmocka_unit_test(a_friend_is_counted_and_watching_or_sharing_a_machine_counts_for_nothing),
        cmocka_unit_test(a_new_best_is_announced_on_the_hit_that_sets_it),
        cmocka_unit_test(a_countdown_in_mid_match_keeps_the_points_that_were_played),
        cmocka_unit_test(each_lesson_is_taught_once),
        cmocka_unit_test(endless_rally_scores_returns_over_three_lives_and_is_no_match),
        cmocka_unit_test(the_ladder_opens_on_the_next_rival_and_keeps_later_ones_shut),
        cmocka_unit_test(the_pause_menu_restarts_at_another_level),
        cmocka_unit_test(a_level_chosen_in_the_pause_menu_holds_for_the_rematch),
        cmocka_unit_test(adaptive_starts_at_the_players_rating),
        cmocka_unit_test(a_replay_has_a_marker_for_each_point_and_finds_its_best_rally),
        SCRATCH_TEST(a_replay_is_deleted_only_once_confirmed_and_a_dropped_one_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
