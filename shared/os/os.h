/* What differs between operating systems. Paths and text are UTF-8 everywhere. */
#pragma once

#include "shared/game/court.h"

/* The system's monotonic clock. */
Micros os_now_us(void);
void os_sleep_until(Micros when_us);
