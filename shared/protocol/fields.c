#include "shared/protocol/fields.h"

#include <string.h>

void byte_field(Bits *bits, uint8_t *value, int high) {
    *value = (uint8_t)bits_range(bits, *value, 0, high);
}

uint32_t id_field(Bits *bits, uint32_t id) {
    return (uint32_t)bits_small(bits, id, INT32_MAX);
}

void name_fields(Bits *bits, Name *name) {
    const int length = bits_range(bits, (int64_t)strlen(name->text), 0, NAME_SIZE - 1);
    bits_bytes(bits, name->text, (size_t)length);
    if (bits->output == NULL) {
        *name = name_clean(name->text);
    }
}

void rules_fields(Bits *bits, Rules *rules) {
    byte_field(bits, &rules->points, POINTS_LIMIT);
    byte_field(bits, &rules->best_of, BEST_OF_LIMIT);
    byte_field(bits, &rules->speed, BALL_SPEED_COUNT - 1);
    for (Side side = 0; side < SIDE_NONE; side++) {
        byte_field(bits, &rules->paddles[side], PADDLE_SIZE_COUNT - 1);
    }
    bits->failed |= !rules_valid(*rules);
}
