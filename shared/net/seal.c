#include "shared/net/seal.h"

#include "shared/net/bytes.h"
#include "shared/net/libraries.h"

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_for(const Seal *seal, uint64_t counter) {
    Nonce nonce;
    bytes_put(nonce.bytes, 4, seal->channel);
    bytes_put(nonce.bytes + 4, 8, counter);
    return nonce;
}

size_t seal_close(Seal *seal, const uint8_t *message, size_t size, uint8_t *sealed) {
    const Nonce nonce = nonce_for(seal, ++seal->sent);
    bytes_put(sealed, SEAL_COUNTER_BYTES, seal->sent);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + SEAL_COUNTER_BYTES, NULL, message, size,
                                              NULL, 0, NULL, nonce.bytes, seal->send_key);
    return size + SEAL_OVERHEAD;
}

size_t seal_open(Seal *seal, const uint8_t *sealed, size_t size,
                 uint8_t message[MESSAGE_MAX_BYTES]) {
    if (size <= SEAL_OVERHEAD || size > SEALED_MAX_BYTES) {
        return 0;
    }
    /* The low bits name a counter inside the window or else ahead of it. A message from before the
     * window is thus tried with the wrong nonce, and does not open. */
    const uint64_t low_bits = bytes_get(sealed, SEAL_COUNTER_BYTES);
    const uint16_t behind = (uint16_t)(seal->newest - low_bits);
    const uint16_t ahead = behind < SEAL_WINDOW ? 0 : (uint16_t)-behind;
    if (ahead == 0 && (seal->opened >> behind & 1)) {
        return 0;
    }
    const Nonce nonce = nonce_for(seal, ahead > 0 ? seal->newest + ahead : seal->newest - behind);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(message, NULL, NULL, sealed + SEAL_COUNTER_BYTES,
                                                  size - SEAL_COUNTER_BYTES, NULL, 0, nonce.bytes,
                                                  seal->receive_key) != 0) {
        return 0;
    }
    if (ahead > 0) {
        seal->opened = (ahead < SEAL_WINDOW ? seal->opened << ahead : 0) | 1;
        seal->newest += ahead;
    } else {
        seal->opened |= UINT64_C(1) << behind;
    }
    return size - SEAL_OVERHEAD;
}
