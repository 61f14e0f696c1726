/* Each of the cup's rules, between players whose every hit and miss is planned. */
#include "server/lobby/state.h"
#include "tests/sim/cup_trial.h"

#include <string.h>

enum { MOST = 4 };

typedef struct Party {
    Restartable server;
    World *world;
    Player *screen; /* the owner */
    Player *players[MOST];
} Party;

static const Flight *flight_at_court_of(const Player *player) {
    const Member *member =
        player->link < 0 ? NULL : player->world->lobby->links[player->link].member;
    return member == NULL ? NULL : &match_last_event(&member->court->match)->flight;
}

static Steering never_miss(Player *player, const RenderState *last) {
    (void)last;
    const Flight *flight = flight_at_court_of(player);
    return flight == NULL ? (Steering){0} : (Steering){(float)flight_end(flight).y / UNIT, 1};
}

static Steering always_miss(Player *player, const RenderState *last) {
    return (Steering){never_miss(player, last).target_y < 360 ? 720 : 0, 1};
}

static Steering return_only_serves(Player *player, const RenderState *last) {
    const Flight *flight = flight_at_court_of(player);
    return flight != NULL && flight->serve ? never_miss(player, last) : always_miss(player, last);
}

static const CupView *cup_of(const Player *player) {
    return &player->render->room.cup;
}

static CupRow row_of(const Player *player) {
    const CupRow *own = cup_view_own(cup_of(player));
    return own != NULL ? *own : (CupRow){0};
}

static CountdownView clock_of(const Player *player) {
    return player->render->room.countdowns[SIDE_NONE];
}

static bool is_in_match(const Player *player) {
    return player->render->room.phase == ROOM_MATCH && player->render->own != SIDE_NONE;
}

static Player *bring(Party *party, int index) {
    PlayerOptions options = {.steer = index % 2 == 0 ? never_miss : always_miss,
                             .frames_per_s = 30};
    options.join.name.text[0] = (char)('A' + index);
    party->players[index] = invite_guest(party->screen, options);
    ASSERT_WITHIN(party->world, 5 * SECOND, cup_of(party->players[index])->stage != CUP_NONE);
    return party->players[index];
}

/* A and C never miss, and B and D always do. A meets B first, and C meets D if there is a D. */
static void gather(Party *party, void **state, int count, CupPlan plan) {
    restartable_open(&party->server, state, (LobbyOptions){.seed = 1});
    party->world = party->server.world;
    plan = cup_plan_resolve(plan);
    party->screen = open_room(party->world, (Rules){0},
                              (PlayerOptions){.join = {.onlooker = true, .cup = plan}});
    for (int i = 0; i < count; i++) {
        bring(party, i);
    }
}

static void start(Party *party, void **state, int count, uint8_t points) {
    gather(party, state, count, (CupPlan){.points = points, .start_at = (uint8_t)count});
    ASSERT_WITHIN(party->world, 5 * SECOND,
                  is_in_match(party->players[0]) && is_in_match(party->players[1]) &&
                      cup_of(party->screen)->stage == CUP_HEATS);
}

/* Leaves A and C with one win each, at the start of the break before the final. */
static void reach_final(Party *party, void **state) {
    start(party, state, 4, 2);
    assert_true(request(party->screen, REQUEST_END_HEATS));
    ASSERT_WITHIN(party->world, 60 * SECOND,
                  cup_of(party->screen)->clock == CUP_CLOCK_BREAK &&
                      row_of(party->players[0]).round == ROUND_FINAL &&
                      row_of(party->players[2]).round == ROUND_FINAL);
}

TEST(an_open_cup_starts_no_match_until_its_owner_does_and_then_the_odd_one_warms_up) {
    Party party;
    gather(&party, state, 2, (CupPlan){0});
    assert_false(request(party.players[0], REQUEST_START_CUP));
    assert_false(request(party.players[0], REQUEST_END_CUP));
    assert_true(request(party.screen, REQUEST_START_CUP));
    world_run(party.world, 20 * SECOND);
    assert_int_equal(cup_of(party.screen)->stage, CUP_OPEN);
    assert_int_equal(party.world->events[LOBBY_MATCH_STARTED], 0);

    const Player *odd = bring(&party, 2);
    ASSERT_WITHIN(party.world, 2 * SECOND, is_in_match(party.players[0]) && faces_computer(odd));
    assert_true(odd->render->score.unscored);
    assert_int_equal(party.players[0]->render->rules.points, CUP_DEFAULT_POINTS);
    assert_in_range(cup_of(odd)->seconds, 715, 720);
    assert_false(request(party.players[0], REQUEST_TIME_OUT));
    const Player *late = bring(&party, 3);
    ASSERT_WITHIN(party.world, 2 * SECOND, faces_player(odd) && faces_player(late));
    assert_int_equal(party.world->events[LOBBY_CUP_STARTED], 1);
    restartable_close(&party.server);
}

