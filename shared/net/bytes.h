/* Big-endian numbers of 1 to 8 bytes. */
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline void bytes_put(uint8_t *bytes, size_t size, uint64_t value) {
    for (size_t i = size; i-- > 0; value >>= 8) {
        bytes[i] = (uint8_t)value;
    }
}

static inline uint64_t bytes_get(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}
