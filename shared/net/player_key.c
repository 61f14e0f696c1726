#include "shared/net/player_key.h"

#include <sodium.h>

PlayerSecret player_secret_numbered(const PlayerSecret *first, int number) {
    PlayerSecret secret = *first;
    if (number > 0) {
        const uint8_t bytes[] = {(uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(number >> 16)};
        secrets_start();
        crypto_generichash(secret.bytes, sizeof secret.bytes, bytes, sizeof bytes, first->bytes,
                           sizeof first->bytes);
    }
    return secret;
}

PlayerKey player_key(const PlayerSecret *secret, const Identity *server) {
    secrets_start();
    PlayerKey key;
    crypto_generichash(key.bytes, sizeof key.bytes, server->bytes, sizeof server->bytes,
                       secret->bytes, sizeof secret->bytes);
    return key;
}

KeyHash player_key_hash(const PlayerKey *key) {
    secrets_start();
    KeyHash hash;
    crypto_generichash(hash.bytes, sizeof hash.bytes, key->bytes, sizeof key->bytes, NULL, 0);
    return hash;
}

PersonId person_id(const KeyHash *hash) {
    PersonId id = 0;
    for (size_t i = 0; i < sizeof id; i++) {
        id = id << 8 | hash->bytes[i];
    }
    return id == 0 ? 1 : id;
}
