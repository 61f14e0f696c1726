/* Measures a paddle's style from a trace of positions alone: where the ball and the paddle were on
 * each tick of a rally. The paddle is the left one. */
#pragma once

#include "shared/game/flight.h"

/* In the order of the rivals who have them most. */
typedef enum Habit {
    HABIT_STAYS_PUT,
    HABIT_SHADOWS_BALL,
    HABIT_WAITS_HIGH,
    HABIT_USES_TIP,
    HABIT_WAITS_CENTRED,
    HABIT_EXPECTS_REPEAT,
    HABIT_COMMITS_LATE,
    HABIT_LEANS,
    HABIT_COUNT
} Habit;

enum { HABIT_LATE_TICKS = 40 };

/* Starts as all zero. */
typedef struct HabitTrace {
    int seen[HABIT_COUNT], chances[HABIT_COUNT];
    Fixed recent_y[HABIT_LATE_TICKS];
    Tick ticks;
    Fixed own_hit_y;
    int32_t their_slope;
} HabitTrace;

void habit_trace_tick(HabitTrace *trace, Fixed ball_y, Fixed paddle_y);
/* Either side has just hit the ball into `flight`. */
void habit_trace_return(HabitTrace *trace, const Flight *flight, Fixed paddle_y);
void habit_trace_add(HabitTrace *sum, const HabitTrace *more);
double habit_percent(const HabitTrace *trace, Habit habit);
const char *habit_description(Habit habit);
