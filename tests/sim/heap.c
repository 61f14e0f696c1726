#include "tests/sim/heap.h"

#include <malloc.h>

int64_t heap_kb(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd) / 1000;
}

HeapUse heap_during(Churn *churn, int64_t minutes, int64_t empty_kb) {
    int64_t peak_kb = 0;
    int64_t sum_kb = 0;
    for (int64_t minute = 0; minute < minutes; minute++) {
        churn_run(churn, 60 * SECOND);
        const int64_t now_kb = heap_kb() - empty_kb;
        peak_kb = max64(peak_kb, now_kb);
        sum_kb += now_kb;
    }
    return (HeapUse){sum_kb / minutes, peak_kb};
}
