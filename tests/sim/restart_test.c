#include "server/lobby/moderation.h"
#include "tests/sim/restarts.h"

#include <string.h>

static Player *add_named(World *world, const Player *host, const char *name,
                         PlayerOptions options) {
    options.join.name = name_clean(name);
    options.skill = BOT_NOVICE;
    Player *player =
        host != NULL ? invite_guest(host, options) : open_room(world, options.join.rules, options);
    ASSERT_WITHIN(world, 5 * SECOND, session_admission(player->session) != NULL);
    return player;
}

static void restart(Restartable *server, bool killed, Micros down_us) {
    restartable_stop(server, killed);
    world_run(server->world, down_us);
    restartable_start(server);
}

static bool is_back(const Player *player) {
    return !player->render->link_lost && !player->render->server_restarting;
}

static RoomInfo only_room(const World *world) {
    RoomInfo room;
    assert_int_equal(lobby_rooms(world->lobby), 1);
    lobby_list_rooms(world->lobby, &room);
    return room;
}

TEST(a_match_goes_on_from_its_score_whenever_the_server_stops_or_dies) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.seed = 1, .points = 99});
    World *world = server.world;
    Player *ada =
        add_named(world, NULL, "Ada", (PlayerOptions){.link = "wifi", .steer = steer_still});
    Player *bo =
        add_named(world, ada, "Bo", (PlayerOptions){.link = "ocean", .steer = steer_still});
    Random random = {1};
    for (int round = 0; round < 60; round++) {
        ASSERT_WITHIN(world, 20 * SECOND, faces_player(ada) && faces_player(bo));
        world_run(world, random_between(&random, 0, 9000) * MILLISECOND);
        const RoomInfo before = only_room(world);
        restart(&server, round % 2 == 0, random_between(&random, 1100, 4000) * MILLISECOND);
        ASSERT_WITHIN(world, 8 * SECOND, is_back(ada) && is_back(bo));
        ASSERT_WITHIN(world, 8 * SECOND, ada->render->phase == PHASE_RALLY && faces_player(ada));
        assert_memory_equal(ada->render->score.points, before.points, sizeof before.points);
        assert_true(same_score(ada, bo) && ada->render->own == SIDE_LEFT);
        assert_string_equal(ada->render->seats[SIDE_RIGHT].name.text, "Bo");
    }
    assert_true(points_played(ada) >= 10);
    assert_int_equal(world->events[LOBBY_MATCH_STARTED], 1);
    restartable_close(&server);
}

TEST(players_wait_five_minutes_for_a_restart_and_then_say_why_they_stopped) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.seed = 2});
    World *world = server.world;
    Player *ada = world_add(world, (PlayerOptions){.join.mode = JOIN_COMPUTER});
    ASSERT_WITHIN(world, 10 * SECOND, ada->render->phase == PHASE_RALLY);
    for (int killed = 0; killed <= 1; killed++) {
        restartable_stop(&server, killed);
        world_run(world, 290 * SECOND);
        assert_int_equal(ada->render->server_restarting, !killed);
        assert_null(connection_failure(ada->connection));
        restartable_start(&server);
        ASSERT_WITHIN(world, 10 * SECOND, is_back(ada) && ada->render->phase == PHASE_RALLY);
        assert_int_equal(points_played(ada), 0);
    }
    restartable_stop(&server, false);
    world_run(world, 302 * SECOND);
    assert_int_equal(connection_failure(ada->connection)->kind, FAILURE_NOT_RESTARTED);
    restartable_close(&server);
}

static int matches_won(const Player *player) {
    return player->render->room.series[SIDE_LEFT] + player->render->room.series[SIDE_RIGHT];
}

TEST(a_series_its_queue_and_its_wins_stand_across_a_dropped_link_and_a_restart) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.seed = 3});
    World *world = server.world;
    Player *ada =
        add_named(world, NULL, "Ada", (PlayerOptions){.join.rules = {.points = 2, .best_of = 3}});
    Player *bo = add_named(world, ada, "Bo", (PlayerOptions){0});
    Player *cy = add_named(world, ada, "Cy", (PlayerOptions){0});
    add_named(world, ada, "Di", (PlayerOptions){0});
    ada->options.ignores_prompts = true;
    ASSERT_WITHIN(world, 600 * SECOND, matches_won(ada) == 1);
    world_cut(bo, 3 * SECOND);
    world_run(world, 6 * SECOND);
    /* First at the result, and then in the next match. */
    for (int round = 0; round < 2; round++) {
        const RoomView before = cy->render->room;
        restart(&server, round == 1, 2 * SECOND);
        ASSERT_WITHIN(world, 8 * SECOND, is_back(ada) && is_back(bo) && is_back(cy));
        ada->options.ignores_prompts = false;
        ASSERT_WITHIN(world, 10 * SECOND, faces_player(ada) && faces_player(bo));
        const RoomView *after = &cy->render->room;
        assert_memory_equal(after->series, before.series, sizeof before.series);
        assert_memory_equal(after->tally, before.tally, sizeof before.tally);
        assert_int_equal(after->people_count, 4);
        for (int i = 0; i < 4; i++) {
            assert_string_equal(after->people[i].name.text, before.people[i].name.text);
            assert_int_equal(after->people[i].wins, before.people[i].wins);
        }
        assert_true(same_people(ada, cy) && ada->render->rules.best_of == 3);
    }
    ASSERT_WITHIN(world, 900 * SECOND, cy->render->own != SIDE_NONE);
    restartable_close(&server);
}

