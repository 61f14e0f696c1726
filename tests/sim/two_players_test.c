/* Two players at one machine: one client plays both seats, on one clock. */
#include "tests/sim/judge.h"
#include "tests/sim/scenes.h"
#include "tests/tools/tricks.h"

typedef struct Pair {
    Judge judge; /* first, since the player's context points at both */
    Bot right;
    bool right_rests;
    int overruled, returns[2];
} Pair;

static Steering steer_both(Player *player, const RenderState *last) {
    Pair *pair = player->options.context;
    RenderState right_view = *last;
    right_view.own = last->own_both ? SIDE_RIGHT : SIDE_NONE;
    pair->judge.right_steering =
        pair->right_rests ? (Steering){0} : bot_steer(&pair->right, &right_view);
    session_steer_right(player->session, pair->judge.right_steering);
    pair->overruled += (last->cues & CUE_OVERRULED) != 0;
    if ((last->cues & CUE_HIT) != 0) {
        pair->returns[last->contact_side]++;
    }
    return bot_steer(&player->bot, last);
}

static Player *sit_down(Pair *pair, PlayerOptions options, uint64_t seed) {
    bot_start(&pair->right, BOT_GOOD, seed);
    options.skill = BOT_GOOD;
    options.steer = steer_both;
    options.join.mode = JOIN_COMPUTER;
    options.join.two_players = true;
    return world_add(world_create((LobbyOptions){.seed = seed}), judged(options, &pair->judge));
}

/* The judge holds both paddles to their own controls, and both flights to true speed. */
TEST(the_ball_flies_at_true_speed_both_ways_through_several_matches) {
    static const double RATES[] = {30, 60, 144};
    static const char *const LINKS[] = {"lan", "wifi", "awful"};
    for (int i = 0; i < 9; i++) {
        Pair pair = {0};
        const Rules rules = {3, 1, (uint8_t)(i % 3), {(uint8_t)(i / 3), (uint8_t)((i + 1) % 3)}};
        Player *player =
            sit_down(&pair,
                     (PlayerOptions){
                         .join.rules = rules, .link = LINKS[i / 3], .frames_per_s = RATES[i % 3]},
                     (uint64_t)i);
        ASSERT_WITHIN(player->world, 900 * SECOND, player->world->events[LOBBY_MATCH_ENDED] == 3);
        for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
            if (pair.judge.faults[fault] > 0) {
                fail_msg("seed %d: %s", i, FAULT_NAMES[fault]);
            }
        }
        assert_true(pair.judge.contacts > 30);
        assert_int_equal(pair.judge.outgoing_contacts + pair.overruled, 0);
        world_destroy(player->world);
    }
}

TEST(both_players_are_named_and_neither_is_the_computer) {
    Pair pair = {0};
    Player *player =
        sit_down(&pair, (PlayerOptions){.join = {.name = {"Ada"}, .second_name = {"Bo"}}}, 1);
    ASSERT_WITHIN(player->world, 5 * SECOND, player->render->phase == PHASE_RALLY);
    const RenderState *render = player->render;
    assert_true(render->own_both && render->own == SIDE_LEFT);
    assert_string_equal(render->seats[SIDE_LEFT].name.text, "Ada");
    assert_string_equal(render->seats[SIDE_RIGHT].name.text, "Bo");
    assert_false(render->seats[SIDE_LEFT].computer || render->seats[SIDE_RIGHT].computer);
    world_destroy(player->world);
}

TEST(a_pause_holds_the_ball_and_play_goes_on_from_there) {
    Pair pair = {0};
    Player *player = sit_down(&pair, (PlayerOptions){.ignores_prompts = true}, 2);
    ASSERT_WITHIN(player->world, 60 * SECOND, player->render->rally == 2);
    session_command(player->session, COMMAND_PAUSE);
    world_run(player->world, SECOND);
    const float x = player->render->ball_x;
    world_run(player->world, 20 * SECOND);
    assert_true(player->render->phase == PHASE_PAUSED && player->render->ball_x == x);
    session_command(player->session, COMMAND_ACCEPT);
    ASSERT_WITHIN(player->world, 900 * SECOND, player->render->phase == PHASE_OVER);
    assert_int_equal(pair.overruled + player->world->events[LOBBY_STOOD_IN], 0);
    world_destroy(player->world);
}

TEST(the_computer_covers_either_seat_and_hands_it_back) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        Pair pair = {0};
        Player *player = sit_down(&pair, (PlayerOptions){.join.rules.points = POINTS_LIMIT}, 3);
        ASSERT_WITHIN(player->world, 300 * SECOND, points_played(player) == 6);
        const Score before = player->render->score;
        const int returns = pair.returns[side];
        pair.right_rests = side == SIDE_RIGHT;
        teach_trick(&player->bot, side == SIDE_LEFT ? BOT_STANDS_STILL : BOT_NO_TRICK);
        session_stand_in(player->session, side, true);
        ASSERT_WITHIN(player->world, 2000 * SECOND, points_played(player) == 66);
        assert_true(player->render->seats[side].stand_in &&
                    !player->render->seats[side_other(side)].computer);
        assert_in_range(player->render->score.points[side] - before.points[side], 15, 45);
        assert_true(pair.returns[side] - returns > 150);

        session_stand_in(player->session, side, false);
        world_run(player->world, 100 * MILLISECOND);
        const float y = player->render->seats[side].paddle_y;
        world_run(player->world, 20 * SECOND);
        assert_true(!player->render->seats[side].computer &&
                    player->render->seats[side].paddle_y == y);
        assert_int_equal(pair.overruled, 0);
        world_destroy(player->world);
    }
}

TEST(new_rules_between_matches_reach_both_paddles) {
    Pair pair = {0};
    Player *player =
        sit_down(&pair,
                 (PlayerOptions){.join.rules = {1, 1, BALL_NORMAL, {PADDLE_SMALL, PADDLE_SMALL}},
                                 .ignores_prompts = true},
                 4);
    ASSERT_WITHIN(player->world, 300 * SECOND, player->render->prompt == PROMPT_REMATCH);
    const Rules rules = {5, 1, BALL_FAST, {PADDLE_LARGE, PADDLE_LARGE}};
    session_request(player->session, (Request){.kind = REQUEST_RULES, .rules = rules});
    world_run(player->world, SECOND);
    session_command(player->session, COMMAND_ACCEPT);
    ASSERT_WITHIN(player->world, 600 * SECOND, player->world->events[LOBBY_MATCH_ENDED] == 2);
    assert_true(rules_equal(player->render->rules, rules));
    assert_int_equal(judge_faults(&pair.judge) + pair.overruled, 0);
    world_destroy(player->world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ball_flies_at_true_speed_both_ways_through_several_matches),
        cmocka_unit_test(both_players_are_named_and_neither_is_the_computer),
        cmocka_unit_test(a_pause_holds_the_ball_and_play_goes_on_from_there),
        cmocka_unit_test(the_computer_covers_either_seat_and_hands_it_back),
        cmocka_unit_test(new_rules_between_matches_reach_both_paddles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
