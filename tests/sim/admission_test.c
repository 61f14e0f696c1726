/* Who gets in, and what the rest are told. */
#include "tests/sim/scenes.h"

static Refusal try_to_join(World *world, PlayerOptions options) {
    const Player *player = world_add(world, options);
    ASSERT_WITHIN(world, SECOND,
                  session_admission(player->session) || session_refusal(player->session));
    return session_refusal(player->session);
}

TEST(a_full_server_says_so_but_lets_a_token_in) {
    const Duel duel =
        duel_start((LobbyOptions){.max_players = 2}, (PlayerOptions){0}, (PlayerOptions){0});
    assert_int_equal(try_to_join(duel.world, (PlayerOptions){0}), REFUSAL_FULL);
    lobby_drain(duel.world->lobby, duel.world->now + 60 * SECOND, duel.world->now);
    world_change_port(duel.guest);
    ASSERT_WITHIN(duel.world, 2 * SECOND, duel.world->events[LOBBY_REJOINED] == 1);
    world_destroy(duel.world);
}

TEST(one_address_gets_only_its_share) {
    World *world = world_create((LobbyOptions){.max_per_address = 2});
    const PlayerOptions neighbour = {.address = ip_v4(192, 0, 2, 99)};
    assert_int_equal(try_to_join(world, neighbour), REFUSAL_NONE);
    Player *first = world->players;
    assert_int_equal(try_to_join(world, neighbour), REFUSAL_NONE);
    assert_int_equal(try_to_join(world, neighbour), REFUSAL_ADDRESS_FULL);
    assert_int_equal(try_to_join(world, (PlayerOptions){0}), REFUSAL_NONE);
    world_remove(first, true);
    assert_int_equal(try_to_join(world, neighbour), REFUSAL_NONE);
    world_destroy(world);
}

TEST(guessing_codes_is_throttled_for_that_address_alone) {
    World *world = world_create((LobbyOptions){0});
    assert_int_equal(try_to_join(world, (PlayerOptions){.join.mode = JOIN_CREATE}), REFUSAL_NONE);
    const RoomCode code = session_admission(world->players->session)->code;
    PlayerOptions guess = {.address = ip_v4(192, 0, 2, 99),
                           .join = {.mode = JOIN_ROOM, .code = code ^ 1}};
    for (int i = 0; i < 30; i++) {
        assert_int_equal(try_to_join(world, guess), REFUSAL_NO_SUCH_ROOM);
    }
    guess.join.code = code;
    assert_int_equal(try_to_join(world, guess), REFUSAL_TOO_MANY_GUESSES);
    assert_int_equal(try_to_join(world, (PlayerOptions){.join = guess.join}), REFUSAL_NONE);
    world_run(world, 6 * SECOND);
    assert_int_equal(try_to_join(world, guess), REFUSAL_NONE);
    world_destroy(world);
}

TEST(a_hosted_game_has_one_room_which_needs_its_code) {
    World *world = world_create((LobbyOptions){.hosted = true, .hosted_code = 42});
    assert_int_equal(try_to_join(world, (PlayerOptions){0}), REFUSAL_NEEDS_CODE);
    assert_int_equal(try_to_join(world, (PlayerOptions){.join.mode = JOIN_CREATE}),
                     REFUSAL_NEEDS_CODE);
    assert_int_equal(try_to_join(world, (PlayerOptions){.join = {.mode = JOIN_ROOM, .code = 41}}),
                     REFUSAL_NO_SUCH_ROOM);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(
            try_to_join(world, (PlayerOptions){.join = {.mode = JOIN_ROOM, .code = 42}}),
            REFUSAL_NONE);
    }
    assert_int_equal(lobby_rooms(world->lobby), 1);
    world_destroy(world);
}