static Refusal try_to_join(World *world, Join join, Ip address) {
    join.mode = JOIN_ROOM;
    Player *guest = world_add(world, (PlayerOptions){.join = join, .address = address});
    ASSERT_WITHIN(world, 5 * SECOND, connection_stage(guest->connection) >= CONNECTION_JOINED);
    const Refusal refusal = session_refusal(guest->session);
    world_remove(guest, true);
    world_run(world, SECOND);
    return refusal;
}

static Join invite_to_room_of(const Player *player) {
    const Admission *admission = session_admission(player->session);
    return (Join){.mode = JOIN_ROOM, .code = admission->code, .key = admission->key};
}

TEST(only_the_key_wakes_a_dormant_room_and_only_for_thirty_days_after_its_last_use) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.seed = 4});
    World *world = server.world;
    Player *ada = add_named(world, NULL, "Ada", (PlayerOptions){.join.rules.speed = BALL_FAST});
    const Join invite = invite_to_room_of(ada);
    world_remove(ada, true);
    for (int month = 0; month < 2; month++) {
        world_run(world, 30 * DAY - 60 * SECOND);
        restart(&server, false, 400 * DAY);
        assert_int_equal(lobby_rooms(world->lobby), 0);
        assert_int_equal(try_to_join(world, (Join){.code = invite.code}, (Ip){0}),
                         REFUSAL_NO_SUCH_ROOM);
        Player *bo = world_add(world, (PlayerOptions){.join = invite});
        ASSERT_WITHIN(world, 2 * SECOND, bo->render->rules.speed == BALL_FAST);
        assert_int_equal(session_admission(bo->session)->code, invite.code);
        assert_false(request(bo, REQUEST_NEW_INVITE)); /* waking it does not make Bo its owner */
        world_remove(bo, true);
    }
    world_run(world, 30 * DAY + 120 * SECOND);
    restart(&server, false, SECOND);
    assert_int_equal(try_to_join(world, invite, (Ip){0}), REFUSAL_NO_SUCH_ROOM);
    restartable_close(&server);
}

TEST(a_new_invite_ends_the_old_one_for_good) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.seed = 5});
    World *world = server.world;
    Player *ada = add_named(world, NULL, "Ada", (PlayerOptions){0});
    const Join old = invite_to_room_of(ada);
    world_run(world, SECOND);
    assert_true(request(ada, REQUEST_NEW_INVITE));
    ASSERT_WITHIN(world, 2 * SECOND, invite_to_room_of(ada).code != old.code);
    const Join fresh = invite_to_room_of(ada);
    world_remove(ada, true);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(try_to_join(world, old, (Ip){0}), REFUSAL_NO_SUCH_ROOM);
        assert_int_equal(try_to_join(world, fresh, (Ip){0}), REFUSAL_NONE);
        restart(&server, true, SECOND);
    }
    restartable_close(&server);
}

static void wipe(Restartable *server, void **state) {
    restartable_stop(server, true);
    server->path = scratch_path(state, "wiped.db");
    restartable_start(server);
}

static Player *add_by(World *world, Join join) {
    Player *player = world_add(world, (PlayerOptions){.join = join});
    ASSERT_WITHIN(world, 5 * SECOND, session_admission(player->session) != NULL);
    return player;
}

