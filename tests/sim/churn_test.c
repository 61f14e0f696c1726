/* Each of the soak's checks must fail, and its heap figures must move, on a server or client that
 * is broken in that way. soak_test.c is the sound control. */
#include "server/lobby/parts.h"
#include "tests/sim/heap.h"
#include "tests/tools/testing.h"

#include <stdlib.h>

enum { SEED = 1 };
static const Micros HOUR_US = 3600 * SECOND;

typedef struct Breakage {
    void (*sabotage)(Churn *churn);
    const char *fault;
} Breakage;

static void stop_server(Churn *churn) {
    churn->world->server_stopped_until = churn->world->now + HOUR_US;
}

static void hold_seats_for_ever(Churn *churn) {
    const Lobby *lobby = churn->world->lobby;
    for (int i = 0; i < lobby_rooms(lobby); i++) {
        for (Member *member = room_at(lobby, i)->members; member != NULL; member = member->next) {
            if (member->client != NULL) {
                member->client->downtime_us += SECOND;
            }
        }
    }
}

static void take_a_paddle_from_its_player(Churn *churn) {
    const Lobby *lobby = churn->world->lobby;
    for (int i = 0; i < lobby_rooms(lobby); i++) {
        Court *court = room_at(lobby, i)->courts;
        if (court_is_playing(court) && member_has_paddle(court->seats[SIDE_LEFT])) {
            match_give_seat(&court->match, SIDE_LEFT, OCCUPANT_COMPUTER, churn->world->now);
        }
    }
}

static void open_a_room_that_never_wakes(Churn *churn) {
    Lobby *lobby = churn->world->lobby;
    const Micros now = churn->world->now;
    if (lobby->rooms_opened == 0) {
        Room *room =
            room_create(lobby, ROOM_PRIVATE, &WINNER_STAYS_FORMAT, (Rules){0}, LEVEL_ADAPTIVE, now);
        room_publish(lobby, room);
        timer_heap_set(&lobby->rooms, &room->timer, now + HOUR_US);
    }
}

static void call_someone_and_stop_server(Churn *churn) {
    const Lobby *lobby = churn->world->lobby;
    for (int i = 0; i < lobby_rooms(lobby); i++) {
        for (Member *member = room_at(lobby, i)->members; member != NULL; member = member->next) {
            if (member->state == MEMBER_QUEUED) {
                member_become(churn->world->lobby, member, MEMBER_CALLED, churn->world->now);
                stop_server(churn);
                return;
            }
        }
    }
}

static void never_serve(Churn *churn) {
    const Lobby *lobby = churn->world->lobby;
    for (int i = 0; i < lobby_rooms(lobby); i++) {
        Court *court = room_at(lobby, i)->courts;
        if (court_is_playing(court)) {
            match_serve_again(&court->match, churn->world->now);
        }
    }
}

static void tamper_with_all(Churn *churn, bool (*tamper)(Player *, Message *)) {
    for (Player *player = churn->world->players; player != NULL; player = player->next) {
        player->options.tamper = tamper;
    }
}

static bool send_stale_epoch(Player *player, Message *message) {
    const RenderState *render = player->render;
    if (message->kind == MESSAGE_INPUT && render->own != SIDE_NONE &&
        render->seats[render->own].stand_in) {
        message->input.epoch--;
    }
    return true;
}

static void never_take_a_seat_back(Churn *churn) {
    tamper_with_all(churn, send_stale_epoch);
}

static bool send_a_refusal(Player *player, Message *message) {
    if (message->kind == MESSAGE_INPUT && player->render->phase == PHASE_OVER) {
        *message = (Message){.kind = MESSAGE_REFUSAL, .refusal = REFUSAL_SHUT_DOWN};
    }
    return true;
}

static void send_a_servers_message(Churn *churn) {
    tamper_with_all(churn, send_a_refusal);
}

/* Once everyone is in a long match, those who play the computer come to want an opponent. A
 * draining server plays on, and pairs nobody. */
static void never_pair(Churn *churn) {
    Lobby *lobby = churn->world->lobby;
    lobby->options.points = POINTS_LIMIT;
    int solo_rooms = 0;
    for (int i = 0; i < lobby_rooms(lobby); i++) {
        if (!court_is_playing(room_at(lobby, i)->courts)) {
            return;
        }
        solo_rooms += room_at(lobby, i)->kind == ROOM_SOLO;
    }
    for (int i = 0; solo_rooms >= 2 && i < lobby_rooms(lobby); i++) {
        Room *room = room_at(lobby, i);
        room->format = room->kind == ROOM_SOLO ? &QUICK_FORMAT : room->format;
        lobby_drain(lobby, churn->world->now + HOUR_US, churn->world->now);
    }
}

static void count_a_member_twice(Churn *churn) {
    churn->world->lobby->client_count++;
}

static void assert_found(Churn *churn, const char *fault) {
    const char *found = churn->fault == NULL ? "nothing" : churn->fault;
    world_destroy(churn->world);
    assert_string_equal(found, fault);
}

