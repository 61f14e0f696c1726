/* The two secrets of a private room. The code is short enough to read aloud, and admits a guest
 * while someone is in the room. The key travels in links, and also reopens a dormant room. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Five bits a character. */
typedef uint32_t RoomCode;

/* 80 random bits. All zero means that there is no key. */
typedef struct RoomKey {
    uint8_t bytes[10];
} RoomKey;

enum {
    ROOM_CODE_CHARACTERS = 6,
    ROOM_CODE_BITS = 5 * ROOM_CODE_CHARACTERS,
    ROOM_KEY_CHARACTERS = 16,
    /* CODE-KEY, and a terminator. */
    ROOM_TEXT_SIZE = ROOM_CODE_CHARACTERS + 1 + ROOM_KEY_CHARACTERS + 1,
};

void room_code_format(RoomCode code, char text[ROOM_CODE_CHARACTERS + 1]);
/* In any letter case, with O read as 0, and I and L as 1. Spaces and hyphens are ignored. */
bool room_code_parse(const char *text, RoomCode *code);

/* The same for CODE-KEY, or for CODE alone when there is no key. */
void room_code_and_key_format(RoomCode code, const RoomKey *key, char text[ROOM_TEXT_SIZE]);
bool room_code_and_key_parse(const char *text, RoomCode *code, RoomKey *key);

bool room_key_is_set(const RoomKey *key);
/* Takes constant time. */
bool room_key_equal(const RoomKey *a, const RoomKey *b);
