#include "shared/net/packet_cipher.h"

#include "shared/net/bytes.h"
#include "shared/net/libraries.h"

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_for(const PacketCipher *cipher, uint64_t counter) {
    Nonce nonce;
    bytes_put(nonce.bytes, 4, cipher->channel);
    bytes_put(nonce.bytes + 4, 8, counter);
    return nonce;
}

size_t packet_encrypt(PacketCipher *cipher, const uint8_t *message, size_t size, uint8_t *sealed) {
    const Nonce nonce = nonce_for(cipher, ++cipher->sent);
    bytes_put(sealed, CIPHER_COUNTER_BYTES, cipher->sent);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + CIPHER_COUNTER_BYTES, NULL, message, size,
                                              NULL, 0, NULL, nonce.bytes, cipher->send_key);
    return size + CIPHER_OVERHEAD;
}

size_t packet_decrypt(PacketCipher *cipher, const uint8_t *sealed, size_t size,
                      uint8_t message[MESSAGE_MAX_BYTES]) {
    if (size <= CIPHER_OVERHEAD || size > SEALED_MAX_BYTES) {
        return 0;
    }
    /* The low bits name a counter inside the window or else ahead of it. A message from before the
     * window is thus tried with the wrong nonce, and does not open. */
    const uint64_t low_bits = bytes_get(sealed, CIPHER_COUNTER_BYTES);
    const uint16_t behind = (uint16_t)(cipher->newest - low_bits);
    const uint16_t ahead = behind < CIPHER_WINDOW ? 0 : (uint16_t)-behind;
    if (ahead == 0 && (cipher->opened >> behind & 1)) {
        return 0;
    }
    const Nonce nonce =
        nonce_for(cipher, ahead > 0 ? cipher->newest + ahead : cipher->newest - behind);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(
            message, NULL, NULL, sealed + CIPHER_COUNTER_BYTES, size - CIPHER_COUNTER_BYTES, NULL,
            0, nonce.bytes, cipher->receive_key) != 0) {
        return 0;
    }
    if (ahead > 0) {
        cipher->opened = (ahead < CIPHER_WINDOW ? cipher->opened << ahead : 0) | 1;
        cipher->newest += ahead;
    } else {
        cipher->opened |= UINT64_C(1) << behind;
    }
    return size - CIPHER_OVERHEAD;
}
