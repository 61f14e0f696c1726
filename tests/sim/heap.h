/* The process's heap during a churn, as glibc counts it. It sees nothing under AddressSanitizer. */
#pragma once

#include "tests/sim/churn.h"

/* The allocator counts the freed blocks in its own cache as in use. */
enum { HEAP_SLACK_KB = 64 };

typedef struct HeapUse {
    int64_t mean_kb, peak_kb;
} HeapUse;

int64_t heap_kb(void);
/* Runs the churn, and reads how far the heap is above `empty_kb` after each minute. */
HeapUse heap_during(Churn *churn, int64_t minutes, int64_t empty_kb);
