/* A match is told as a numbered series of events: a flight each, or a stop in play. An event is
 * also the verdict on the one before it: a return says that it was hit, a serve or the end that it
 * was missed. */
#pragma once

#include "shared/game/flight.h"
#include "shared/game/score.h"
#include "shared/protocol/timing.h"

typedef enum MatchEventKind {
    /* These cut in: whatever a screen was showing is dropped unscored. */
    EVENT_WAIT,  /* for a player's key, before a new match */
    EVENT_ENDED, /* by a player whose opponent's link failed */
    EVENT_COUNTDOWN,
    /* These follow a contact. */
    EVENT_SERVE,
    EVENT_RETURN,
    EVENT_OVER,
} MatchEventKind;

/* A client that is this many events behind jumps to the newest. */
enum { EVENTS_KEPT = 4 };

typedef struct MatchEvent {
    int64_t number;
    MatchEventKind kind;
    Score score;
    Micros born_us; /* when it began, in local time; in a message, its age */
    int rally;      /* returns so far in this point */

    Flight flight;
    bool marked;  /* the flight has started on the screen of the seat that it flies to */
    Tick contact; /* when marked: its last tick, on that seat's clock */

    int longest_rally; /* both of the whole match, when it is over */
    Fixed top_speed;
} MatchEvent;

static inline bool event_interrupts(const MatchEvent *event) {
    return event->kind <= EVENT_COUNTDOWN;
}

static inline bool event_has_flight(const MatchEvent *event) {
    return event->kind >= EVENT_COUNTDOWN && event->kind <= EVENT_RETURN;
}

static inline bool event_ends_match(const MatchEvent *event) {
    return event->kind == EVENT_OVER || event->kind == EVENT_ENDED;
}

static inline bool event_flies_to(const MatchEvent *event, Side side) {
    return event_has_flight(event) && event->flight.to == side;
}

/* Judges the contact that ends `event`, and gives the event that follows. The referee and the
 * player's own screen both call this, which is why they agree. After a miss, the caller chooses the
 * serve's flight. */
static inline MatchEvent event_after_contact(const MatchEvent *event, Paddle paddle) {
    MatchEvent next = {.number = event->number + 1, .score = event->score};
    if (flight_return(&event->flight, paddle, &next.flight)) {
        next.kind = EVENT_RETURN;
        next.rally = event->rally + 1;
    } else {
        next.score = score_after_point(event->score, side_other(event->flight.to));
        next.kind = score_winner(next.score) == SIDE_NONE ? EVENT_SERVE : EVENT_OVER;
    }
    return next;
}

/* From the event's beginning to the start of its flight. */
static inline Micros event_pause_us(const MatchEvent *event) {
    return event->kind == EVENT_COUNTDOWN ? COUNTDOWN_US
           : event->kind == EVENT_SERVE   ? SERVE_PAUSE_US
                                          : 0;
}

static inline Micros event_flight_us(const MatchEvent *event) {
    return ticks_to_us(flight_ticks(&event->flight));
}

/* When the contact would be judged if there were no delay at all. */
static inline Micros event_due_us(const MatchEvent *event) {
    return event->born_us + event_pause_us(event) + event_flight_us(event);
}

/* Any more lead, and the computer's stroke would be played back much faster than it was made. */
static inline Micros computer_lead_limit_us(const MatchEvent *event) {
    return 200 * MILLISECOND + event_flight_us(event) / 4;
}

/* How far the computer's clock runs ahead of its opponent's contacts, which take `round_trip_us` to
 * be answered. The margin covers the frames, and the playback of the computer's last ticks. */
static inline Micros computer_lead_us(Micros round_trip_us, const MatchEvent *event) {
    return min64(round_trip_us + 110 * MILLISECOND, computer_lead_limit_us(event));
}
