#include "shared/os/os.h"

#include <time.h>

Micros os_now_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec / 1000;
}

void os_sleep_until(Micros when_us) {
    const struct timespec when = {.tv_sec = when_us / SECOND, .tv_nsec = when_us % SECOND * 1000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &when, NULL);
}
