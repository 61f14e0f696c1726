#include "shared/protocol/bits.h"

static uint64_t mask(int width) {
    return (UINT64_C(1) << width) - 1;
}

static int width_of(uint64_t value) {
    return value == 0 ? 0 : 64 - __builtin_clzll(value);
}

static bool take_byte(Bits *bits) {
    bits->failed |= bits->used == bits->size;
    bits->used += bits->failed ? 0 : 1;
    return !bits->failed;
}

/* Up to 32 bits, lowest first. */
static uint64_t transfer(Bits *bits, uint64_t value, int width) {
    if (bits->output != NULL) {
        bits->pending |= (value & mask(width)) << bits->pending_count;
        for (bits->pending_count += width; bits->pending_count >= 8; bits->pending_count -= 8) {
            if (take_byte(bits)) {
                bits->output[bits->used - 1] = (uint8_t)bits->pending;
            }
            bits->pending >>= 8;
        }
        return value;
    }
    for (; bits->pending_count < width; bits->pending_count += 8) {
        if (take_byte(bits)) {
            bits->pending |= (uint64_t)bits->input[bits->used - 1] << bits->pending_count;
        }
    }
    value = bits->pending & mask(width);
    bits->pending >>= width;
    bits->pending_count -= width;
    return value;
}

static int32_t checked(Bits *bits, int64_t value, int32_t low, int32_t high) {
    bits->failed |= value < low || value > high;
    return bits->failed ? low : (int32_t)value;
}

bool bits_flag(Bits *bits, bool value) {
    return transfer(bits, value, 1) != 0;
}

int32_t bits_range(Bits *bits, int64_t value, int32_t low, int32_t high) {
    const int width = width_of((uint64_t)((int64_t)high - low));
    return checked(bits, low + (int64_t)transfer(bits, (uint64_t)(value - low), width), low, high);
}

/* Reads up to and including the next one, and returns how many zeros came first, at most 32. */
static int read_zeros(Bits *bits) {
    int zeros = 0;
    while (bits->pending == 0) {
        zeros += bits->pending_count;
        bits->pending_count = 0;
        bits->failed |= zeros >= 32;
        if (!take_byte(bits)) {
            return 0;
        }
        bits->pending = bits->input[bits->used - 1];
        bits->pending_count = 8;
    }
    const int more = __builtin_ctzll(bits->pending);
    bits->pending >>= more + 1;
    bits->pending_count -= more + 1;
    return zeros + more < 32 ? zeros + more : 32;
}

/* Exponential Golomb: a zero for each bit of value + 1 after its first, a one, then those bits. */
int32_t bits_small(Bits *bits, int64_t value, int32_t high) {
    if (bits->output == NULL) {
        const int width = read_zeros(bits);
        return checked(bits, (int64_t)(mask(width) + transfer(bits, 0, width)), 0, high);
    }
    const int32_t written = checked(bits, value, 0, high);
    const uint64_t shifted = (uint64_t)written + 1;
    const int width = width_of(shifted) - 1;
    transfer(bits, UINT64_C(1) << width, width + 1);
    transfer(bits, shifted, width);
    return written;
}

int64_t bits_counter(Bits *bits, int64_t value, int width) {
    return (int64_t)transfer(bits, (uint64_t)value, width);
}

void bits_bytes(Bits *bits, void *bytes, size_t count) {
    for (uint8_t *byte = bytes; count > 0; byte++, count--) {
        *byte = (uint8_t)transfer(bits, *byte, 8);
    }
}

size_t bits_finish(Bits *bits) {
    if (bits->output != NULL) {
        transfer(bits, 0, 7);
    } else {
        bits->failed |= bits->used != bits->size || bits->pending != 0;
    }
    return bits->failed ? 0 : bits->used;
}

int64_t counter_widen(int64_t low_bits, int width, int64_t close_to) {
    const int64_t half = INT64_C(1) << (width - 1);
    return close_to - half + (int64_t)((uint64_t)(low_bits - close_to + half) & mask(width));
}
