/* Judges one screen from the frames that it would draw: positions, times and phases, as a trace has
 * them, set against the server's verdicts. It asks the session nothing. */
#pragma once

#include "tests/sim/world.h"

typedef enum Fault {
    FAULT_OVERRULED,      /* a contact was drawn one way and scored the other */
    FAULT_BALL_JUMPED,    /* or outran its true speed */
    FAULT_BALL_TURNED,    /* away from any wall or paddle */
    FAULT_LOCAL_PADDLE,   /* did not do in this very frame what the hand asked, or did more */
    FAULT_INCOMING_SPEED, /* over 1% from true */
    FAULT_REMOTE_SPEED,   /* over 1.5 times the limit */
    FAULT_REMOTE_CONTACT, /* over 1 unit from where it was judged */
    FAULT_STAND_IN,
    FAULT_COUNT
} Fault;

typedef struct Frame {
    double s, x, y, speed, paddle_y[2];
    Phase phase;
} Frame;

typedef struct DrawnContact {
    Side side;
    bool hit;
    double paddle_y;
    double flown_s; /* since the contact before, or 0 after a serve */
} DrawnContact;

enum { JUDGE_QUEUE = 16 };

typedef struct Judge {
    int64_t faults[FAULT_COUNT];
    int64_t contacts;
    int64_t points_won, points_lost;
    int64_t outgoing_flights;
    double lateness_s;                       /* summed over those */
    int64_t outgoing_frames, waiting_frames; /* the latter with the ball all but still */

    Frame last;
    Side heading;
    double slope, contact_s;
    bool standing_in, synchronised;
    DrawnContact drawn[JUDGE_QUEUE];
    Verdict verdicts[JUDGE_QUEUE];
    int64_t drawn_count, verdict_count;
} Judge;

extern const char *const FAULT_NAMES[FAULT_COUNT];

/* Sets the player's hooks, so that the judge (at first all zero) sees all that it draws. It starts
 * to compare contacts at the next countdown. */
PlayerOptions judged(PlayerOptions options, Judge *judge);

void judge_frame(Judge *judge, const RenderState *render, Steering steering);
int64_t judge_faults(const Judge *judge);