TEST(the_leader_wins_when_the_clock_ends_an_endless_rally) {
    Party party;
    start(&party, state, 4, 2);
    Player *trailing = party.players[1];
    ASSERT_WITHIN(party.world, 20 * SECOND, points_played(trailing) == 1);
    trailing->options.steer = never_miss;
    ASSERT_WITHIN(party.world, 60 * SECOND, clock_of(trailing).seconds == 1);
    assert_int_equal(clock_of(trailing).kind, COUNTDOWN_MATCH);
    assert_true(trailing->render->rally > 40);
    ASSERT_WITHIN(party.world, 2 * SECOND,
                  trailing->render->phase == PHASE_OVER && row_of(trailing).losses == 1);
    assert_int_equal(trailing->render->winner, party.players[0]->render->own);
    assert_int_equal(row_of(trailing).points_lost, 1);
    restartable_close(&party.server);
}

TEST(in_a_level_heat_the_next_point_wins_and_with_none_it_counts_for_neither) {
    Party party;
    start(&party, state, 4, 2);
    party.players[1]->options.steer = party.players[3]->options.steer = never_miss;
    ASSERT_WITHIN(party.world, 62 * SECOND, clock_of(party.players[1]).kind == COUNTDOWN_OVERTIME);
    party.players[1]->options.steer = always_miss;
    ASSERT_WITHIN(party.world, 5 * SECOND, row_of(party.players[0]).wins == 1);
    assert_int_equal(row_of(party.players[0]).points_won, 1);
    const uint32_t court = party.players[2]->render->room.court;
    ASSERT_WITHIN(party.world, 21 * SECOND, party.players[2]->render->room.court != court);
    assert_int_equal(party.world->events[LOBBY_MATCH_ENDED], 1);
    restartable_close(&party.server);
}

TEST(everyone_watches_the_final_which_goes_to_the_higher_placed_if_nobody_misses) {
    Party party;
    reach_final(&party, state);
    const PersonId first = cup_of(party.screen)->standings[0].person;
    ASSERT_WITHIN(party.world, 12 * SECOND, is_in_match(party.players[0]));
    const uint32_t court = party.players[0]->render->room.court;
    ASSERT_WITHIN(party.world, SECOND,
                  party.screen->render->room.court == court &&
                      party.players[1]->render->room.court == court);
    assert_false(party.players[1]->render->poor_link || party.players[0]->render->poor_link);
    ASSERT_WITHIN(party.world, 90 * SECOND, party.screen->render->room.court != court);
    assert_int_equal(cup_of(party.screen)->stage, CUP_PODIUM);
    ASSERT_WITHIN(party.world, SECOND, cup_view_champion(cup_of(party.screen)) != NULL);
    assert_true(cup_view_champion(cup_of(party.screen))->person == first);
    restartable_close(&party.server);
}

TEST(an_absent_player_forfeits_after_a_countdown_is_skipped_and_plays_on_when_back) {
    Party party;
    start(&party, state, 4, 5);
    Player *away = party.players[0];
    const Player *waiting = party.players[1];
    const Side side = away->render->own;
    ASSERT_WITHIN(party.world, 20 * SECOND, points_played(away) == 1);
    session_set_looking(away->session, false);
    ASSERT_WITHIN(party.world, 5 * SECOND,
                  waiting->render->room.countdowns[side].kind == COUNTDOWN_RETURN);
    assert_false(request(waiting, REQUEST_PLAY_ON));
    assert_in_range(WORLD_RUN_UNTIL(party.world, 30 * SECOND, row_of(waiting).wins == 1),
                    19 * SECOND, 21 * SECOND);
    world_run(party.world, 60 * SECOND);
    assert_true(row_of(away).losses == 1 && row_of(away).points_won == 1);
    assert_int_equal(row_of(away).status, ENTRANT_AWAY);
    session_set_looking(away->session, true);
    ASSERT_WITHIN(party.world, 20 * SECOND, is_in_match(away));
    restartable_close(&party.server);
}