TEST(a_signed_invite_reopens_its_room_after_a_wipe_and_only_the_owner_owns_it) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.seed = 11, .signed_invites = true});
    World *world = server.world;
    Player *ada = add_named(world, NULL, "Ada", (PlayerOptions){0});
    const Join old = invite_to_room_of(ada);
    world_run(world, SECOND);
    assert_true(request(ada, REQUEST_NEW_INVITE));
    ASSERT_WITHIN(world, 2 * SECOND, invite_to_room_of(ada).code != old.code);
    const Join invite = invite_to_room_of(ada);
    Join owners = invite;
    owners.owner_key = session_admission(ada->session)->owner_key;
    world_remove(ada, true);
    wipe(&server, state);

    for (size_t i = 0; i <= sizeof invite.key.bytes; i++) {
        Join made_up = invite;
        if (i < sizeof invite.key.bytes) {
            made_up.key.bytes[i] ^= 1;
        } else {
            made_up.code ^= 1;
        }
        assert_int_equal(try_to_join(world, made_up, (Ip){0}), REFUSAL_NO_SUCH_ROOM);
    }
    Player *bo = add_by(world, invite);
    ada = add_by(world, owners);
    ASSERT_WITHIN(world, 20 * SECOND, faces_player(ada) && faces_player(bo));
    assert_true(session_admission(ada->session)->is_owner);
    assert_false(session_admission(bo->session)->is_owner);
    assert_int_equal(session_admission(bo->session)->code, invite.code);

    assert_false(session_admission(add_by(world, old)->session)->is_owner);
    assert_int_equal(lobby_rooms(world->lobby), 2);
    restartable_close(&server);
}

TEST(a_ban_ends_by_the_calendar_on_a_server_that_is_seldom_up) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.seed = 12});
    World *world = server.world;
    const Ip address = ip_v4(10, 9, 8, 7);
    const int64_t ends_at_s = 2000000000;
    const Ban ban = {world->now + BAN_DAYS * DAY, {address, IP_BITS}, .ends_at_s = ends_at_s};
    assert_true(lobby_ban(world->lobby, &ban, world->now));
    restart(&server, false, SECOND);
    lobby_follow_calendar(world->lobby, ends_at_s - 60, world->now);
    assert_non_null(lobby_find_ban(world->lobby, address, world->now + 59 * SECOND));
    assert_null(lobby_find_ban(world->lobby, address, world->now + 60 * SECOND));
    restartable_close(&server);
}

TEST(a_ban_covers_its_range_and_ends_after_thirty_days) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.seed = 6});
    World *world = server.world;
    Player *ada = add_named(world, NULL, "Ada", (PlayerOptions){.address = ip_v4(10, 9, 8, 7)});
    const Join invite = invite_to_room_of(ada);
    const Ban ban = {world->now + BAN_DAYS * DAY, .range = {ip_v4(10, 9, 8, 0), 120}};
    assert_true(lobby_ban(world->lobby, &ban, world->now));
    ASSERT_WITHIN(world, SECOND, session_refusal(ada->session) == REFUSAL_BANNED);
    world_remove(ada, false);
    world_run(world, 29 * DAY);
    restart(&server, false, SECOND);
    assert_int_equal(try_to_join(world, invite, ip_v4(10, 9, 8, 200)), REFUSAL_BANNED);
    assert_int_equal(try_to_join(world, invite, ip_v4(10, 9, 9, 7)), REFUSAL_NONE);
    world_run(world, DAY);
    assert_int_equal(try_to_join(world, invite, ip_v4(10, 9, 8, 7)), REFUSAL_NONE);
    restartable_close(&server);
}

static Refusal try_quick_match(World *world, Ticket ticket, const char *password) {
    Player *guest = world_add(world, (PlayerOptions){.join.ticket = ticket,
                                                     .password = password,
                                                     .address = ip_v4(192, 0, 2, 1)});
    ASSERT_WITHIN(world, 5 * SECOND, connection_stage(guest->connection) >= CONNECTION_JOINED);
    const Refusal refusal = session_refusal(guest->session);
    assert_int_equal(connection_stage(guest->connection) == CONNECTION_JOINED,
                     refusal == REFUSAL_NONE);
    world_remove(guest, true);
    return refusal;
}

TEST(a_ticket_outlasts_restarts_until_a_kick_or_a_new_password) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){.seed = 8});
    World *world = server.world;
    server_core_set_password(world->server, server.password = "sesame");
    Player *ada = add_named(world, NULL, "Ada", (PlayerOptions){.password = "sesame"});
    Player *bo = add_named(world, ada, "Bo", (PlayerOptions){.password = "sesame"});
    const Ticket adas = session_admission(ada->session)->ticket;
    const Ticket bos = session_admission(bo->session)->ticket;
    restart(&server, true, 2 * SECOND);
    assert_int_equal(try_quick_match(world, bos, NULL), REFUSAL_NONE);
    assert_int_equal(try_quick_match(world, (Ticket){.id = bos.id}, NULL), REFUSAL_WRONG_PASSWORD);
    lobby_kick(world->lobby, bo->render->room.own_id, world->now);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(try_quick_match(world, bos, NULL), REFUSAL_WRONG_PASSWORD);
        assert_int_equal(try_quick_match(world, adas, NULL), REFUSAL_NONE);
        restart(&server, true, 2 * SECOND);
    }
    assert_int_equal(try_quick_match(world, bos, "sesame"), REFUSAL_NONE);
    server_core_set_password(world->server, "barley");
    assert_int_equal(try_quick_match(world, adas, NULL), REFUSAL_WRONG_PASSWORD);
    restartable_close(&server);
}

