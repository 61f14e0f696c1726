/* What belongs to a person, and so outlasts their connection. */
#include "client/storage/file.h"
#include "server/lobby/moderation.h"
#include "server/lobby/state.h"
#include "tests/sim/restarts.h"

#include <stdlib.h>

static const PlayerOptions CITY = {.link = "city"};
static const PlayerOptions SHY = {.link = "city", .ignores_prompts = true};
static const PlayerOptions ACE = {.link = "city", .skill = BOT_ACE, .ignores_prompts = true};
static const PlayerOptions LOSER = {.link = "city", .steer = steer_still, .ignores_prompts = true};

/* What the same person would open their room's link with. */
static PlayerOptions again(const Player *player) {
    PlayerOptions options = player->options;
    const Admission *admission = session_admission(player->session);
    options.join = (Join){JOIN_ROOM, .name = options.join.name, .code = admission->code,
                          .key = admission->key};
    return options;
}

static Player *enter(World *world, PlayerOptions options) {
    Player *player = world_add(world, options);
    world_run(world, SECOND);
    return player;
}

static const RoomPerson *own_row(const Player *player) {
    return room_view_person(&player->render->room, player->render->room.own_id);
}

static Duel one_match_up(void) {
    PlayerOptions host = ACE;
    host.join.rules.best_of = 3;
    const Duel duel = duel_start((LobbyOptions){.points = 3}, host, LOSER);
    ASSERT_WITHIN(duel.world, 100 * SECOND, duel.host->render->winner == SIDE_LEFT);
    return duel;
}

static void play_next_match(Duel duel) {
    duel.host->options.ignores_prompts = duel.guest->options.ignores_prompts = false;
    const int64_t started = duel.world->events[LOBBY_MATCH_STARTED];
    ASSERT_WITHIN(duel.world, 10 * SECOND, duel.world->events[LOBBY_MATCH_STARTED] > started);
    duel.host->options.ignores_prompts = duel.guest->options.ignores_prompts = true;
    world_run(duel.world, SECOND);
}

TEST(the_leader_keeps_their_wins_series_and_room_through_leaving_and_sitting_out) {
    Duel duel = one_match_up();
    const PlayerOptions leader = again(duel.host);
    world_remove(duel.host, true);
    world_run(duel.world, SECOND);
    const RoomView *room = &duel.guest->render->room;
    assert_true(room->owner_away && room->opponent_left && room->news[0].kind == NEWS_LEFT);
    assert_int_equal(room->people_count, 1);
    assert_true(request(duel.guest, REQUEST_SIT_OUT));
    world_run(duel.world, 3600 * SECOND);
    assert_true(request(duel.guest, REQUEST_PLAY));
    world_run(duel.world, SECOND);
    duel.host = enter(duel.world, leader);
    assert_int_equal(room->phase, ROOM_MATCH);
    assert_int_equal(duel.host->render->own, SIDE_RIGHT);
    assert_true(room->series[SIDE_RIGHT] == 1 && room->series[SIDE_LEFT] == 0);
    assert_true(own_row(duel.host)->wins == 1 && own_row(duel.host)->owner && !room->owner_away);
    world_destroy(duel.world);
}

TEST(a_series_keeps_its_length_and_the_room_is_told_when_one_is_dropped) {
    const Duel duel = one_match_up();
    const RenderState *render = duel.host->render;
    assert_true(session_request(duel.host->session,
                                (Request){.kind = REQUEST_RULES, .rules = {3, .best_of = 5}}));
    world_run(duel.world, SECOND);
    play_next_match(duel);
    assert_true(render->rules.best_of == 3 && render->room.series[SIDE_LEFT] == 1);
    ASSERT_WITHIN(duel.world, 100 * SECOND, render->room.series_winner == SIDE_LEFT);
    play_next_match(duel);
    assert_true(render->rules.best_of == 5 && render->room.series[SIDE_LEFT] == 0);
    ASSERT_WITHIN(duel.world, 100 * SECOND, render->phase == PHASE_OVER);
    assert_true(request(duel.guest, REQUEST_SIT_OUT));
    invite_guest(duel.host, CITY);
    duel.host->options.ignores_prompts = false;
    ASSERT_WITHIN(duel.world, 10 * SECOND,
                  render->room.news_count > 0 &&
                      render->room.news[render->room.news_count - 1].kind == NEWS_SERIES_DROPPED);
    world_destroy(duel.world);
}

