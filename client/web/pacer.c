/* The browser paces the page, and page.c writes each frame's time into the pacer. */
#include "client/platform/pacer.h"

Micros pacer_due_us(const Pacer *pacer) {
    return pacer->frame_us;
}

Micros pacer_next(Pacer *pacer, Micros now) {
    (void)now;
    return pacer->frame_us;
}
