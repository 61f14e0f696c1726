/* The people in a room: their names, their phrases, who is in charge, and who only watches. */
#include "server/lobby/state.h"
#include "tests/sim/scenes.h"

#include <stdio.h>
#include <string.h>

static const PlayerOptions CITY = {.link = "city"};
static const PlayerOptions SHY = {.link = "city", .ignores_prompts = true};

static PlayerOptions named(const char *name) {
    PlayerOptions options = SHY;
    options.join.name = name_clean(name);
    return options;
}

static const RoomPerson *as_seen_by(const Player *onlooker, const Player *player) {
    return room_view_person(&onlooker->render->room, player->render->room.own_id);
}

static Player *enter(const Player *member, PlayerOptions options) {
    Player *guest = invite_guest(member, options);
    ASSERT_WITHIN(member->world, 2 * SECOND,
                  as_seen_by(member, guest) != NULL && as_seen_by(guest, guest) != NULL);
    return guest;
}

TEST(two_people_in_a_room_never_show_the_same_name) {
    World *world = world_create((LobbyOptions){0});
    const Player *host = open_room(world, (Rules){0}, named("Ada"));
    const Player *second = enter(host, named("ada"));
    const Player *third = enter(host, named("Bob"));
    assert_string_equal(host->render->seats[SIDE_RIGHT].name.text, "ada 2");
    session_request(third->session, (Request){.kind = REQUEST_RENAME, .name = {"Ada"}});
    session_request(second->session, (Request){.kind = REQUEST_RENAME, .name = {"Eve"}});
    world_run(world, SECOND);
    assert_string_equal(host->render->seats[SIDE_RIGHT].name.text, "Eve");
    assert_in_range(as_seen_by(host, third)->name.text[4], '2', '3');
    world_destroy(world);
}

TEST(quick_match_tells_namesakes_apart_and_names_the_nameless) {
    World *world = world_create((LobbyOptions){0});
    const Player *players[] = {world_add(world, named("Sam")), world_add(world, named("Sam"))};
    ASSERT_WITHIN(world, 2 * SECOND, faces_player(players[0]) && faces_player(players[1]));
    const SeatRenderState *seats = players[0]->render->seats;
    assert_string_not_equal(seats[0].name.text, seats[1].name.text);
    const Player *nameless = world_add(world, SHY);
    ASSERT_WITHIN(world, SECOND, faces_computer(nameless));
    assert_non_null(strchr(nameless->render->seats[SIDE_LEFT].name.text, ' '));
    world_destroy(world);
}

TEST(a_full_list_of_the_longest_names_reaches_everyone_over_an_awful_link) {
    World *world = world_create((LobbyOptions){.max_players = 40});
    const Player *host = open_room(world, (Rules){0}, SHY);
    PlayerOptions options = {.link = "awful", .frames_per_s = 30, .ignores_prompts = true};
    for (int i = 0; i < NAME_CHARACTERS; i++) {
        memcpy(&options.join.name.text[4 * i], "\xF0\x9F\x8F\x93", 4);
    }
    for (int i = 0; i < 35; i++) {
        invite_guest(host, options);
    }
    world_run(world, 30 * SECOND);
    for (const Player *player = world->players; player != NULL; player = player->next) {
        assert_int_equal(player->render->room.people_count, 36);
        assert_true(same_people(player, host));
    }
    world_destroy(world);
}

static void count_phrases(Player *player, const RenderState *render) {
    *(int *)player->options.context += (render->cues & CUE_PHRASE) != 0;
}

static bool say(const Player *player, Phrase phrase) {
    return session_request(player->session, (Request){.kind = REQUEST_SAY, .phrase = phrase});
}

TEST(a_phrase_is_shown_for_a_moment_and_rate_limited) {
    int heard = 0;
    const Duel duel = duel_start(
        (LobbyOptions){0}, (PlayerOptions){.context = &heard, .on_frame = count_phrases}, CITY);
    assert_false(say(duel.guest, PHRASE_COUNT));
    assert_true(say(duel.guest, PHRASE_NICE_SHOT));
    ASSERT_WITHIN(duel.world, SECOND / 2, as_seen_by(duel.host, duel.guest)->phrase != PHRASE_NONE);
    assert_int_equal(as_seen_by(duel.host, duel.guest)->phrase, PHRASE_NICE_SHOT);
    world_run(duel.world, 4 * SECOND);
    assert_int_equal(as_seen_by(duel.host, duel.guest)->phrase, PHRASE_NONE);
    assert_int_equal(heard, 1);
    for (int i = 0; i < 40; i++) {
        say(duel.guest, PHRASE_ONE_MORE);
        world_run(duel.world, SECOND / 2);
    }
    assert_in_range(heard - 1, 3 + 20 / 4 - 1, 3 + 20 / 4);
    world_destroy(duel.world);
}

