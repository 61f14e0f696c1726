/* A private file of three lines: a heading with the format's version, what the secret is for, and
 * the secret in base 32. Players' secrets, tickets, owners' keys and a host's identity are kept in
 * these, one to a file, so that two copies of the game lose none of each other's. */
#pragma once

#include "shared/protocol/invite.h"

#include <stddef.h>

enum { SECRET_MAX_BYTES = 40 };

typedef struct SecretFile {
    char subject[INVITE_SIZE];
    uint8_t secret[SECRET_MAX_BYTES];
} SecretFile;

/* `size` is the secret's. False unless the file is whole and has that heading. */
bool secret_file_read(const char *path, const char *heading, SecretFile *file, size_t size);
bool secret_file_write(const char *path, const char *heading, const SecretFile *file, size_t size);
