/* Judges one screen by comparing the frames that it would draw (positions, times and phases, as in
 * a trace) with the server's flights and verdicts. It reads none of the session's state. */
#pragma once

#include "tests/sim/world.h"

typedef enum Fault {
    FAULT_OVERRULED,      /* a contact was drawn one way and scored the other */
    FAULT_BALL_JUMPED,    /* or outran its true speed */
    FAULT_BALL_TURNED,    /* away from any wall or paddle */
    FAULT_LOCAL_PADDLE,   /* did not follow this frame's input exactly */
    FAULT_INCOMING_SPEED, /* over 1% from the speed of the server's flight */
    FAULT_REMOTE_SPEED,   /* over 1.5 times the limit */
    FAULT_REMOTE_CONTACT, /* over 1 unit from where it was judged */
    FAULT_STAND_IN,
    FAULT_COUNT
} Fault;

typedef struct Frame {
    double s, x, y, speed, paddle_y[2];
    Phase phase;
} Frame;

/* How the ball moved between two contacts. */
typedef struct DrawnFlight {
    double slowest,
        fastest; /* in units a second, away from walls and paddles; 0 if never measured */
    double waiting_s, longest_wait_s; /* a wait is a run of frames under a tenth of true speed */
    int frames, waiting_frames;
} DrawnFlight;

typedef struct DrawnContact {
    Side side;
    bool hit;
    double paddle_y;
    double flown_s; /* since the contact before, or 0 after a serve */
    DrawnFlight flight;
} DrawnContact;

enum { JUDGE_QUEUE = 16, LATENESS_LIMIT_MS = 4000 };

typedef struct Judge {
    int64_t faults[FAULT_COUNT];
    int64_t contacts;
    int64_t points_won, points_lost;
    int64_t outgoing_flights;            /* returns; a serve is not slowed */
    double lateness_s, lateness_squares; /* summed over those */
    int32_t flights_by_lateness_ms[LATENESS_LIMIT_MS + 1];
    int64_t outgoing_contacts, waits; /* serves too; and those with a wait of 30 ms or more */
    double longest_wait_s;
    int64_t outgoing_frames, waiting_frames;

    Steering right_steering; /* the caller sets this for two players at one machine */
    Frame last;
    DrawnFlight flight;
    double slope, contact_s;
    Side heading;
    Rules rules;
    bool own_both, standing_in, synchronised;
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

/* How much longer than true the outgoing ball took. */
double judge_mean_lateness_ms(const Judge *judge);
double judge_lateness_error_ms(const Judge *judge); /* the mean's standard error */
double judge_p99_lateness_ms(const Judge *judge);
/* The share of outgoing flights in which the ball waited. */
double judge_waiting_share(const Judge *judge);
