/* After any sequence of events, every room comes to play, to a prompt that can be answered, or to
 * its end. PONG_SEEDS sets how many sequences are tried. */
#include "server/lobby/cup.h"
#include "tests/sim/restarts.h"

#include <stdio.h>
#include <stdlib.h>

enum { CLIENTS = 6, EVENTS = 70, DEFAULT_SEEDS = 40, LONGEST_CUP_S = 400 };

/* Longer than a seat is held, and than a time-out that one player holds. */
static const Micros SETTLING_US = 75 * SECOND;
/* Longer than a countdown, a serve and a slow flight. */
static const Micros LONGEST_EVENT_US = 8 * SECOND;

typedef struct Run {
    World *world;
    Restartable server; /* if the server keeps its state, and so may be restarted */
    Random random;
    Player *clients[CLIENTS];
    Token crashed; /* the token of the last client to be killed */
    bool may_drain;
} Run;

#define REQUIRE(run, condition)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("seed %d: %s", (int)(run)->world->seed, #condition);                          \
        }                                                                                          \
    } while (0)

static int pick(Run *run, int count) {
    return random_between(&run->random, 0, count - 1);
}

static Rules pick_rules(Run *run) {
    return (Rules){.points = (uint8_t)(1 + pick(run, 2)),
                   .best_of = (uint8_t)(1 + 2 * pick(run, 2)),
                   .speed = BALL_FAST,
                   .paddles = {(uint8_t)pick(run, 3), (uint8_t)pick(run, 3)}};
}

static Player *arrive(Run *run) {
    Join join = {.mode = (JoinMode)pick(run, JOIN_MODE_COUNT),
                 .rules = pick_rules(run),
                 .token = run->crashed,
                 .only_if_vacant = true};
    for (int tries = 0; tries < 2; tries++) {
        const Player *friend = run->clients[pick(run, CLIENTS)];
        const Admission *theirs = friend == NULL ? NULL : session_admission(friend->session);
        if (theirs != NULL && theirs->has_code) {
            join.mode = JOIN_ROOM;
            join.code = theirs->code;
        }
    }
    if (join.mode == JOIN_ROOM && join.code == 0) {
        join.mode = JOIN_CREATE;
    }
    return world_add(run->world, (PlayerOptions){.join = join,
                                                 .link = "city",
                                                 .frames_per_s = 20,
                                                 .ignores_prompts = pick(run, 2) == 0});
}

static void ask_something(Run *run, const Player *client) {
    for (int tries = 0; tries < 3; tries++) {
        const Request request = {.kind = (RequestKind)pick(run, REQUEST_KIND_COUNT),
                                 .rules = pick_rules(run),
                                 .rotation = (Rotation)pick(run, 2),
                                 .cup = {.minutes = 1, .points = 2},
                                 .person = client->render->room.people[pick(run, 3)].id};
        if (session_request(client->session, request)) {
            return;
        }
    }
}

static void cause_event(Run *run) {
    World *world = run->world;
    Player **client = &run->clients[pick(run, CLIENTS)];
    const int choice = pick(run, 20);
    if (*client == NULL) {
        *client = arrive(run);
    } else if (choice < 2 || session_refusal((*client)->session) != REFUSAL_NONE) {
        const Admission *admission = session_admission((*client)->session);
        run->crashed = choice == 0 && admission != NULL ? admission->token : run->crashed;
        world_remove(*client, choice != 0);
        *client = NULL;
    } else if (choice < 4) {
        world_cut(*client, pick(run, 12000) * MILLISECOND);
    } else if (choice < 5) {
        (*client)->stalled_until = world->now + pick(run, 4000) * MILLISECOND;
    } else if (choice < 6) {
        world->server_stopped_until = world->now + pick(run, 3000) * MILLISECOND;
    } else if (choice < 7 && run->may_drain && pick(run, 3) == 0) {
        lobby_drain(world->lobby, world->now + 3600 * SECOND, world->now);
    } else if (choice < 7 && run->server.world != NULL) {
        restartable_stop(&run->server, pick(run, 2) == 0);
        world_run(world, pick(run, 3000) * MILLISECOND);
        restartable_start(&run->server);
    } else if (choice < 12) {
        session_command((*client)->session, (Command)pick(run, COMMAND_FOCUS_GAINED + 1));
    } else {
        ask_something(run, *client);
    }
}

static void check_books(Run *run, const Room *room) {
    int counts[MEMBER_STATE_COUNT] = {0};
    for (const Member *member = room->members; member != NULL; member = member->next) {
        const Court *court = member->court;
        counts[member->state]++;
        REQUIRE(run, (member->side != SIDE_NONE) == (member->state >= MEMBER_ARRIVING));
        REQUIRE(run, member->side == SIDE_NONE || member->court->seats[member->side] == member);
        REQUIRE(run, !member_has_paddle(member) ||
                         (member->state == MEMBER_PLAYING) ==
                             (court->phase != ROOM_IDLE && court->phase != ROOM_RESULT));
    }
    assert_memory_equal(counts, room->counts, sizeof counts);
    REQUIRE(run, counts[MEMBER_CALLED] <= 1);
    for (const Court *court = room->courts; court != NULL; court = court->next) {
        REQUIRE(run, event_has_flight(match_last_event(&court->match)) ==
                         (court->phase == ROOM_MATCH || court->phase == ROOM_WARM_UP));
    }
}

