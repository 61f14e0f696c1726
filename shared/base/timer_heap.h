/* Timers, such as each room's next deadline, in a binary heap, so that only what is due costs
 * anything. */
#pragma once

#include "shared/base/micros.h"
#include "shared/base/minmax.h"

#include <stdbool.h>

/* An intrusive timer, embedded in its owner. A zeroed one is not scheduled. */
typedef struct Timer {
    int place;
} Timer;

typedef struct TimerEntry {
    Micros when_us;
    Timer *timer;
} TimerEntry;

typedef struct TimerHeap {
    TimerEntry *entries; /* counted from 1; the owner provides room for all */
    int count;
} TimerHeap;

/* Adds the timer, or moves it. */
void timer_heap_set(TimerHeap *timers, Timer *timer, Micros when_us);
void timer_heap_cancel(TimerHeap *timers, Timer *timer);

static inline TimerEntry timer_heap_first(const TimerHeap *timers) {
    return timers->count > 0 ? timers->entries[1] : (TimerEntry){.when_us = NEVER};
}

/* Tests a series of deadlines, and keeps the earliest that is still to come. */
typedef struct NextDeadline {
    Micros now, next;
} NextDeadline;

static inline bool deadline_reached(NextDeadline *deadline, Micros when_us) {
    if (when_us > deadline->now) {
        deadline->next = min64(deadline->next, when_us);
    }
    return when_us <= deadline->now;
}
