/* Modified clients against an honest one. None may gain more than docs/security.md admits, or cost
 * the honest player their seat, their time to react, or one verdict. */
#include "server/lobby/state.h"
#include "tests/sim/judge.h"
#include "tests/sim/scenes.h"

#include <stdlib.h>

static bool marks_at_once(Player *player, Message *message) {
    (void)player;
    Input *input = &message->input;
    input->has_mark = true;
    input->mark = input->moves.from - 1000;
    input->mark_event = player->world->lobby->links[player->link].member->court->match.event_number;
    return true;
}

static bool marks_late(Player *player, Message *message) {
    (void)player;
    message->input.mark += 100;
    return true;
}

static bool marks_for_next_week(Player *player, Message *message) {
    (void)player;
    message->input.mark += 30000;
    return true;
}

static bool never_marks(Player *player, Message *message) {
    (void)player;
    message->input.has_mark = false;
    return true;
}

static bool withholds(Player *player, Message *message) {
    message->input.moves.count *= player->world->now / SECOND % 7 < 4;
    return true;
}

static bool sends_in_lumps(Player *player, Message *message) {
    (void)message;
    return player->world->now % (1200 * MILLISECOND) < 300 * MILLISECOND;
}

static bool rewrites_its_past(Player *player, Message *message) {
    Moves *moves = &message->input.moves;
    for (int i = 0; i < moves->count; i++) {
        moves->each[i] = (Move)((i + player->world->now / 1000) % 2 ? MOVE_LIMIT : -MOVE_LIMIT);
    }
    return true;
}

/* Acknowledging late makes its round trip look long, so the honest ball is paced slowly. */
static bool fakes_a_slow_link(Player *player, Message *message) {
    (void)player;
    message->input.ack -= 12;
    message->input.ack_delay_ms = 0;
    return true;
}

static bool fakes_a_slow_link_and_hurries(Player *player, Message *message) {
    return fakes_a_slow_link(player, message) && marks_at_once(player, message);
}

static bool fakes_a_fast_link(Player *player, Message *message) {
    (void)player;
    message->input.ack_delay_ms = AGE_LIMIT_MS;
    return true;
}

static bool claims_everything(Player *player, Message *message) {
    (void)player;
    message->input.paused = message->input.starved = true;
    message->input.request.kind = REQUEST_END_MATCH;
    return true;
}

typedef struct Cheat {
    const char *name;
    bool (*tamper)(Player *player, Message *message);
    double drift_ppm;
} Cheat;

static const Cheat CHEATS[] = {
    {"runs twice as fast", NULL, 1e6},
    {"runs 5% fast", NULL, 5e4},
    {"runs at half speed", NULL, -5e5},
    {"runs 5% slow", NULL, -5e4},
    {"marks at once", marks_at_once, 0},
    {"marks at once and runs fast", marks_at_once, 1e6},
    {"marks late", marks_late, 0},
    {"marks for next week", marks_for_next_week, 0},
    {"never marks", never_marks, 0},
    {"withholds", withholds, 0},
    {"sends in lumps", sends_in_lumps, 0},
    {"rewrites its past", rewrites_its_past, 0},
    {"fakes a slow link", fakes_a_slow_link, 0},
    {"fakes a slow link and runs slow", fakes_a_slow_link, -5e5},
    {"fakes a slow link and hurries", fakes_a_slow_link_and_hurries, 0},
    {"fakes a fast link", fakes_a_fast_link, 0},
    {"claims everything", claims_everything, 0},
};

/* Watches the referee's side of the cheat's seat. */
typedef struct Audit {
    const Cheat *cheat;
    MatchEvent event;
    Tick first_tick;
    Micros began_us;
    uint8_t epoch;
    int contacts;
} Audit;

