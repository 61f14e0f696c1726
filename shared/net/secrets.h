/* Random bytes, a server's identity, and the key that stands for its password. Any thread may call
 * these. */
#pragma once

#include "shared/protocol/invite.h"

#include <stddef.h>

/* The secret from which a server's signing key is made. */
typedef struct IdentitySeed {
    uint8_t bytes[32];
} IdentitySeed;

/* The public half of that key. */
typedef struct Identity {
    uint8_t bytes[32];
} Identity;

typedef struct PasswordKey {
    uint8_t bytes[32];
} PasswordKey;

/* Every way into libsodium calls this first. */
void secrets_start(void);

/* From the system, and fit for keys, tokens and room codes. */
void secure_random(void *bytes, size_t size);

Fingerprint identity_fingerprint(const Identity *identity);

/* The password in what may be a whole file: its first line that is not empty, after any byte order
 * mark. Returns where that starts. */
const char *password_line(const char *text, size_t *length);

/* A hash of that line, which is the same however its accents were typed. It is as secret as the
 * password, and is never sent or stored. */
PasswordKey password_key(const char *password);
