/* A busy little server in virtual time: visitors join, watch, pause, leave, crash, lose their links
 * and come back, while every second the rooms, seats and screens are checked. */
#pragma once

#include "tests/sim/world.h"

enum { CHURN_VISITORS = 14 };

typedef struct Visitor {
    Player *player; /* NULL when there is none */
    Micros next_act_us;
    Micros busy_until_us;  /* paused, away or ignoring prompts */
    Micros stirred_us;     /* its screen last showed a contact, or had a reason not to */
    Micros in_charge_us;   /* likewise, it last had its own paddle */
    Micros content_us;     /* likewise, it was last not looking for an opponent */
    Admission left_behind; /* by a crash, for the next program to offer */
    bool crashed;
} Visitor;

typedef struct Churn {
    World *world;
    Random random;
    Visitor visitors[CHURN_VISITORS];
    int64_t pauses, spectator_seconds;
    const char *fault; /* the first, or NULL; the world's time then stands at it */
} Churn;

/* The churn must stay where it is until the caller destroys its world. */
void churn_start(Churn *churn, uint64_t seed);
void churn_run(Churn *churn, Micros for_us);
/* Every visitor vanishes without a word, after which the server must come to hold nothing. */
void churn_drain(Churn *churn);
