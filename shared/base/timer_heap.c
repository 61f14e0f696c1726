#include "shared/base/timer_heap.h"

static void put(TimerHeap *timers, int place, TimerEntry entry) {
    timers->entries[place] = entry;
    entry.timer->place = place;
}

/* Fills the hole at `place` with `entry`, wherever that belongs. */
static void settle(TimerHeap *timers, int place, TimerEntry entry) {
    const TimerEntry *entries = timers->entries;
    for (; place > 1 && entries[place / 2].when_us > entry.when_us; place /= 2) {
        put(timers, place, entries[place / 2]);
    }
    for (int child = 2 * place; child <= timers->count; place = child, child *= 2) {
        if (child < timers->count && entries[child + 1].when_us < entries[child].when_us) {
            child++;
        }
        if (entries[child].when_us >= entry.when_us) {
            break;
        }
        put(timers, place, entries[child]);
    }
    put(timers, place, entry);
}

void timer_heap_set(TimerHeap *timers, Timer *timer, Micros when_us) {
    const int place = timer->place > 0 ? timer->place : ++timers->count;
    settle(timers, place, (TimerEntry){when_us, timer});
}

void timer_heap_cancel(TimerHeap *timers, Timer *timer) {
    const int place = timer->place;
    if (place > 0) {
        timer->place = 0;
        const TimerEntry last = timers->entries[timers->count--];
        if (place <= timers->count) {
            settle(timers, place, last);
        }
    }
}
