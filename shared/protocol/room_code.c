#include "shared/protocol/room_code.h"

#include "shared/protocol/base32.h"
#include "shared/protocol/text.h"

#include <stddef.h>

void room_code_format(RoomCode code, char text[ROOM_CODE_CHARACTERS + 1]) {
    base32_format(code, ROOM_CODE_CHARACTERS, text);
}

bool room_code_parse(const char *text, RoomCode *code) {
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
    uint64_t value = 0;
    if (length != ROOM_CODE_CHARACTERS || !base32_parse(folded, ROOM_CODE_CHARACTERS, &value)) {
        return false;
    }
    *code = (RoomCode)value;
    return true;
}
