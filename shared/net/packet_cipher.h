/* Seals messages: each is encrypted, authenticated, and decrypted at most once. */
#pragma once

#include "shared/net/secrets.h"
#include "shared/net/transport.h"
#include "shared/protocol/join.h"

enum {
    CIPHER_COUNTER_BYTES = DATAGRAM_SEQUENCE_BYTES,
    CIPHER_OVERHEAD = CIPHER_COUNTER_BYTES + 16,
    SEALED_MAX_BYTES = MESSAGE_MAX_BYTES + CIPHER_OVERHEAD,
    /* How many later messages may overtake one that is still to be opened. */
    CIPHER_WINDOW = 64,
};

/* One end's state for both directions of a link. Counters start at 1. */
typedef struct PacketCipher {
    uint8_t send_key[32], receive_key[32];
    uint64_t sent;   /* the last counter used */
    uint64_t newest; /* the highest counter opened */
    uint64_t opened; /* bit n stands for the counter `newest - n` */
} PacketCipher;

/* Writes `size + CIPHER_OVERHEAD` bytes, and returns that. */
size_t packet_encrypt(PacketCipher *cipher, const uint8_t *message, size_t size, uint8_t *sealed);
/* Returns the message's size, or 0 with nothing changed. */
size_t packet_decrypt(PacketCipher *cipher, const uint8_t *sealed, size_t size,
                      uint8_t message[MESSAGE_MAX_BYTES]);
/* Whether packet_decrypt would succeed. */
bool packet_verify(const PacketCipher *cipher, const uint8_t *sealed, size_t size);
