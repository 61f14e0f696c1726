#include "client/storage/host_secrets.h"

#include "client/storage/file.h"
#include "client/storage/secret_file.h"

#include <string.h>

/* The subject is CODE-KEY, and the secret is the identity's seed. */
static const char HEADING[] = "pong-host 1";

static bool find_path(char path[OS_PATH_SIZE], const char *folder, int port) {
    return file_path(path, "%s/host-%d", folder, port);
}

bool host_secrets_load(const char *folder, int port, HostSecrets *secrets) {
    char path[OS_PATH_SIZE];
    SecretFile file;
    HostSecrets read;
    if (!find_path(path, folder, port) ||
        !secret_file_read(path, HEADING, &file, sizeof read.identity_seed) ||
        !room_code_and_key_parse(file.subject, &read.code, &read.key) ||
        !room_key_is_set(&read.key)) {
        return false;
    }
    memcpy(read.identity_seed, file.secret, sizeof read.identity_seed);
    *secrets = read;
    return true;
}

bool host_secrets_save(const char *folder, int port, const HostSecrets *secrets) {
    char path[OS_PATH_SIZE];
    if (!find_path(path, folder, port)) {
        return false;
    }
    SecretFile file = {0};
    room_code_and_key_format(secrets->code, &secrets->key, file.subject);
    memcpy(file.secret, secrets->identity_seed, sizeof secrets->identity_seed);
    if (!secret_file_write(path, HEADING, &file, sizeof secrets->identity_seed)) {
        remove(path);
        return false;
    }
    return true;
}