TEST(in_a_room_of_500_the_last_is_listed_and_heard_and_phrases_hold_up_no_list) {
    World *world = world_create((LobbyOptions){.max_players = 502});
    const Player *host = open_room(world, (Rules){0}, SHY);
    for (int i = 1; i < 500; i++) {
        invite_guest(host, (PlayerOptions){.frames_per_s = 10, .ignores_prompts = true});
        world_run(world, 5 * MILLISECOND);
    }
    ASSERT_WITHIN(world, 20 * SECOND, host->render->room.people_total == 500);
    const Player *last = invite_guest(host, CITY);
    const RoomView *room = &last->render->room;
    const Player *talker = last->next;
    for (int step = 0; step < 100 && room->people_total < 501; step++, talker = talker->next) {
        say(talker, PHRASE_GOOD_GAME);
        world_run(world, 100 * MILLISECOND);
    }
    assert_true(room->people_total == 501 && room->people_count == PEOPLE_LISTED);
    const Player *unlisted = last->next;
    assert_non_null(as_seen_by(unlisted, unlisted));
    assert_null(as_seen_by(host, unlisted));
    world_run(world, 4 * SECOND);
    assert_true(say(unlisted, PHRASE_ONE_MORE));
    ASSERT_WITHIN(world, SECOND, host->render->room.news_count == 1);
    assert_int_equal(host->render->room.news[0].id, unlisted->render->room.own_id);
    world_destroy(world);
}

static bool remove_person(const Player *remover, const Player *player) {
    return session_request(
        remover->session, (Request){.kind = REQUEST_REMOVE, .person = player->render->room.own_id});
}

TEST(the_owner_keeps_a_key_and_the_longest_present_removes_people_meanwhile) {
    World *world = world_create((LobbyOptions){0});
    Player *owner = open_room(world, (Rules){0}, SHY);
    const Player *first = enter(owner, SHY);
    const Player *second = enter(owner, SHY);
    const Player *nuisance = enter(owner, SHY);
    PlayerOptions returning = SHY;
    returning.join.owner_key = session_admission(owner->session)->owner_key;
    assert_memory_equal(&session_admission(first->session)->owner_key, &(Token){0}, sizeof(Token));
    assert_false(remove_person(first, nuisance));
    world_remove(owner, true);
    world_run(world, SECOND);
    assert_false(remove_person(second, nuisance));
    assert_false(request(first, REQUEST_NEW_INVITE));
    assert_true(remove_person(first, nuisance));
    ASSERT_WITHIN(world, SECOND, session_refusal(nuisance->session) == REFUSAL_REMOVED);
    owner = enter(first, returning);
    assert_true(as_seen_by(first, owner)->owner);
    assert_false(remove_person(first, second));
    assert_true(remove_person(owner, first));
    ASSERT_WITHIN(world, SECOND, session_refusal(first->session) == REFUSAL_REMOVED);
    world_destroy(world);
}

TEST(a_removed_address_is_barred_for_ten_minutes_unless_others_share_it) {
    World *world = world_create((LobbyOptions){0});
    PlayerOptions office = SHY;
    PlayerOptions home = SHY;
    office.address = ip_v4(10, 9, 9, 1);
    home.address = ip_v4(10, 9, 9, 2);
    const Player *owner = open_room(world, (Rules){0}, office);
    assert_true(remove_person(owner, enter(owner, office)));
    assert_true(remove_person(owner, enter(owner, home)));
    world_run(world, 595 * SECOND);
    const Player *too_soon = invite_guest(owner, home);
    ASSERT_WITHIN(world, SECOND, session_refusal(too_soon->session) == REFUSAL_REMOVED);
    enter(owner, office);
    world_run(world, 6 * SECOND);
    enter(owner, home);
    world_destroy(world);
}

static bool oversteps(Player *player, Message *message) {
    if (message->kind == MESSAGE_INPUT) {
        static const RequestKind KINDS[] = {REQUEST_REMOVE, REQUEST_RULES, REQUEST_NEW_INVITE,
                                            REQUEST_TIME_OUT, REQUEST_END_MATCH};
        message->input.request_number =
            player->world->lobby->links[player->link].member->requests_done;
        message->input.request = (Request){.kind = KINDS[message->input.request_number % 5],
                                           .rules.points = 1,
                                           .person = player->render->room.people[1].id};
    }
    return true;
}

