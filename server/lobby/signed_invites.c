/* A signed key is a random nonce, and then a signature over that nonce and the room's code. The
 * signature lets a server that has lost its storage tell its own links from made-up ones. The nonce
 * keeps two rooms that draw the same code from sharing a key, and so from sharing an owner. */
#include "server/lobby/parts.h"

#include <string.h>

enum { NONCE_SIZE = 4 };

/* Each text begins with its purpose, so that no signature can serve as another. */
enum { FOR_KEY = 'K', FOR_OWNER = 'O' };

static Token sign(const Lobby *lobby, const uint8_t *text, size_t size) {
    const LobbyHooks *hooks = &lobby->options.hooks;
    Token tag;
    hooks->sign(hooks->context, text, size, tag.bytes);
    return tag;
}

RoomKey signed_invite_key(const Lobby *lobby, RoomCode code, RoomKey random) {
    uint8_t text[1 + NONCE_SIZE + ROOM_CODE_CHARACTERS + 1] = {FOR_KEY};
    memcpy(text + 1, random.bytes, NONCE_SIZE);
    room_code_format(code, (char *)text + 1 + NONCE_SIZE);
    const Token tag = sign(lobby, text, sizeof text);
    RoomKey key = random;
    memcpy(key.bytes + NONCE_SIZE, tag.bytes, sizeof key.bytes - NONCE_SIZE);
    return key;
}

bool signed_invite_is_valid(const Lobby *lobby, RoomCode code, const RoomKey *key) {
    const RoomKey expected = signed_invite_key(lobby, code, *key);
    return room_key_equal(key, &expected);
}

Token signed_invite_owner_key(const Lobby *lobby, const RoomKey *key) {
    uint8_t text[1 + sizeof key->bytes] = {FOR_OWNER};
    memcpy(text + 1, key->bytes, sizeof key->bytes);
    return sign(lobby, text, sizeof text);
}
