#include "tests/tools/habit_trace.h"

#include <stdlib.h>

static void note(HabitTrace *trace, Habit habit, bool seen) {
    trace->chances[habit]++;
    trace->seen[habit] += seen;
}

void habit_trace_tick(HabitTrace *trace, Fixed ball_y, Fixed paddle_y) {
    trace->recent_y[trace->ticks++ % HABIT_LATE_TICKS] = paddle_y;
    note(trace, HABIT_SHADOWS_BALL, abs(ball_y - paddle_y) < PADDLE_REACH);
}

static void note_own_return(HabitTrace *trace, const Flight *flight, Fixed paddle_y) {
    const Fixed offset = flight->start_y - paddle_y;
    const Fixed shown = flight->start_y - trace->recent_y[trace->ticks % HABIT_LATE_TICKS];
    const Fixed third = PADDLE_REACH / 3;
    note(trace, HABIT_USES_TIP, abs(offset) > 2 * third);
    note(trace, HABIT_COMMITS_LATE,
         abs(shown) < PADDLE_REACH && abs(offset - shown) > third && (offset < 0) != (shown < 0));
    trace->own_hit_y = paddle_y;
}

/* Notes whether the paddle has gone to the side where that flight ends, if it ends well off centre.
 */
static void note_cover(HabitTrace *trace, Habit habit, const Flight *flight, Fixed paddle_y) {
    const Fixed end = flight_end(flight).y - COURT_HEIGHT / 2;
    const Fixed paddle = paddle_y - COURT_HEIGHT / 2;
    if (abs(end) > COURT_HEIGHT / 6 && abs(paddle) > PADDLE_REACH / 2) {
        note(trace, habit, (end < 0) == (paddle < 0));
    }
}

static void note_their_return(HabitTrace *trace, const Flight *flight, Fixed paddle_y) {
    Flight repeat = *flight;
    repeat.slope = trace->their_slope;
    note(trace, HABIT_STAYS_PUT, abs(paddle_y - trace->own_hit_y) < PADDLE_REACH);
    note(trace, HABIT_WAITS_HIGH, paddle_y < COURT_HEIGHT / 3);
    note(trace, HABIT_WAITS_CENTRED, abs(paddle_y - COURT_HEIGHT / 2) < PADDLE_REACH / 2);
    note_cover(trace, HABIT_EXPECTS_REPEAT, &repeat, paddle_y);
    note_cover(trace, HABIT_LEANS, flight, paddle_y);
    trace->their_slope = flight->slope;
}

void habit_trace_return(HabitTrace *trace, const Flight *flight, Fixed paddle_y) {
    (flight->to == SIDE_RIGHT ? note_own_return : note_their_return)(trace, flight, paddle_y);
}

void habit_trace_add(HabitTrace *sum, const HabitTrace *more) {
    for (Habit habit = 0; habit < HABIT_COUNT; habit++) {
        sum->seen[habit] += more->seen[habit];
        sum->chances[habit] += more->chances[habit];
    }
}

double habit_percent(const HabitTrace *trace, Habit habit) {
    return 100.0 * trace->seen[habit] / (double)max64(trace->chances[habit], 1);
}

const char *habit_description(Habit habit) {
    static const char *const DESCRIPTIONS[HABIT_COUNT] = {
        [HABIT_STAYS_PUT] = "Waits where it last hit the ball",
        [HABIT_SHADOWS_BALL] = "Is level with the ball, during a rally",
        [HABIT_WAITS_HIGH] = "Waits in the top third",
        [HABIT_USES_TIP] = "Returns from the outer sixths of its paddle",
        [HABIT_WAITS_CENTRED] = "Waits on the centre line",
        [HABIT_EXPECTS_REPEAT] = "When off centre, covers a repeat of your last shot",
        [HABIT_COMMITS_LATE] = "Changes edge in the last third of a second",
        [HABIT_LEANS] = "When off centre, covers the shot that you are about to play",
    };
    return DESCRIPTIONS[habit];
}
