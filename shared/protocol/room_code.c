#include "shared/protocol/room_code.h"

#include "shared/protocol/base32.h"
#include "shared/protocol/secret.h"
#include "shared/protocol/text.h"

void room_code_format(RoomCode code, char text[ROOM_CODE_CHARACTERS + 1]) {
    base32_format(code, ROOM_CODE_CHARACTERS, text);
}

bool room_code_parse(const char *text, RoomCode *code) {
    RoomCode parsed = 0;
    RoomKey key;
    if (!room_code_and_key_parse(text, &parsed, &key) || room_key_is_set(&key)) {
        return false;
    }
    *code = parsed;
    return true;
}

void room_code_and_key_format(RoomCode code, const RoomKey *key, char text[ROOM_TEXT_SIZE]) {
    room_code_format(code, text);
    if (room_key_is_set(key)) {
        text[ROOM_CODE_CHARACTERS] = '-';
        base32_format_bytes(key->bytes, sizeof key->bytes, text + ROOM_CODE_CHARACTERS + 1);
    }
}

bool room_code_and_key_parse(const char *text, RoomCode *code, RoomKey *key) {
    char folded[TEXT_SIZE];
    if (!text_fold(text, folded)) {
        return false;
    }
    /* People group the characters, as in ABC-DEF. */
    size_t length = 0;
    for (const char *at = text_unwrap(folded); *at != '\0'; at++) {
        if (*at != ' ' && *at != '-') {
            folded[length++] = *at;
        }
    }
    const bool has_key = length == ROOM_CODE_CHARACTERS + ROOM_KEY_CHARACTERS;
    uint64_t value = 0;
    RoomKey parsed = {0};
    if ((length != ROOM_CODE_CHARACTERS && !has_key) ||
        !base32_parse(folded, ROOM_CODE_CHARACTERS, &value) ||
        (has_key &&
         !base32_parse_bytes(folded + ROOM_CODE_CHARACTERS, parsed.bytes, sizeof parsed.bytes))) {
        return false;
    }
    *code = (RoomCode)value;
    *key = parsed;
    return true;
}

bool room_key_is_set(const RoomKey *key) {
    return !room_key_equal(key, &(RoomKey){0});
}

bool room_key_equal(const RoomKey *a, const RoomKey *b) {
    return secret_equal(a->bytes, b->bytes, sizeof a->bytes);
}