TEST(a_return_by_the_stand_in_wins_no_point) {
    Party party;
    start(&party, state, 4, 11);
    Player *hider = party.players[1];
    const Player *present = party.players[0];
    party.players[0]->options.steer = return_only_serves;
    hider->options.steer = never_miss;
    const Side side = hider->render->own;
    ASSERT_WITHIN(party.world, 20 * SECOND,
                  hider->render->rally == 1 && flight_at_court_of(hider)->to == side &&
                      hider->render->ball_x > 900);
    const int points = present->render->score.points[side];
    session_set_looking(hider->session, false);
    ASSERT_WITHIN(party.world, SECOND, present->render->rally == 2);
    assert_true(present->render->seats[side].stand_in);
    world_run(party.world, 5 * SECOND);
    assert_int_equal(present->render->score.points[side], points);
    restartable_close(&party.server);
}

TEST(an_absent_finalist_gives_way_to_the_next_after_a_countdown) {
    Party party;
    reach_final(&party, state);
    const PersonId third = cup_of(party.screen)->standings[2].person;
    session_set_looking(party.players[0]->session, false);
    ASSERT_WITHIN(party.world, 11 * SECOND, cup_of(party.screen)->clock == CUP_CLOCK_FINALIST);
    assert_in_range(WORLD_RUN_UNTIL(party.world, 30 * SECOND, is_in_match(party.players[2])),
                    19 * SECOND, 21 * SECOND);
    ASSERT_WITHIN(party.world, 30 * SECOND, cup_of(party.screen)->stage == CUP_PODIUM);
    assert_string_equal(cup_view_champion(cup_of(party.screen))->name.text, "C");
    assert_true(cup_of(party.screen)->standings[1].person == third);
    assert_int_equal(party.players[0]->render->room.missed, MISSED_FINALS);
    restartable_close(&party.server);
}

TEST(a_crash_keeps_the_score_the_clocks_and_the_standings) {
    Party party;
    start(&party, state, 4, 5);
    const Player *player = party.players[0];
    ASSERT_WITHIN(party.world, 90 * SECOND,
                  row_of(player).wins == 1 && is_in_match(player) &&
                      clock_of(player).seconds < 125);
    const CupView before = *cup_of(player);
    const int clock_s = clock_of(player).seconds;
    const uint32_t court = player->render->room.court;
    restartable_stop(&party.server, true);
    world_sleep(party.players[2], 50 * SECOND);
    world_run(party.world, 5 * SECOND);
    restartable_start(&party.server);
    ASSERT_WITHIN(party.world, 5 * SECOND, !player->render->link_lost);
    assert_in_range(cup_of(player)->seconds, before.seconds - 5, before.seconds + 10);
    assert_true(same_standings(cup_of(player), &before));
    world_run(party.world, 30 * SECOND);
    ASSERT_WITHIN(party.world, 20 * SECOND, clock_of(player).kind == COUNTDOWN_MATCH);
    assert_in_range(clock_of(player).seconds, clock_s - 1, clock_s + 11);
    assert_true(player->render->room.court == court && is_in_match(party.players[2]));
    restartable_close(&party.server);
}

TEST(ending_it_early_crowns_the_leader_once_and_the_room_goes_back_to_what_it_was) {
    static TableRow table[TABLE_ROW_LIMIT];
    Party party;
    start(&party, state, 3, 2);
    ASSERT_WITHIN(party.world, 30 * SECOND, row_of(party.players[0]).wins == 1);
    assert_true(request(party.screen, REQUEST_END_CUP));
    ASSERT_WITHIN(party.world, SECOND, row_of(party.players[0]).round == ROUND_CHAMPION);
    restartable_stop(&party.server, true);
    restartable_start(&party.server);
    ASSERT_WITHIN(party.world, 40 * SECOND,
                  cup_of(party.screen)->stage == CUP_NONE &&
                      party.screen->render->room.phase == ROOM_MATCH);
    assert_int_equal(party.screen->render->rules.points, POINTS_DEFAULT);
    assert_int_equal(party.world->lobby->court_count, 1);
    assert_int_equal(party.world->events[LOBBY_CUP_ENDED], 1);
    assert_int_equal(session_table(party.players[0]->session, table), 2);
    assert_true(strcmp(table[0].name.text, "A") == 0 && table[0].cups == 1 && table[1].cups == 0);
    restartable_close(&party.server);
}