TEST(the_server_ignores_a_request_that_is_not_allowed) {
    const Duel duel = duel_start((LobbyOptions){0}, CITY, CITY);
    const RoomCode code = session_admission(duel.host->session)->code;
    Player *guest = enter(duel.host, SHY);
    guest->options.tamper = oversteps;
    world_run(duel.world, 20 * SECOND);
    assert_in_range(duel.world->lobby->links[guest->link].member->requests_done, 20, 50);
    assert_true(faces_player(duel.guest));
    assert_int_equal(session_admission(duel.host->session)->code, code);
    assert_int_equal(duel.host->render->room.next_rules.points, POINTS_DEFAULT);
    assert_int_equal(duel.host->render->room.phase, ROOM_MATCH);
    world_destroy(duel.world);
}

TEST(a_new_invite_ends_the_old_one_and_keeps_everyone_in) {
    const Duel duel = duel_start((LobbyOptions){0}, CITY, CITY);
    const Join old = {.mode = JOIN_ROOM, .code = session_admission(duel.host->session)->code};
    assert_true(request(duel.host, REQUEST_NEW_INVITE));
    ASSERT_WITHIN(duel.world, SECOND, session_admission(duel.guest->session)->code != old.code);
    const Player *late = world_add(duel.world, (PlayerOptions){.join = old});
    ASSERT_WITHIN(duel.world, SECOND, session_refusal(late->session) == REFUSAL_NO_SUCH_ROOM);
    enter(duel.guest, SHY);
    assert_true(faces_player(duel.guest));
    world_destroy(duel.world);
}

static const PlayerOptions WATCHER = {.join.mode = JOIN_WATCH};

TEST(a_private_room_is_never_offered_to_a_watcher) {
    const Duel duel = duel_start((LobbyOptions){0}, CITY, CITY);
    world_add(duel.world, (PlayerOptions){.join.mode = JOIN_COMPUTER});
    world_run(duel.world, SECOND);
    const Player *watcher = world_add(duel.world, WATCHER);
    ASSERT_WITHIN(duel.world, SECOND,
                  session_refusal(watcher->session) == REFUSAL_NOTHING_TO_WATCH);
    world_destroy(duel.world);
}

TEST(a_watcher_sees_a_quick_match_and_gets_no_seat_code_or_phrases) {
    World *world = world_create((LobbyOptions){0});
    Player *players[3];
    for (int i = 0; i < 3; i++) {
        players[i] = world_add(world, CITY);
        world_run(world, SECOND);
    }
    int heard = 0;
    Player *watcher = world_add(world, WATCHER);
    watcher->options.context = &heard;
    watcher->options.on_frame = count_phrases;
    ASSERT_WITHIN(world, 2 * SECOND, players[0]->render->spectators == 1);
    assert_false(session_admission(watcher->session)->has_code);
    assert_false(say(watcher, PHRASE_GOOD_GAME) || request(watcher, REQUEST_PLAY));
    assert_true(say(players[0], PHRASE_GOOD_GAME));
    assert_false(request(players[0], REQUEST_TIME_OUT));
    world_run(world, 2 * SECOND);
    assert_int_equal(heard, 0);
    assert_int_equal(players[1]->render->room.people_count, 2);

    world_remove(players[0], true);
    world_remove(players[1], true);
    world_run(world, 10 * SECOND);
    assert_int_equal(players[2]->render->spectators, 1);
    assert_true(faces_computer(players[2]));
    assert_true(world->events[LOBBY_MOVED] > 0);
    world_remove(players[2], true);
    ASSERT_WITHIN(world, SECOND, session_refusal(watcher->session) == REFUSAL_NOTHING_TO_WATCH);
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_people_in_a_room_never_show_the_same_name),
        cmocka_unit_test(quick_match_tells_namesakes_apart_and_names_the_nameless),
        cmocka_unit_test(a_full_list_of_the_longest_names_reaches_everyone_over_an_awful_link),
        cmocka_unit_test(a_phrase_is_shown_for_a_moment_and_rate_limited),
        cmocka_unit_test(in_a_room_of_500_the_last_is_listed_and_heard_and_phrases_hold_up_no_list),
        cmocka_unit_test(the_owner_keeps_a_key_and_the_longest_present_removes_people_meanwhile),
        cmocka_unit_test(a_removed_address_is_barred_for_ten_minutes_unless_others_share_it),
        cmocka_unit_test(the_server_ignores_a_request_that_is_not_allowed),
        cmocka_unit_test(a_new_invite_ends_the_old_one_and_keeps_everyone_in),
        cmocka_unit_test(a_private_room_is_never_offered_to_a_watcher),
        cmocka_unit_test(a_watcher_sees_a_quick_match_and_gets_no_seat_code_or_phrases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
