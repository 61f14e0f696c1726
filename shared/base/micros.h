/* The unit of time. A time is on whichever monotonic clock the caller passes in. */
#pragma once

#include <stdint.h>

/* A time or a duration, in microseconds. */
typedef int64_t Micros;

#define MILLISECOND INT64_C(1000)
#define SECOND INT64_C(1000000)
#define DAY (86400 * SECOND)
#define NEVER INT64_MAX
