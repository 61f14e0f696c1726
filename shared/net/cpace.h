/* CPace, the password-authenticated key exchange of draft-irtf-cfrg-cpace-21, with ristretto255 and
 * SHA-512. Two ends get the same key if they used the same password. An end that did not learns
 * only that its one guess was wrong, and an onlooker learns nothing. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct CpaceBytes {
    const void *bytes;
    size_t size; /* under 128 */
} CpaceBytes;

/* What both ends must agree on. The draft calls these PRS, CI, sid, ADa and ADb. */
typedef struct CpaceInputs {
    CpaceBytes password, channel, session, initiator_data, responder_data;
} CpaceInputs;

/* Secret, random, and used once. */
typedef struct CpaceScalar {
    uint8_t bytes[32];
} CpaceScalar;

/* What each end sends. All zero is no share. */
typedef struct CpaceShare {
    uint8_t bytes[32];
} CpaceShare;

typedef struct CpaceKey {
    uint8_t bytes[64];
} CpaceKey;

CpaceScalar cpace_random_scalar(void);
CpaceShare cpace_share(const CpaceInputs *inputs, const CpaceScalar *scalar);
/* `shares` holds the initiator's and then the responder's, and `other` is the one that was
 * received. False if that is not a valid group element, or is the neutral one. The password is not
 * read. */
bool cpace_key(const CpaceInputs *inputs, const CpaceScalar *scalar, const CpaceShare shares[2],
               const CpaceShare *other, CpaceKey *key);