static const RenderState *screen_of(const Run *run, const Member *member) {
    for (int i = 0; i < CLIENTS; i++) {
        if (run->clients[i] != NULL && run->clients[i]->render->room.own_id == member->id &&
            session_refusal(run->clients[i]->session) == REFUSAL_NONE) {
            return run->clients[i]->render;
        }
    }
    return NULL;
}

static bool ball_is_moving(const Run *run, const Room *room) {
    const MatchEvent *event = match_last_event(&room->courts->match);
    return event_has_flight(event) && run->world->now - event->born_us < LONGEST_EVENT_US;
}

/* A seat may also be kept for someone who is long gone. Asking to play starts its countdown. */
static bool has_client_in_seat(const Court *court) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (court->seats[side] != NULL && court->seats[side]->client != NULL) {
            return true;
        }
    }
    return false;
}

static bool has_way_out(const Run *run, const Room *room, bool prompts_count) {
    bool way_out = room->client_count == 0 || ball_is_moving(run, room);
    for (const Member *member = room->members; member != NULL; member = member->next) {
        const RenderState *render = screen_of(run, member);
        way_out |= prompts_count && render != NULL &&
                   (prompt_takes_answer(render->prompt) || render->room.may[MAY_END_MATCH] ||
                    (!has_client_in_seat(room->courts) && render->room.may[MAY_PLAY]));
    }
    return way_out;
}

/* Each room must have a way out at some moment of the next few seconds. */
static void check_ways_out(Run *run, bool prompts_count) {
    const Lobby *lobby = run->world->lobby;
    uint64_t stuck = UINT64_MAX; /* by room id */
    for (int step = 0; step < 24 && stuck != 0; step++) {
        uint64_t stuck_now = 0;
        for (int i = 0; i < lobby->rooms.count; i++) {
            const Room *room = room_at(lobby, i);
            stuck_now |= (uint64_t)!has_way_out(run, room, prompts_count) << room->id % 64;
        }
        stuck &= stuck_now;
        world_run(run->world, SECOND / 4);
    }
    REQUIRE(run, stuck == 0);
}

static void set_answering(Run *run, bool answering) {
    for (int i = 0; i < CLIENTS; i++) {
        if (run->clients[i] != NULL) {
            run->clients[i]->options.ignores_prompts = !answering;
        }
        if (run->clients[i] != NULL && answering) {
            request(run->clients[i], REQUEST_PLAY);
            request(run->clients[i], REQUEST_END_MATCH);
        }
    }
}

static void check_all_books(Run *run) {
    const Lobby *lobby = run->world->lobby;
    /* A room that has been woken is checked only once it has run. */
    for (int i = 0; i < lobby->rooms.count && lobby->due_us > run->world->now; i++) {
        check_books(run, room_at(lobby, i));
    }
}

/* Anyone who may end a cup that is open does so. One that has started must end by itself. */
static bool cups_are_over(const Run *run) {
    for (int i = 0; i < CLIENTS; i++) {
        if (run->clients[i] != NULL && run->clients[i]->render->room.cup.stage == CUP_OPEN) {
            request(run->clients[i], REQUEST_END_CUP);
        }
    }
    bool over = true;
    for (int i = 0; i < run->world->lobby->rooms.count; i++) {
        over &= room_at(run->world->lobby, i)->cup == NULL;
    }
    return over;
}

/* A third of the seeds may drain the server, and a third may restart it. */
static void try_seed(void **state, uint64_t seed) {
    const LobbyOptions options = {.points = 2, .seed = seed};
    Run run = {.random = {seed}, .may_drain = seed % 3 == 0};
    if (seed % 3 == 1) {
        restartable_open(&run.server, state, options);
    }
    run.world = run.server.world != NULL ? run.server.world : world_create(options);
    for (int event = 0; event < EVENTS; event++) {
        cause_event(&run);
        world_run(run.world, (1 + pick(&run, 50) * pick(&run, 100)) * MILLISECOND);
        check_all_books(&run);
    }
    const Lobby *lobby = run.world->lobby;
    set_answering(&run, false);
    world_run(run.world, SETTLING_US);
    if (lobby->draining) {
        ASSERT_WITHIN(run.world, 600 * SECOND, lobby_rooms(lobby) == 0);
    } else {
        for (int seconds = 0; !cups_are_over(&run); seconds++) {
            REQUIRE(&run, seconds < LONGEST_CUP_S);
            world_run(run.world, SECOND);
        }
        check_ways_out(&run, true);
        /* Each seat that waits for someone who is long gone is counted down first. */
        for (Side side = 0; side < SIDE_NONE; side++) {
            set_answering(&run, true);
            world_run(run.world, ANSWER_WITHIN_US + RESULT_IN_VIEW_US);
        }
        set_answering(&run, true);
        world_run(run.world, RESULT_IN_VIEW_US);
        check_ways_out(&run, false);
    }
    if (run.server.world != NULL) {
        restartable_close(&run.server);
        assert_int_equal(remove(run.server.path.path), 0);
    } else {
        world_destroy(run.world);
    }
}

TEST(every_room_comes_to_play_to_a_prompt_or_to_its_end) {
    const char *wanted = getenv("PONG_SEEDS");
    const uint64_t seeds = wanted != NULL ? strtoull(wanted, NULL, 10) : DEFAULT_SEEDS;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        try_seed(state, seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_room_comes_to_play_to_a_prompt_or_to_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