#define AUDIT(condition)                                                                           \
    if (!(condition)) {                                                                            \
        fail_msg("%s: %s", audit->cheat->name, #condition);                                        \
    }

static void audit_seat(Audit *audit, const Match *match, Micros now) {
    const Seat *seat = &match->seats[SIDE_RIGHT];
    const MatchEvent *event = match_last_event(match);
    if (seat->epoch != audit->epoch || audit->began_us == 0) {
        *audit = (Audit){audit->cheat,   *event,
                         seat->path.end, seat->clock.read_us - seat->clock.credit_us,
                         seat->epoch,    audit->contacts};
    }
    if (seat->occupant == OCCUPANT_PLAYER) {
        const Micros real_us = now - audit->began_us;
        AUDIT(seat->path.end - audit->first_tick <= us_to_ticks(real_us + real_us / 1000) + 3);
        AUDIT(!event_flies_to(event, SIDE_RIGHT) ||
              now <= event_due_us(event) + 1600 * MILLISECOND);
        if (event->number != audit->event.number && event_flies_to(&audit->event, SIDE_RIGHT)) {
            AUDIT(event->born_us >= event_due_us(&audit->event) - EARLY_CONTACT_US);
        }
    }
    for (Tick tick = seat->path.end - 8; tick <= seat->path.end; tick++) {
        AUDIT(abs(path_y(&seat->path, tick) - path_y(&seat->path, tick - 1)) <=
              MOVE_LIMIT * PADDLE_STEP);
    }
    AUDIT(match->seats[SIDE_LEFT].occupant == OCCUPANT_PLAYER && !match->frozen);
    audit->contacts += event->number != audit->event.number;
    audit->event = *event;
}

static bool cheat_on_inputs(Player *player, Message *message) {
    const Audit *audit = player->options.context;
    const bool cheating = message->kind == MESSAGE_INPUT && audit->began_us != 0 &&
                          player->world->lobby->links[player->link].member != NULL;
    return !cheating || audit->cheat->tamper == NULL || audit->cheat->tamper(player, message);
}

static void play_against(const Cheat *cheat, const char *link) {
    Judge judge = {0};
    Audit state = {.cheat = cheat};
    Audit *audit = &state;
    const Duel duel = duel_start((LobbyOptions){.seed = 7, .points = 5},
                                 judged((PlayerOptions){.link = link, .skill = BOT_GOOD}, &judge),
                                 (PlayerOptions){.skill = BOT_ACE,
                                                 .drift_ppm = cheat->drift_ppm,
                                                 .context = audit,
                                                 .tamper = cheat_on_inputs});
    const Match *match = &duel.world->lobby->links[duel.host->link].member->court->match;
    for (int step = 0; step < 15000; step++) {
        world_run(duel.world, 10 * MILLISECOND);
        audit_seat(audit, match, duel.world->now);
    }
    AUDIT(audit->contacts > 25);
    AUDIT(judge.contacts > 25);
    for (Fault fault = 0; fault < FAULT_STAND_IN; fault++) {
        if (judge.faults[fault] > 0) {
            fail_msg("%s, on %s: %s", cheat->name, link, FAULT_NAMES[fault]);
        }
    }
    world_destroy(duel.world);
}

TEST(no_cheat_gains_more_than_is_admitted_or_harms_the_honest_player) {
    for (size_t i = 0; i < sizeof CHEATS / sizeof *CHEATS; i++) {
        play_against(&CHEATS[i], "city");
        play_against(&CHEATS[i], "awful");
    }
}

static void babble(Player *player, const RenderState *render) {
    (void)render;
    Random *random = player->options.context;
    uint64_t words[2 * MESSAGE_MAX_BYTES / 8];
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        words[i] = random_next(random);
    }
    const int size =
        random_between(random, 2, random_between(random, 0, 9) == 0 ? sizeof words : 16);
    if (player->link >= 0) {
        lobby_receive(player->world->lobby, player->link, (const uint8_t *)words, (size_t)size,
                      player->world->now);
    }
}

TEST(random_and_oversized_messages_leave_the_other_player_untouched) {
    Judge judge = {0};
    Random random = {1};
    const Duel duel =
        duel_start((LobbyOptions){0}, judged((PlayerOptions){0}, &judge), (PlayerOptions){0});
    duel.guest->options.context = &random;
    duel.guest->options.on_frame = babble;
    world_run(duel.world, 120 * SECOND);
    assert_true(duel.world->events[LOBBY_BAD_MESSAGE] > 5000);
    assert_true(judge.contacts > 50);
    assert_int_equal(judge_faults(&judge), judge.faults[FAULT_STAND_IN]);
    world_destroy(duel.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_cheat_gains_more_than_is_admitted_or_harms_the_honest_player),
        cmocka_unit_test(random_and_oversized_messages_leave_the_other_player_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
