/* The computer's states. One is executed whenever the ball is seen to turn, and otherwise at each
 * glance, about a dozen times a second; in between, the hand carries on with its stroke. */
#pragma once

#include "server/ai/ai.h"

typedef struct State {
    Stance name;
    void (*enter)(Ai *ai);
    Stance (*execute)(Ai *ai); /* gives the state to be in next */
    void (*exit)(Ai *ai);
} State;

extern const State RECOVERING, READING, DEFENDING, ATTACKING;

/* The forecast, with its ticks counted from now: it knows how old its view is. */
static inline Forecast state_forecast(const Ai *ai) {
    Forecast forecast =
        tracker_forecast(&ai->tracker, ai->plan.blind ? ai->traits.quirks.blind_misjudgement
                                                      : ai->traits.misjudgement);
    forecast.ticks -= (float)ai->delay;
    return forecast;
}

/* Brings the next glance forward, if it would come later than that. */
static inline void state_think_within(Ai *ai, float ticks) {
    ai->next_thought = min64(ai->next_thought, ai->clock + max64((Tick)ticks, 1));
}

/* Steers to take the ball `offset` below the paddle's centre, arriving in `ticks`. It lets an error
 * under `tolerance` stand. */
void state_home(Ai *ai, Forecast ball, float offset, float ticks, float tolerance);

/* For a rival with a horizon: follows the ball's height while the contact, `contact_ticks` from
 * now, lies beyond it. False if it does not. */
bool state_follow_ball(Ai *ai, float contact_ticks);

/* True when the ball that it was homing on has come, or is no longer coming. */
bool state_ball_has_come(Ai *ai, Forecast ball);
