#include "client/storage/host_secrets.h"

#include "client/storage/file.h"
#include "shared/protocol/base32.h"

#include <stdlib.h>
#include <string.h>

#define HEADING "pong-host 1"

/* Base 32 takes five bytes at a time, so the seed is padded with zeros. */
enum { PADDED_SEED_BYTES = 35, SEED_CHARACTERS = 56, FILE_LIMIT = 256 };

static bool find_path(char path[OS_PATH_SIZE], const char *folder, int port) {
    return file_path(path, "%s/host-%d", folder, port);
}

bool host_secrets_load(const char *folder, int port, HostSecrets *secrets) {
    char path[OS_PATH_SIZE];
    size_t size = 0;
    char *text = find_path(path, folder, port) ? (char *)file_read(path, FILE_LIMIT, &size) : NULL;
    char seed_text[SEED_CHARACTERS + 1] = "";
    char room_text[ROOM_TEXT_SIZE] = "";
    uint8_t seed[PADDED_SEED_BYTES];
    HostSecrets read;
    const bool whole =
        text != NULL && sscanf(text, HEADING " %56s %23s", seed_text, room_text) == 2 &&
        base32_parse_bytes(seed_text, seed, sizeof seed) &&
        room_code_and_key_parse(room_text, &read.code, &read.key) && room_key_is_set(&read.key);
    free(text);
    if (whole) {
        memcpy(read.identity_seed, seed, sizeof read.identity_seed);
        *secrets = read;
    }
    return whole;
}

bool host_secrets_save(const char *folder, int port, const HostSecrets *secrets) {
    uint8_t seed[PADDED_SEED_BYTES] = {0};
    memcpy(seed, secrets->identity_seed, sizeof secrets->identity_seed);
    char seed_text[SEED_CHARACTERS + 1];
    char room_text[ROOM_TEXT_SIZE];
    base32_format_bytes(seed, sizeof seed, seed_text);
    room_code_and_key_format(secrets->code, &secrets->key, room_text);
    char text[FILE_LIMIT];
    const int size = snprintf(text, sizeof text, HEADING "\n%s\n%s\n", seed_text, room_text);
    char path[OS_PATH_SIZE];
    if (!find_path(path, folder, port)) {
        return false;
    }
    if (!file_write(path, text, (size_t)size)) {
        remove(path);
        return false;
    }
    return true;
}
