/* The six characters that admit a guest to a private room. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Five bits a character. */
typedef uint32_t RoomCode;

enum { ROOM_CODE_CHARACTERS = 6, ROOM_CODE_BITS = 5 * ROOM_CODE_CHARACTERS };

void room_code_format(RoomCode code, char text[ROOM_CODE_CHARACTERS + 1]);

/* In any letter case, with O read as 0, and I and L as 1. Spaces and hyphens are ignored. */
bool room_code_parse(const char *text, RoomCode *code);
