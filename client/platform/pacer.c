#include "client/platform/pacer.h"

/* The share of the distance to the display's own beat that each frame makes up. */
enum { FOLLOW_DIVISOR = 8 };

/* SDL gives the refresh rate in whole hertz. With vsync the period errs on the short side, so that
 * the sleep never misses a refresh, and following the display makes up the rest. */
static Micros period_us(const Pacer *pacer) {
    return SECOND / (pacer->hz + pacer->vsync);
}

Micros pacer_due_us(const Pacer *pacer) {
    return pacer->frame_us + period_us(pacer);
}

Micros pacer_next(Pacer *pacer, Micros now) {
    const Micros elapsed_us = now - pacer->frame_us;
    const Micros spare_us = elapsed_us % period_us(pacer);
    pacer->frame_us += elapsed_us - spare_us + (pacer->vsync ? spare_us / FOLLOW_DIVISOR : 0);
    return pacer->frame_us;
}