TEST(a_second_window_looks_on_asks_or_takes_over_and_is_never_a_second_player) {
    const Duel duel = duel_start((LobbyOptions){.points = 7}, SHY, SHY);
    PlayerOptions tab = again(duel.host);
    tab.join.onlooker = true;
    const RoomView *look = &enter(duel.world, tab)->render->room;
    assert_true(look->people_count == 2 && look->people[0].person == look->own_person);
    assert_true(!look->may[MAY_PLAY] && look->default_rules.points == 7);
    tab.join.onlooker = false;
    tab.join.only_if_vacant = true;
    assert_int_equal(session_refusal(enter(duel.world, tab)->session), REFUSAL_SEAT_IN_USE);
    tab.join.only_if_vacant = false;
    const Player *second = enter(duel.world, tab);
    assert_int_equal(session_refusal(duel.host->session), REFUSAL_REPLACED);
    ASSERT_WITHIN(duel.world, 5 * SECOND, faces_player(second) && faces_player(duel.guest));
    assert_int_equal(duel.world->events[LOBBY_MATCH_STARTED], 1);
    world_destroy(duel.world);
}

TEST(a_hosts_laptop_that_sleeps_costs_nobody_their_seat_or_their_name) {
    World *world = world_create((LobbyOptions){.hosted = true, .hosted_code = 42});
    PlayerOptions options = SHY;
    options.join = (Join){JOIN_ROOM, .code = 42};
    Player *host = enter(world, options);
    options.join.name = (Name){"Bob"};
    Player *bob = enter(world, options);
    ASSERT_WITHIN(world, 100 * SECOND, points_played(host) == 1);
    world_sleep(host, 75 * SECOND);
    world->server_stopped_until = host->stalled_until;
    world_cut(bob, 75 * SECOND); /* a sleeping laptop keeps no packets for later */
    world_run(world, 70 * SECOND);
    options = again(bob);
    world_remove(bob, false);
    world_run(world, 20 * SECOND);
    bob = enter(world, options);
    ASSERT_WITHIN(world, 2 * SECOND, faces_player(bob) && faces_player(host));
    assert_string_equal(host->render->seats[SIDE_RIGHT].name.text, "Bob");
    assert_int_equal(points_played(bob), 1);
    assert_int_equal(world->events[LOBBY_MATCH_ENDED], 0);
    world_destroy(world);
}

TEST(one_person_holds_places_in_two_rooms_and_quick_match_leads_to_neither) {
    const Duel duel = duel_start((LobbyOptions){0}, SHY, SHY);
    World *world = duel.world;
    PlayerOptions first_room = again(duel.guest);
    world_remove(duel.guest, false);
    PlayerOptions elsewhere = first_room;
    elsewhere.join.mode = JOIN_CREATE;
    assert_int_equal(enter(world, elsewhere)->render->room.people_count, 1);
    elsewhere.join.mode = JOIN_QUICK;
    assert_int_equal(enter(world, elsewhere)->render->room.kind, ROOM_QUICK);
    const Player *back = enter(world, first_room);
    ASSERT_WITHIN(world, 5 * SECOND, faces_player(back) && faces_player(duel.host));
    world_destroy(world);
}

TEST(a_class_comes_back_to_its_own_places_after_a_night) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.max_players = 110, .max_per_address = 100});
    World *world = server.world;
    PlayerOptions pupils[100];
    const PlayerOptions pupil = {.address = ip_v4(10, 9, 9, 9), .frames_per_s = 5};
    const Player *teacher = open_room(world, (Rules){0}, pupil);
    for (int i = 1; i < 100; i++) {
        invite_guest(teacher, pupil);
    }
    ASSERT_WITHIN(world, 30 * SECOND, teacher->render->room.people_count == 100);
    restartable_stop(&server, false);
    for (int i = 0; i < 100; i++) {
        pupils[i] = again(world->players);
        world_remove(world->players, false);
    }
    world_run(world, DAY / 2);
    restartable_start(&server);
    for (int i = 0; i < 100; i++) {
        world_add(world, pupils[i]);
    }
    ASSERT_WITHIN(world, 30 * SECOND, world->events[LOBBY_REJOINED] >= 100);
    assert_true(world->events[LOBBY_JOINED] == 100 && world->events[LOBBY_REFUSED] == 0);
    restartable_close(&server);
}

TEST(a_room_remembers_128_people_for_12_hours_and_they_take_no_connection) {
    World *world = world_create((LobbyOptions){.max_players = 200});
    Player *host = open_room(world, (Rules){0}, SHY);
    for (int i = 0; i < 150; i++) {
        Player *guest = invite_guest(host, (PlayerOptions){.frames_per_s = 20});
        world_run(world, SECOND);
        world_remove(guest, false);
    }
    world_run(world, 70 * SECOND);
    assert_int_equal(lobby_players(world->lobby), 1);
    assert_int_equal(world->lobby->remembered.count, ROOM_MEMORY_LIMIT);
    world_remove(host, true);
    world_run(world, 11 * 3600 * SECOND);
    assert_true(lobby_rooms(world->lobby) == 0 && world->lobby->room_count == 1);
    world_run(world, 3600 * SECOND);
    assert_true(world->lobby->room_count == 0 && world->lobby->by_token == NULL);
    world_destroy(world);
}

