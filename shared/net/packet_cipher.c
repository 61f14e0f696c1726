#include "shared/net/packet_cipher.h"

#include "shared/net/bytes.h"

#include <assert.h>
#include <sodium.h>

static_assert((int)SEALED_MAX_BYTES <= (int)DATAGRAM_MAX_BYTES, "a message is one datagram");

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce nonce_for(uint64_t counter) {
    Nonce nonce = {0};
    bytes_put(nonce.bytes + 4, 8, counter);
    return nonce;
}

size_t packet_encrypt(PacketCipher *cipher, const uint8_t *message, size_t size, uint8_t *sealed) {
    const Nonce nonce = nonce_for(++cipher->sent);
    bytes_put(sealed, CIPHER_COUNTER_BYTES, cipher->sent);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + CIPHER_COUNTER_BYTES, NULL, message, size,
                                              NULL, 0, NULL, nonce.bytes, cipher->send_key);
    return size + CIPHER_OVERHEAD;
}

/* Returns the packet's counter, or 0 if it is forged or repeated. With NULL for `message`, it is
 * only authenticated. */
static uint64_t open_packet(const PacketCipher *cipher, const uint8_t *sealed, size_t size,
                            uint8_t *message) {
    if (size <= CIPHER_OVERHEAD || size > SEALED_MAX_BYTES) {
        return 0;
    }
    /* The low bits name a counter inside the window or else ahead of it. A message from before the
     * window is thus tried with the wrong nonce, and does not open. */
    const uint16_t behind = (uint16_t)(cipher->newest - bytes_get(sealed, CIPHER_COUNTER_BYTES));
    if (behind < CIPHER_WINDOW && (cipher->opened >> behind & 1)) {
        return 0;
    }
    const uint64_t counter =
        behind < CIPHER_WINDOW ? cipher->newest - behind : cipher->newest + (uint16_t)-behind;
    const size_t length = size - CIPHER_OVERHEAD;
    const uint8_t *text = sealed + CIPHER_COUNTER_BYTES;
    const int failure = crypto_aead_chacha20poly1305_ietf_decrypt_detached(
        message, NULL, text, length, text + length, NULL, 0, nonce_for(counter).bytes,
        cipher->receive_key);
    return failure == 0 ? counter : 0;
}

bool packet_verify(const PacketCipher *cipher, const uint8_t *sealed, size_t size) {
    return open_packet(cipher, sealed, size, NULL) != 0;
}

size_t packet_decrypt(PacketCipher *cipher, const uint8_t *sealed, size_t size,
                      uint8_t message[MESSAGE_MAX_BYTES]) {
    const uint64_t counter = open_packet(cipher, sealed, size, message);
    if (counter == 0) {
        return 0;
    }
    if (counter > cipher->newest) {
        const uint64_t ahead = counter - cipher->newest;
        cipher->opened = ahead < CIPHER_WINDOW ? cipher->opened << ahead : 0;
        cipher->newest = counter;
    }
    const uint64_t behind = cipher->newest - counter;
    cipher->opened |= behind < CIPHER_WINDOW ? UINT64_C(1) << behind : 0;
    return size - CIPHER_OVERHEAD;
}
