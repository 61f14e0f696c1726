/* A busy little server in virtual time: visitors join, watch, pause, leave, crash, lose their links
 * and come back, while every second the rooms, seats and screens are checked. */
#pragma once

#include "tests/sim/world.h"

enum { CHURN_VISITORS = 14 };

typedef struct Visitor {
    Player *player; /* NULL when there is none */
    Micros next_act_us;
    Micros busy_until_us; /* paused, away or ignoring prompts */
    /* These three also advance while it has a reason to wait, such as a cut link. */
    Micros saw_play_us;    /* when its screen last showed a contact */
    Micros had_paddle_us;  /* when it last had no stand-in */
    Micros not_seeking_us; /* when it last was not looking for an opponent */
    Admission left_behind; /* by a crash, for the next program to offer */
    bool crashed;
} Visitor;

typedef struct Churn {
    World *world;
    Random random;
    Visitor visitors[CHURN_VISITORS];
    int64_t pauses, spectator_seconds;
    const char *fault; /* the first one found, at which the run stops; or NULL */
    /* If set, it breaks something on purpose before each second. */
    void (*sabotage)(struct Churn *churn);
    void *context;
} Churn;

/* The churn must stay where it is until the caller destroys its world. */
void churn_start(Churn *churn, uint64_t seed);
void churn_run(Churn *churn, Micros for_us);
/* Kills every visitor, and checks that the server then frees everything. */
void churn_drain(Churn *churn);
