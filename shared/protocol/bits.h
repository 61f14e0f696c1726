/* A bit stream that reads or writes, so that one function can describe a message for both. Each
 * call takes the value to write, and returns that value or the one read. Errors stick, and are
 * checked once, by bits_finish; a value that is returned is always within its range. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Bits {
    const uint8_t *input; /* one of these two is set */
    uint8_t *output;
    size_t size, used;
    uint64_t pending;
    int pending_count;
    bool failed;
} Bits;

bool bits_flag(Bits *bits, bool value);
int32_t bits_range(Bits *bits, int64_t value, int32_t low, int32_t high);
/* From 0 to `high`, where small values are the common ones: 0 takes one bit, 1 and 2 take three. */
int32_t bits_small(Bits *bits, int64_t value, int32_t high);
/* Only the low bits of a counter travel. The reader gets those, and calls counter_widen. */
int64_t bits_counter(Bits *bits, int64_t value, int width);
void bits_bytes(Bits *bits, void *bytes, size_t count);

/* The size in bytes, or 0 after any error. Bytes that were left unread are an error. */
size_t bits_finish(Bits *bits);

/* The value nearest to `close_to` that has these low bits. */
int64_t counter_widen(int64_t low_bits, int width, int64_t close_to);
