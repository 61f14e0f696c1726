/* A match is told as a numbered series of legs: a flight each, or a stop in play. A leg is also the
 * verdict on the one before it: a return says that it was hit, a serve or the end that it was
 * missed. */
#pragma once

#include "shared/game/flight.h"
#include "shared/game/score.h"
#include "shared/protocol/timing.h"

typedef enum LegKind {
    /* These cut in: whatever a screen was showing is dropped unscored. */
    LEG_WAIT,  /* for a player's key, before a new match */
    LEG_ENDED, /* by a player whose opponent's link failed */
    LEG_COUNTDOWN,
    /* These follow a contact. */
    LEG_SERVE,
    LEG_RETURN,
    LEG_OVER,
} LegKind;

/* More than a screen can fall behind before it gives up and jumps ahead. */
enum { LEGS_KEPT = 4 };

typedef struct Leg {
    int64_t number;
    LegKind kind;
    Score score;
    Micros born_us; /* on the holder's clock; a message carries the leg's age here */
    int rally;      /* returns so far in this point */

    Flight flight;
    bool marked;  /* the flight has started on the screen of the seat that it flies to */
    Tick contact; /* when marked: its last tick, on that seat's clock */

    int longest_rally; /* both of the whole match, when it is over */
    Fixed top_speed;
} Leg;

static inline bool leg_cuts_in(const Leg *leg) {
    return leg->kind <= LEG_COUNTDOWN;
}

static inline bool leg_flies(const Leg *leg) {
    return leg->kind >= LEG_COUNTDOWN && leg->kind <= LEG_RETURN;
}

static inline bool leg_ends_match(const Leg *leg) {
    return leg->kind == LEG_OVER || leg->kind == LEG_ENDED;
}

static inline bool leg_flies_to(const Leg *leg, Side side) {
    return leg_flies(leg) && leg->flight.to == side;
}

/* From the leg's birth to the start of its flight. */
static inline Micros leg_pause_us(const Leg *leg) {
    return leg->kind == LEG_COUNTDOWN ? COUNTDOWN_US : leg->kind == LEG_SERVE ? SERVE_PAUSE_US : 0;
}

static inline Micros leg_flight_us(const Leg *leg) {
    return ticks_to_us(flight_ticks(&leg->flight));
}

/* When the contact would be judged if there were no delay at all. */
static inline Micros leg_due_us(const Leg *leg) {
    return leg->born_us + leg_pause_us(leg) + leg_flight_us(leg);
}