TEST(removal_bars_the_person_at_a_shared_address_and_a_frozen_page_is_told_why) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){0});
    World *world = server.world;
    PlayerOptions office = SHY;
    office.address = ip_v4(10, 9, 9, 1);
    const Player *owner = open_room(world, (Rules){0}, office);
    Player *removed = invite_guest(owner, office);
    Player *kicked = invite_guest(owner, office);
    world_run(world, SECOND);
    world_sleep(removed, 100 * SECOND);
    world_sleep(kicked, 100 * SECOND);
    lobby_kick(world->lobby, kicked->render->room.own_id, world->now);
    session_request(owner->session,
                    (Request){.kind = REQUEST_REMOVE, .person = removed->render->room.own_id});
    world_run(world, SECOND);
    assert_int_equal(owner->render->room.news[owner->render->room.news_count - 1].kind,
                     NEWS_REMOVED);
    restartable_stop(&server, true);
    restartable_start(&server);
    world_run(world, 105 * SECOND);
    assert_int_equal(session_refusal(removed->session), REFUSAL_REMOVED);
    assert_int_equal(session_refusal(kicked->session), REFUSAL_KICKED);
    assert_int_equal(session_refusal(enter(world, again(removed))->session), REFUSAL_REMOVED);
    assert_non_null(session_admission(enter(world, again(kicked))->session));
    world_run(world, 500 * SECOND);
    assert_non_null(session_admission(enter(world, again(removed))->session));
    restartable_close(&server);
}

TEST(an_empty_server_wakes_to_forget_a_kick_and_a_result_that_nobody_came_for) {
    const Duel duel = quick_duel_start((LobbyOptions){.points = 1}, ACE, LOSER);
    World *world = duel.world;
    world_sleep(duel.guest, 20 * SECOND);
    ASSERT_WITHIN(world, 15 * SECOND, world->events[LOBBY_MATCH_ENDED] == 1);
    lobby_kick(world->lobby, duel.guest->render->room.own_id, world->now);
    world_remove(duel.guest, false);
    world_run(world, SECOND);
    world_remove(duel.host, true);
    world_run(world, 3600 * SECOND);
    assert_true(world->lobby->dismissals.count == 1 && world->lobby->owed.count == 1);
    world_run(world, 12 * 3600 * SECOND);
    assert_int_equal(world->lobby->dismissals.count, 0);
    world_run(world, SECOND * 3600 * 24 * 30);
    assert_int_equal(world->lobby->owed.count, 0);
    world_destroy(world);
}

typedef struct Heard {
    int count;
    PlayerResult latest;
    Side order[POINTS_ORDERED]; /* as the screen showed the points */
} Heard;

static void hear(Player *player, const RenderState *render) {
    Heard *heard = player->options.context;
    if (render->room.owed.result.id != 0) {
        heard->count++;
        heard->latest = render->room.owed;
    }
    if ((render->cues & CUE_MISS) != 0 && points_played(player) > 0) {
        heard->order[points_played(player) - 1] = side_other(render->contact_side);
    }
}

static PlayerOptions hearing(PlayerOptions options, Heard *heard) {
    options.context = heard;
    options.on_frame = hear;
    return options;
}

TEST(after_a_reload_the_result_has_the_true_opponent_and_order_of_points) {
    Heard heard = {0};
    const Duel duel = duel_start((LobbyOptions){.points = 5}, hearing(SHY, &heard), SHY);
    ASSERT_WITHIN(duel.world, 900 * SECOND, duel.host->render->phase == PHASE_OVER);
    world_run(duel.world, SECOND);
    const PlayerOptions host = again(duel.host);
    const PersonId opponent = duel.guest->render->room.own_person;
    world_remove(duel.guest, true);
    world_remove(duel.host, false);
    const Player *reloaded = enter(duel.world, host);
    const MatchResult *result = &reloaded->render->room.result;
    assert_true(result->people[SIDE_RIGHT] == opponent && heard.count == 1);
    for (int point = 0; point < points_played(reloaded); point++) {
        assert_int_equal(point_order_winner(&result->order, point), heard.order[point]);
    }
    world_destroy(duel.world);
}

