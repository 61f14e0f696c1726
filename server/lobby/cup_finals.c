/* Each round of the finals begins with a break. If a finalist is absent after it, a countdown runs,
 * and they then give way to the best-placed player who is present. */
#include "server/lobby/cup.h"

static const Micros BREAK_US = 10 * SECOND;
static const Micros FINALIST_WAIT_US = 20 * SECOND;

enum { SEMI_FINALISTS = 4, FINALISTS = 2 };

static CupRound round_of(CupStage stage) {
    return stage == CUP_SEMI_FINALS ? ROUND_SEMI_FINAL : ROUND_FINAL;
}

void cup_begin_break(Room *room, Micros now) {
    cup_set_clock(room, CUP_CLOCK_BREAK, BREAK_US, now);
}

bool cup_call_finalists(Room *room, CupStage stage, Micros now) {
    Cup *cup = room->cup;
    Entrant *best[SEMI_FINALISTS];
    int count = 0;
    int played = 0;
    for (int place = 0; place < cup->count; place++) {
        Entrant *entrant = cup->ranked[place];
        if (!cup_row_has_played(&entrant->row)) {
            continue;
        }
        played++;
        if (entrant->row.status == ENTRANT_OUT && entrant->row.round == ROUND_FINAL) {
            entrant->row.round = ROUND_SEMI_FINAL;
        } else if (entrant->row.status != ENTRANT_OUT && count < SEMI_FINALISTS) {
            best[count++] = entrant;
        }
    }
    if (stage == CUP_FINAL || played < CUP_SEMI_FINALS_FROM || count < SEMI_FINALISTS) {
        stage = CUP_FINAL;
        count = (int)min64(count, FINALISTS);
    }
    for (int i = 0; i < count; i++) {
        best[i]->row.round = (uint8_t)round_of(stage);
    }
    for (int i = 0; i < count / 2; i++) {
        cup_pair(best[i], best[count - 1 - i]);
    }
    cup->stage = stage;
    cup_begin_break(room, now);
    return count >= FINALISTS;
}

static bool is_missing(const Entrant *entrant) {
    return entrant->row.opponent != 0 &&
           (entrant->row.status == ENTRANT_AWAY || entrant->row.status == ENTRANT_OUT);
}

/* NULL if nobody is there. */
static Entrant *find_reserve(const Cup *cup) {
    for (int place = 0; place < cup->count; place++) {
        Entrant *entrant = cup->ranked[place];
        if (entrant->row.round < round_of(cup->stage) && entrant->row.status == ENTRANT_FREE &&
            cup_row_has_played(&entrant->row)) {
            return entrant;
        }
    }
    return NULL;
}

/* With nobody to take their place, their opponent goes through. */
static void give_way(Room *room, Entrant *absent, Micros now) {
    Cup *cup = room->cup;
    Entrant *opponent = cup_opponent(cup, absent);
    Entrant *reserve = find_reserve(cup);
    cup_unpair(cup, absent);
    if (reserve != NULL) {
        reserve->row.round = absent->row.round;
        absent->row.round = ROUND_HEATS;
        cup_pair(reserve, opponent);
    } else {
        opponent->row.round = (uint8_t)(round_of(cup->stage) + 1);
    }
    member_note_missed(absent->member, MISSED_FINALS, now);
    room->revision++;
}

bool cup_finals_apply_rules(Room *room, NextDeadline *deadline) {
    Cup *cup = room->cup;
    const Micros now = deadline->now;
    Entrant *missing = NULL; /* the lowest placed, so that the better of two absentees stays */
    bool awaited = false;
    for (int place = 0; place < cup->count; place++) {
        Entrant *entrant = cup->ranked[place];
        if (is_missing(entrant) && entrant->row.status == ENTRANT_OUT) {
            give_way(room, entrant, now);
            return true;
        }
        if (is_missing(entrant)) {
            missing = entrant;
            awaited |= member_is_restored(entrant->member);
        }
    }
    if (cup->clock == CUP_CLOCK_BREAK && !deadline_reached(deadline, cup->ends_us)) {
        return false;
    }
    /* Someone who has yet to come back from a restart has their minute before the countdown. */
    const CupClock clock = missing != NULL && !awaited ? CUP_CLOCK_FINALIST : CUP_CLOCK_NONE;
    if (cup->clock != clock) {
        cup_set_clock(room, clock, FINALIST_WAIT_US, now);
    }
    if (clock == CUP_CLOCK_NONE || !deadline_reached(deadline, cup->ends_us)) {
        return false;
    }
    give_way(room, missing, now);
    return true;
}