TEST(each_check_of_a_busy_server_finds_what_is_stuck_in_its_way) {
    static const Breakage BREAKAGES[] = {
        {hold_seats_for_ever, "a silent member was never let go"},
        {take_a_paddle_from_its_player, "a seat and its paddle disagree on who is playing"},
        {open_a_room_that_never_wakes, "an empty room was never closed"},
        {call_someone_and_stop_server, "someone who did not answer was never passed over"},
        {never_serve, "a screen showed no play"},
        {never_take_a_seat_back, "a seat was never handed back"},
        {never_pair, "two who wanted a quick match were never paired"},
        {count_a_member_twice, "a member is in no room"},
        {send_a_servers_message, "a client sent a bad message"},
    };
    for (size_t i = 0; i < sizeof BREAKAGES / sizeof *BREAKAGES; i++) {
        Churn churn;
        churn_start(&churn, SEED);
        churn.sabotage = BREAKAGES[i].sabotage;
        churn_run(&churn, HOUR_US);
        assert_found(&churn, BREAKAGES[i].fault);
    }
}

static LinkId last_link(const Churn *churn) {
    return server_core_link_count(churn->world->server) - 1;
}

static void leave_a_timer_set(Churn *churn) {
    Lobby *lobby = churn->world->lobby;
    timer_heap_set(&lobby->pending, &lobby->links[last_link(churn)].timer,
                   churn->world->now + HOUR_US);
}

static void leave_a_link_open(Churn *churn) {
    churn->world->lobby->links[last_link(churn)].open = true;
}

TEST(each_check_of_an_emptied_server_finds_what_is_left_in_its_way) {
    static const Breakage BREAKAGES[] = {
        {stop_server, "a room outlived them all"},
        {leave_a_timer_set, "an empty server stayed awake"},
        {leave_a_link_open, "a link was never closed"},
    };
    for (size_t i = 0; i < sizeof BREAKAGES / sizeof *BREAKAGES; i++) {
        Churn churn;
        churn_start(&churn, SEED);
        churn_run(&churn, 5 * SECOND);
        BREAKAGES[i].sabotage(&churn);
        churn_drain(&churn);
        assert_found(&churn, BREAKAGES[i].fault);
    }
}

TEST(an_address_that_is_still_counted_after_all_have_left_is_found) {
    const Ip address = ip_v4(10, 2, 0, 1);
    Churn churn;
    churn_start(&churn, SEED);
    assert_true(address_counts_add(&churn.world->lobby->addresses, address));
    churn_drain(&churn);
    address_counts_remove(&churn.world->lobby->addresses, address);
    assert_found(&churn, "an index outlived what it held");
}

typedef struct Leak {
    void *blocks[1000];
    int count;
} Leak;

static void leak_a_room_for_each_match(Churn *churn) {
    Leak *leak = churn->context;
    while (leak->count < churn->world->events[LOBBY_MATCH_STARTED]) {
        leak->blocks[leak->count++] = malloc(sizeof(Court));
    }
}

typedef struct HeapFigures {
    HeapUse first, second;
    int64_t left_kb;
} HeapFigures;

static HeapFigures watch_heap(void (*sabotage)(Churn *churn)) {
    Leak leak = {0};
    Churn churn;
    churn_start(&churn, SEED);
    churn.sabotage = sabotage;
    churn.context = &leak;
    const int64_t empty_kb = heap_kb();
    HeapFigures figures = {.first = heap_during(&churn, 3, empty_kb)};
    figures.second = heap_during(&churn, 3, empty_kb);
    churn_drain(&churn);
    figures.left_kb = heap_kb() - empty_kb;
    while (leak.count > 0) {
        free(leak.blocks[--leak.count]);
    }
    assert_found(&churn, "nothing");
    return figures;
}

TEST(a_leak_shows_in_the_heap_as_it_grows_and_after_all_have_left) {
#ifdef __SANITIZE_ADDRESS__
    skip();
#endif
    const HeapFigures sound = watch_heap(NULL);
    const HeapFigures leaky = watch_heap(leak_a_room_for_each_match);
    assert_true(sound.left_kb < HEAP_SLACK_KB && leaky.left_kb > HEAP_SLACK_KB);
    assert_true(leaky.second.mean_kb > sound.second.mean_kb + HEAP_SLACK_KB);
    assert_true(sound.second.mean_kb < sound.first.mean_kb + HEAP_SLACK_KB &&
                leaky.second.mean_kb > leaky.first.mean_kb + HEAP_SLACK_KB);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_check_of_a_busy_server_finds_what_is_stuck_in_its_way),
        cmocka_unit_test(each_check_of_an_emptied_server_finds_what_is_left_in_its_way),
        cmocka_unit_test(an_address_that_is_still_counted_after_all_have_left_is_found),
        cmocka_unit_test(a_leak_shows_in_the_heap_as_it_grows_and_after_all_have_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
