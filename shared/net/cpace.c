#include "shared/net/cpace.h"

#include <sodium.h>

#define DOMAIN_NAME "CPaceRistretto255"
#define TEXT_BYTES(text) ((CpaceBytes){text, sizeof(text) - 1})

enum { HASH_BLOCK_BYTES = 128 };

/* The draft's lv_cat. A length under 128 is one byte in its encoding. */
static void hash_fields(crypto_hash_sha512_state *hash, const CpaceBytes *fields, size_t count) {
    for (const CpaceBytes *field = fields; field < fields + count; field++) {
        crypto_hash_sha512_update(hash, &(uint8_t){(uint8_t)field->size}, 1);
        crypto_hash_sha512_update(hash, field->bytes, field->size);
    }
}

CpaceScalar cpace_random_scalar(void) {
    CpaceScalar scalar;
    crypto_core_ristretto255_scalar_random(scalar.bytes);
    return scalar;
}

CpaceShare cpace_share(const CpaceInputs *inputs, const CpaceScalar *scalar) {
    /* Zeros fill the first block, so that the time taken hides the password's length. */
    static const uint8_t ZEROS[HASH_BLOCK_BYTES];
    const size_t used = 3 + TEXT_BYTES(DOMAIN_NAME).size + inputs->password.size;
    const CpaceBytes fields[] = {TEXT_BYTES(DOMAIN_NAME),
                                 inputs->password,
                                 {ZEROS, used < HASH_BLOCK_BYTES ? HASH_BLOCK_BYTES - used : 0},
                                 inputs->channel,
                                 inputs->session};
    crypto_hash_sha512_state hash;
    uint8_t digest[crypto_hash_sha512_BYTES], generator[crypto_core_ristretto255_BYTES];
    crypto_hash_sha512_init(&hash);
    hash_fields(&hash, fields, sizeof fields / sizeof *fields);
    crypto_hash_sha512_final(&hash, digest);
    crypto_core_ristretto255_from_hash(generator, digest);
    CpaceShare share;
    if (crypto_scalarmult_ristretto255(share.bytes, scalar->bytes, generator) != 0) {
        share = (CpaceShare){0};
    }
    sodium_memzero(digest, sizeof digest);
    sodium_memzero(generator, sizeof generator);
    return share;
}

bool cpace_key(const CpaceInputs *inputs, const CpaceScalar *scalar, const CpaceShare shares[2],
               const CpaceShare *other, CpaceKey *key) {
    uint8_t secret[crypto_core_ristretto255_BYTES];
    if (crypto_scalarmult_ristretto255(secret, scalar->bytes, other->bytes) != 0) {
        return false;
    }
    const CpaceBytes fields[] = {TEXT_BYTES(DOMAIN_NAME "_ISK"), inputs->session,
                                 {secret, sizeof secret},        {&shares[0], sizeof *shares},
                                 inputs->initiator_data,         {&shares[1], sizeof *shares},
                                 inputs->responder_data};
    crypto_hash_sha512_state hash;
    crypto_hash_sha512_init(&hash);
    hash_fields(&hash, fields, sizeof fields / sizeof *fields);
    crypto_hash_sha512_final(&hash, key->bytes);
    sodium_memzero(secret, sizeof secret);
    return true;
}
