#include "client/storage/owner_keys.h"

#include "client/storage/file.h"
#include "client/storage/secret_file.h"
#include "shared/protocol/base32.h"

#include <string.h>

/* The subject is the room's code. The file is named after that and the server's fingerprint. */
static const char HEADING[] = "pong-owner 1";

static bool find_path(char path[OS_PATH_SIZE], const char *folder, const Invite *invite) {
    char code[ROOM_CODE_CHARACTERS + 1];
    char server[FINGERPRINT_CHARACTERS + 1];
    room_code_format(invite->code, code);
    base32_format_bytes(invite->fingerprint.bytes, sizeof invite->fingerprint.bytes, server);
    return invite->has_code && invite->has_fingerprint &&
           file_path(path, "%s/owner-keys/%s-%s", folder, code, server);
}

Token owner_key_find(const char *folder, const Invite *invite) {
    char path[OS_PATH_SIZE];
    SecretFile file;
    Token key = {0};
    if (find_path(path, folder, invite) && secret_file_read(path, HEADING, &file, sizeof key)) {
        memcpy(&key, file.secret, sizeof key);
    }
    return key;
}

void owner_key_keep(const char *folder, const Invite *invite, Token key) {
    char path[OS_PATH_SIZE];
    const Token kept = owner_key_find(folder, invite);
    if (memcmp(&kept, &key, sizeof key) != 0 && find_path(path, folder, invite)) {
        SecretFile file = {0};
        room_code_format(invite->code, file.subject);
        memcpy(file.secret, &key, sizeof key);
        secret_file_write(path, HEADING, &file, sizeof key);
    }
}
