/* A room with many courts, under a small format of this test's own: whoever is free is paired with
 * the next who is, on a new court, and a court closes when its result has been seen. */
#include "server/lobby/parts.h"
#include "tests/sim/restarts.h"

static const PlayerOptions QUICK_LOSER = {.frames_per_s = 20, .steer = steer_still};

static void wait_for_partner(Lobby *lobby, Member *member, Micros now) {
    member_become(lobby, member, MEMBER_QUEUED, now);
}

static bool pair_and_close(Lobby *lobby, Room *room, NextDeadline *deadline) {
    const Micros now = deadline->now;
    for (Court *court = room->courts->next; court != NULL; court = court->next) {
        if (court->phase == ROOM_RESULT &&
            deadline_reached(deadline, court_next_break_us(court, now))) {
            court_close(lobby, court, now);
            return true;
        }
    }
    Member *first = NULL;
    for (Member *member = room->members; member != NULL; member = member->next) {
        if (member->state == MEMBER_QUEUED && first != NULL) {
            Court *court = court_open(lobby, room, now);
            member_take_seat(lobby, first, court, SIDE_LEFT, now);
            member_take_seat(lobby, member, court, SIDE_RIGHT, now);
            return true;
        }
        first = member->state == MEMBER_QUEUED ? member : first;
    }
    return false;
}

static const Format PAIRS_FORMAT = {
    .keeps_places = true, .arrive = wait_for_partner, .apply_room_rules = pair_and_close};

static void count_result(Player *player, const RenderState *render) {
    *(int *)player->options.context += render->room.owed.result.id != 0;
}

/* Opened by an onlooker, as a big screen would. */
static Player *open_hall(World *world, int people, int *results) {
    Player *screen = open_room(world, (Rules){.points = 5}, (PlayerOptions){.join.onlooker = true});
    room_at(world->lobby, 0)->format = &PAIRS_FORMAT;
    PlayerOptions options = QUICK_LOSER;
    options.ignores_prompts = true;
    options.context = results;
    options.on_frame = count_result;
    for (int i = 0; i < people; i++) {
        invite_guest(screen, options);
    }
    return screen;
}

static bool everyone_plays(const World *world) {
    bool playing = true;
    for (const Player *player = world->players; player->next != NULL; player = player->next) {
        playing &= faces_player(player) && !player->render->link_lost;
    }
    return playing;
}

TEST(a_room_of_128_plays_on_64_courts_and_each_result_counts_once) {
    World *world = world_create((LobbyOptions){.max_players = 200});
    int results = 0;
    const RoomView *list = &open_hall(world, 128, &results)->render->room;
    ASSERT_WITHIN(world, 10 * SECOND, everyone_plays(world) && list->people_count == 128);
    assert_int_equal(lobby_count(world->lobby).matches, 64);
    ASSERT_WITHIN(world, 200 * SECOND, world->lobby->court_count == 1);
    world_run(world, 3 * SECOND);
    assert_int_equal(world->events[LOBBY_MATCH_ENDED], 64);
    assert_int_equal(results, 128);
    int wins = 0;
    for (int i = 0; i < list->people_count; i++) {
        wins += list->people[i].wins;
    }
    assert_int_equal(wins, 64);
    assert_true(same_people(world->players, world->players->next));
    world_destroy(world);
}

TEST(an_onlooker_watches_the_court_that_it_chooses_and_every_court_outlasts_a_crash) {
    Restartable server;
    restartable_open(&server, state, (LobbyOptions){0});
    World *world = server.world;
    int results = 0;
    const Player *screen = open_hall(world, 6, &results);
    const Player *last = world->players;
    ASSERT_WITHIN(world, 30 * SECOND, points_played(last) == 2);
    assert_null(room_view_person(&last->render->room, screen->render->room.own_id));
    const uint32_t court = last->render->room.court;
    assert_true(
        session_request(screen->session, (Request){.kind = REQUEST_CHOOSE_COURT, .court = court}));
    ASSERT_WITHIN(world, SECOND, screen->render->room.court == court && same_score(screen, last));

    restartable_stop(&server, true);
    world_run(world, 2 * SECOND);
    restartable_start(&server);
    room_at(world->lobby, 0)->format = &PAIRS_FORMAT;
    assert_int_equal(world->lobby->court_count, 4);
    ASSERT_WITHIN(world, 5 * SECOND, everyone_plays(world) && !screen->render->link_lost);
    assert_true(last->render->room.court == court && screen->render->room.court == court);
    assert_true(points_played(last) == 2 && same_score(screen, last));
    ASSERT_WITHIN(world, 200 * SECOND, results == 6);
    assert_int_equal(world->events[LOBBY_MATCH_STARTED], 3);
    restartable_close(&server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_of_128_plays_on_64_courts_and_each_result_counts_once),
        SCRATCH_TEST(
            an_onlooker_watches_the_court_that_it_chooses_and_every_court_outlasts_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