TEST(it_goes_on_without_its_owner_and_asks_a_player_who_never_moves) {
    Party party;
    gather(&party, state, 3, (CupPlan){1, 3, 4});
    Player *idle = party.players[1];
    idle->options.steer = steer_still;
    idle->options.ignores_prompts = true;
    party.players[0]->options.steer = NULL;
    bring(&party, 3);
    world_remove(party.screen, true);
    ASSERT_WITHIN(party.world, 200 * SECOND, idle->render->prompt == PROMPT_PLAY_OR_WATCH);
    ASSERT_WITHIN(party.world, 400 * SECOND, cup_view_champion(cup_of(idle)) != NULL);
    assert_int_equal(row_of(idle).wins + row_of(idle).losses, 1);
    restartable_close(&party.server);
}

TEST(an_open_cup_whose_owner_has_gone_for_five_minutes_can_be_started_by_the_first_to_arrive) {
    Party party;
    gather(&party, state, 3, (CupPlan){0});
    world_remove(party.screen, true);
    const bool *may = party.players[0]->render->room.may;
    assert_in_range(WORLD_RUN_UNTIL(party.world, 400 * SECOND, may[MAY_START_CUP]), 295 * SECOND,
                    305 * SECOND);
    assert_false(request(party.players[1], REQUEST_START_CUP));
    assert_true(request(party.players[0], REQUEST_START_CUP));
    ASSERT_WITHIN(party.world, 2 * SECOND, is_in_match(party.players[0]));
    assert_false(may[MAY_END_CUP]);
    restartable_close(&party.server);
}

TEST(someone_who_sits_out_keeps_their_row_and_someone_who_is_removed_does_not) {
    Party party;
    start(&party, state, 4, 5);
    assert_true(request(party.players[1], REQUEST_SIT_OUT));
    ASSERT_WITHIN(party.world, SECOND, row_of(party.players[0]).wins == 1);
    const Request remove = {REQUEST_REMOVE, .person = party.players[3]->render->room.own_id};
    Player *owner = invite_guest(
        party.screen, (PlayerOptions){.secret = party.screen->options.secret, .has_secret = true});
    ASSERT_WITHIN(party.world, 5 * SECOND, cup_of(owner)->count == 5);
    assert_true(session_request(owner->session, remove));
    ASSERT_WITHIN(party.world, SECOND,
                  cup_of(owner)->count == 4 && row_of(party.players[2]).wins == 1);
    ASSERT_WITHIN(party.world, SECOND, row_of(party.players[1]).status == ENTRANT_OUT);
    restartable_close(&party.server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(
            an_open_cup_starts_no_match_until_its_owner_does_and_then_the_odd_one_warms_up),
        SCRATCH_TEST(the_leader_wins_when_the_clock_ends_an_endless_rally),
        SCRATCH_TEST(in_a_level_heat_the_next_point_wins_and_with_none_it_counts_for_neither),
        SCRATCH_TEST(everyone_watches_the_final_which_goes_to_the_higher_placed_if_nobody_misses),
        SCRATCH_TEST(an_absent_player_forfeits_after_a_countdown_is_skipped_and_plays_on_when_back),
        SCRATCH_TEST(a_return_by_the_stand_in_wins_no_point),
        SCRATCH_TEST(an_absent_finalist_gives_way_to_the_next_after_a_countdown),
        SCRATCH_TEST(a_crash_keeps_the_score_the_clocks_and_the_standings),
        SCRATCH_TEST(ending_it_early_crowns_the_leader_once_and_the_room_goes_back_to_what_it_was),
        SCRATCH_TEST(it_goes_on_without_its_owner_and_asks_a_player_who_never_moves),
        SCRATCH_TEST(
            an_open_cup_whose_owner_has_gone_for_five_minutes_can_be_started_by_the_first_to_arrive),
        SCRATCH_TEST(someone_who_sits_out_keeps_their_row_and_someone_who_is_removed_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