TEST(a_guest_from_loopback_waits_for_the_host_and_does_not_own_the_room) {
    const Token token = {{7}};
    World *world =
        world_create((LobbyOptions){.hosted = true, .hosted_code = 42, .host_token = token});
    PlayerOptions options = {.join = {.mode = JOIN_ROOM, .code = 42}, .address = ip_loopback()};
    const Player *guest = world_add(world, options);
    world_run(world, SECOND);
    assert_null(session_admission(guest->session));

    options.join.owner_key = token;
    const Player *host = world_add(world, options);
    ASSERT_WITHIN(world, SECOND, host->render->room.may[MAY_CHANGE_INVITE]);
    ASSERT_WITHIN(world, SECOND, session_admission(guest->session));
    world_run(world, SECOND);
    assert_false(guest->render->room.may[MAY_CHANGE_INVITE]);
    world_destroy(world);
}

TEST(rooms_that_are_opened_and_left_in_a_loop_are_bounded) {
    World *world = world_create((LobbyOptions){.max_players = 4});
    for (int i = 0; i < 100; i++) {
        assert_int_equal(try_to_join(world, (PlayerOptions){.join.mode = JOIN_CREATE}),
                         REFUSAL_NONE);
        world_remove(world->players, true);
        assert_true(lobby_rooms(world->lobby) <= 6);
    }
    world_destroy(world);
}

TEST(a_draining_server_tells_its_players_and_starts_no_match) {
    const Duel duel = duel_start((LobbyOptions){.points = 1}, (PlayerOptions){0},
                                 (PlayerOptions){.steer = steer_still});
    lobby_drain(duel.world->lobby, duel.world->now + 100 * SECOND, duel.world->now);
    assert_int_equal(try_to_join(duel.world, (PlayerOptions){0}), REFUSAL_DRAINING);
    ASSERT_WITHIN(duel.world, SECOND, duel.host->render->shutdown_s == 100);
    world_run(duel.world, 60 * SECOND);
    assert_int_equal(duel.host->render->phase, PHASE_OVER);
    assert_int_equal(lobby_count(duel.world->lobby).matches, 0);
    lobby_shut_down(duel.world->lobby, duel.world->now);
    ASSERT_WITHIN(duel.world, SECOND, session_refusal(duel.host->session) == REFUSAL_SHUT_DOWN);
    world_destroy(duel.world);
}

static bool says_nothing(Player *player, Message *message) {
    (void)player;
    (void)message;
    return false;
}

static bool only_joins(Player *player, Message *message) {
    (void)player;
    return message->kind == MESSAGE_JOIN;
}

TEST(a_link_that_never_joins_or_never_answers_is_gone_within_5_s) {
    World *world = world_create((LobbyOptions){0});
    world_add(world, (PlayerOptions){.tamper = says_nothing, .never_redials = true});
    world_add(world, (PlayerOptions){.tamper = only_joins, .never_redials = true});
    world_run(world, SECOND);
    assert_int_equal(lobby_players(world->lobby), 1);
    world_run(world, 4 * SECOND);
    assert_int_equal(lobby_advance(world->lobby, world->now), NEVER);
    world_destroy(world);
}

static bool acknowledges_nothing(Player *player, Message *message) {
    (void)player;
    if (message->kind == MESSAGE_INPUT) {
        message->input.ack -= 100;
    }
    return true;
}

TEST(a_client_that_talks_but_never_acknowledges_is_cut_off) {
    World *world = world_create((LobbyOptions){0});
    world_add(world, (PlayerOptions){.tamper = acknowledges_nothing, .never_redials = true});
    ASSERT_WITHIN(world, 11 * SECOND, world->events[LOBBY_DROPPED] == 1);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_server_says_so_but_lets_a_token_in),
        cmocka_unit_test(one_address_gets_only_its_share),
        cmocka_unit_test(guessing_codes_is_throttled_for_that_address_alone),
        cmocka_unit_test(a_hosted_game_has_one_room_which_needs_its_code),
        cmocka_unit_test(a_guest_from_loopback_waits_for_the_host_and_does_not_own_the_room),
        cmocka_unit_test(rooms_that_are_opened_and_left_in_a_loop_are_bounded),
        cmocka_unit_test(a_draining_server_tells_its_players_and_starts_no_match),
        cmocka_unit_test(a_link_that_never_joins_or_never_answers_is_gone_within_5_s),
        cmocka_unit_test(a_client_that_talks_but_never_acknowledges_is_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