TEST(a_school_gets_in_despite_its_typos_and_a_guesser_is_slowed) {
    World *world = world_create((LobbyOptions){.seed = 9, .max_players = 200});
    server_core_set_password(world->server, "sesame");
    for (int typo = 0; typo < 20; typo++) {
        assert_int_equal(try_quick_match(world, (Ticket){0}, "Sesame"), REFUSAL_WRONG_PASSWORD);
    }
    for (int pupil = 0; pupil < 100; pupil++) {
        assert_int_equal(try_quick_match(world, (Ticket){0}, "sesamy"), REFUSAL_WRONG_PASSWORD);
        assert_int_equal(try_quick_match(world, (Ticket){0}, "sesame"), REFUSAL_NONE);
    }
    const Micros began_us = world->now;
    int judged = 0;
    for (int guess = 0; guess < 200; guess++) {
        judged += try_quick_match(world, (Ticket){0}, "12345") == REFUSAL_WRONG_PASSWORD;
    }
    assert_in_range(judged, 10, 31 + (world->now - began_us) / (6 * SECOND));
    assert_true(judged < 50);
    world_destroy(world);
}

TEST(a_rejoin_counts_under_its_new_address) {
    World *world = world_create((LobbyOptions){.seed = 10, .max_per_address = 1});
    const Ip home = ip_v4(10, 0, 0, 1);
    const Ip phone = ip_v4(10, 0, 0, 2);
    Player *ada = add_named(world, NULL, "Ada", (PlayerOptions){.address = home});
    const Join invite = invite_to_room_of(ada);
    world_run(world, SECOND);
    ada->options.address = phone;
    world_change_port(ada);
    ASSERT_WITHIN(world, 5 * SECOND, world->events[LOBBY_REJOINED] == 1);
    PlayerInfo player;
    lobby_list_players(world->lobby, &player);
    assert_true(ip_equal(player.address, phone));
    assert_int_equal(try_to_join(world, invite, phone), REFUSAL_ADDRESS_FULL);
    assert_int_equal(try_to_join(world, invite, home), REFUSAL_NONE);
    world_destroy(world);
}

TEST(an_announcement_reaches_everyone_over_a_bad_link_and_then_goes) {
    const Duel duel =
        duel_start((LobbyOptions){.seed = 7}, (PlayerOptions){.link = "awful"}, (PlayerOptions){0});
    World *world = duel.world;
    lobby_announce(world->lobby, &(Announcement){.text = "Closing at ten"}, world->now);
    Player *late = invite_guest(duel.host, (PlayerOptions){0});
    world_run(world, 5 * SECOND);
    for (const Player *player = world->players; player != NULL; player = player->next) {
        assert_string_equal(player->render->announcement, "Closing at ten");
    }
    world_run(world, (ANNOUNCEMENT_SECONDS - 4) * SECOND);
    assert_string_equal(late->render->announcement, "");
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_match_goes_on_from_its_score_whenever_the_server_stops_or_dies),
        SCRATCH_TEST(players_wait_five_minutes_for_a_restart_and_then_say_why_they_stopped),
        SCRATCH_TEST(a_series_its_queue_and_its_wins_stand_across_a_dropped_link_and_a_restart),
        SCRATCH_TEST(only_the_key_wakes_a_dormant_room_and_only_for_thirty_days_after_its_last_use),
        SCRATCH_TEST(a_new_invite_ends_the_old_one_for_good),
        SCRATCH_TEST(a_signed_invite_reopens_its_room_after_a_wipe_and_only_the_owner_owns_it),
        SCRATCH_TEST(a_ban_ends_by_the_calendar_on_a_server_that_is_seldom_up),
        SCRATCH_TEST(a_ban_covers_its_range_and_ends_after_thirty_days),
        SCRATCH_TEST(a_ticket_outlasts_restarts_until_a_kick_or_a_new_password),
        cmocka_unit_test(a_school_gets_in_despite_its_typos_and_a_guesser_is_slowed),
        cmocka_unit_test(a_rejoin_counts_under_its_new_address),
        cmocka_unit_test(an_announcement_reaches_everyone_over_a_bad_link_and_then_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