TEST(a_loser_who_closes_the_tab_at_the_last_ball_costs_neither_of_them_the_result) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        Heard winner = {0};
        Heard loser = {0};
        const Duel duel = quick_duel_start((LobbyOptions){.points = 2, .seed = seed},
                                           hearing(ACE, &winner), hearing(LOSER, &loser));
        World *world = duel.world;
        world_add(world, CITY);
        ASSERT_WITHIN(world, 100 * SECOND, score_winner(duel.guest->render->score) != SIDE_NONE);
        PlayerOptions next_time = duel.guest->options;
        next_time.join.mode = JOIN_COMPUTER;
        world_remove(duel.guest, true);
        ASSERT_WITHIN(world, 2 * SECOND, duel.host->render->room.result.id != 0);
        world_run(world, 3 * SECOND);
        assert_int_equal(duel.host->render->phase, PHASE_OVER);
        enter(world, next_time);
        assert_true(winner.count == 1 && loser.count == 1 && loser.latest.own == SIDE_RIGHT);
        assert_true(winner.latest.result.id == loser.latest.result.id);
        world_destroy(world);
    }
}

TEST(a_match_that_ends_again_after_a_full_disk_has_the_same_id) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.points = 2});
    World *world = server.world;
    Heard heard = {0};
    const Player *host = open_room(world, (Rules){0}, hearing(ACE, &heard));
    invite_guest(host, LOSER);
    ASSERT_WITHIN(world, 10 * SECOND, host->render->phase == PHASE_RALLY);
    server.disk_is_full = true;
    ASSERT_WITHIN(world, 100 * SECOND, host->render->room.result.id != 0);
    const uint64_t id = host->render->room.result.id;
    restartable_stop(&server, true);
    server.disk_is_full = false;
    restartable_start(&server);
    ASSERT_WITHIN(world, 100 * SECOND, world->events[LOBBY_MATCH_ENDED] == 2);
    world_run(world, 2 * SECOND);
    assert_true(host->render->room.result.id == id && heard.count == 1);
    restartable_close(&server);
}

TEST(the_people_of_a_room_that_2_0_0_saved_take_their_places_back) {
    size_t size = 0;
    uint8_t *bytes = file_read(TESTS_FOLDER "/fixtures/state-1.db", 1 << 20, &size);
    scratch_write(state, "state.db", bytes, size);
    free(bytes);
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){0});
    World *world = server.world;
    const Room *room = room_at(world->lobby, 0);
    PlayerOptions options = SHY;
    options.join = (Join){JOIN_ROOM, .name = {"Cy"}, .code = room->code, .key = room->invite_key};
    const Player *cy = enter(world, options);
    assert_int_equal(own_row(cy)->place, PLACE_QUEUE);
    options.join.name = (Name){"Zoë"};
    const Player *impostor = enter(world, options);
    assert_false(own_row(impostor)->owner);
    options.join.owner_key = room->owner_key;
    const Player *zoe = enter(world, options);
    options.join = (Join){JOIN_REJOIN, .token = room->courts->seats[SIDE_RIGHT]->token};
    const Player *bo = enter(world, options);
    ASSERT_WITHIN(world, 5 * SECOND, faces_player(zoe) && faces_player(bo));
    assert_true(own_row(zoe)->owner && own_row(zoe)->wins == 1);
    assert_true(bo->render->score.points[SIDE_RIGHT] == 1 &&
                bo->render->room.series[SIDE_LEFT] == 1);
    ASSERT_WITHIN(world, 300 * SECOND, zoe->render->room.result.id != 0);
    const MatchResult *result = &zoe->render->room.result;
    assert_true(result->people[SIDE_RIGHT] == bo->render->room.own_person);
    assert_int_equal(result->order.unknown, 1);
    restartable_close(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_leader_keeps_their_wins_series_and_room_through_leaving_and_sitting_out),
        cmocka_unit_test(a_series_keeps_its_length_and_the_room_is_told_when_one_is_dropped),
        cmocka_unit_test(a_second_window_looks_on_asks_or_takes_over_and_is_never_a_second_player),
        cmocka_unit_test(a_hosts_laptop_that_sleeps_costs_nobody_their_seat_or_their_name),
        cmocka_unit_test(one_person_holds_places_in_two_rooms_and_quick_match_leads_to_neither),
        SCRATCH_TEST(a_class_comes_back_to_its_own_places_after_a_night),
        cmocka_unit_test(a_room_remembers_128_people_for_12_hours_and_they_take_no_connection),
        SCRATCH_TEST(removal_bars_the_person_at_a_shared_address_and_a_frozen_page_is_told_why),
        cmocka_unit_test(an_empty_server_wakes_to_forget_a_kick_and_a_result_that_nobody_came_for),
        cmocka_unit_test(after_a_reload_the_result_has_the_true_opponent_and_order_of_points),
        cmocka_unit_test(
            a_loser_who_closes_the_tab_at_the_last_ball_costs_neither_of_them_the_result),
        SCRATCH_TEST(a_match_that_ends_again_after_a_full_disk_has_the_same_id),
        SCRATCH_TEST(the_people_of_a_room_that_2_0_0_saved_take_their_places_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
