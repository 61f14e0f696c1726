/* A browser never holds the game inside a call, and runs its frames in a hidden tab too. */
#include "client/platform/background_pump.h"

bool background_pump_start(BackgroundPump *pump, PumpStep *step, void *context) {
    (void)pump, (void)step, (void)context;
    return true;
}

void background_pump_stop(BackgroundPump *pump) {
    (void)pump;
}

void background_pump_unlock(BackgroundPump *pump) {
    (void)pump;
}

void background_pump_lock(BackgroundPump *pump) {
    (void)pump;
}
