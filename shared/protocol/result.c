#include "shared/protocol/result.h"

#include "shared/protocol/fields.h"

void player_result_fields(Bits *bits, PlayerResult *told) {
    MatchResult *result = &told->result;
    told->own = (Side)bits_range(bits, told->own, 0, SIDE_NONE);
    told->missed = bits_flag(bits, told->missed);
    bits_bytes(bits, &result->id, sizeof result->id);
    for (Side side = 0; side < SIDE_NONE; side++) {
        bits_bytes(bits, &result->people[side], sizeof result->people[side]);
        name_fields(bits, &result->names[side]);
        result->bots[side] = bits_flag(bits, result->bots[side]);
        result->points[side] = bits_small(bits, result->points[side], COUNT_LIMIT);
        result->computer_played[side] = bits_flag(bits, result->computer_played[side]);
    }
    result->winner = (Side)bits_range(bits, result->winner, SIDE_LEFT, SIDE_RIGHT);
    result->forfeit = bits_flag(bits, result->forfeit);
    result->series_over = bits_flag(bits, result->series_over);
    result->even_paddles = bits_flag(bits, result->even_paddles);
    result->level = (Level)bits_range(bits, result->level, 0, LEVEL_LAST_RIVAL);
    result->computer_rating = bits_range(bits, result->computer_rating, 0, RATING_MAX);
    result->longest_rally = bits_small(bits, result->longest_rally, COUNT_LIMIT);
    const int64_t played = result->points[SIDE_LEFT] + result->points[SIDE_RIGHT];
    bits_bytes(bits, result->order.bits, (size_t)(min64(played, POINTS_ORDERED) + 7) / 8);
    byte_field(bits, &result->order.unknown, UINT8_MAX);
}
