#include "server/match/seat_clock.h"

enum { DRIFT_DIVISOR = 1000, LEAD_TICKS = 2 };

/* More than an honest client can have unacknowledged. A slow clock can save up no more than this.
 */
static const Micros CREDIT_LIMIT_US = 3 * SECOND;

static void read_clock(SeatClock *clock, Micros now) {
    const Micros passed = now - clock->read_us;
    clock->read_us = now;
    clock->credit_us = min64(clock->credit_us + passed + passed / DRIFT_DIVISOR, CREDIT_LIMIT_US);
    clock->lag_us += passed - passed / DRIFT_DIVISOR;
}

Tick seat_clock_accept(SeatClock *clock, Tick stepped, Tick offered, Micros now) {
    read_clock(clock, now);
    const Tick allowed = us_to_ticks(clock->credit_us + ticks_to_us(LEAD_TICKS));
    const Tick taken = max64(0, min64(offered, allowed));
    const Micros used = ticks_to_us(stepped + taken) - ticks_to_us(stepped);
    clock->credit_us -= used;
    clock->lag_us = max64(0, clock->lag_us - used);
    return taken;
}

void seat_clock_excuse(SeatClock *clock, Micros now) {
    read_clock(clock, now);
    clock->lag_us = 0;
}
