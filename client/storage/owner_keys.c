#include "client/storage/owner_keys.h"

#include "client/storage/file.h"

#include <stdlib.h>
#include <string.h>

/* The file is an array of these, the most recently used first. They hold only bytes. */
typedef struct Entry {
    Fingerprint server;
    char code[ROOM_CODE_CHARACTERS + 1];
    Token key;
} Entry;

/* Returns how many were read. */
static size_t read_entries(const char *path, Entry entries[OWNER_KEYS_KEPT]) {
    size_t size = 0;
    uint8_t *bytes = file_read(path, OWNER_KEYS_KEPT * sizeof(Entry), &size);
    if (bytes == NULL) {
        return 0;
    }
    memcpy(entries, bytes, size);
    free(bytes);
    return size / sizeof(Entry);
}

/* `count` if the room has no entry. */
static size_t index_of(const Entry *entries, size_t count, const Entry *room) {
    size_t index = 0;
    while (index < count && memcmp(&entries[index], room, offsetof(Entry, key)) != 0) {
        index++;
    }
    return index;
}

static bool locate(const char *folder, const Invite *invite, char path[OS_PATH_SIZE], Entry *room) {
    *room = (Entry){.server = invite->fingerprint};
    room_code_format(invite->code, room->code);
    return folder != NULL && invite->has_code && invite->has_fingerprint &&
           file_path(path, "%s/owner-keys", folder);
}

Token owner_key_find(const char *folder, const Invite *invite) {
    char path[OS_PATH_SIZE];
    Entry room;
    Entry entries[OWNER_KEYS_KEPT];
    const size_t count = locate(folder, invite, path, &room) ? read_entries(path, entries) : 0;
    const size_t index = index_of(entries, count, &room);
    return index < count ? entries[index].key : (Token){0};
}

void owner_key_keep(const char *folder, const Invite *invite, Token key) {
    char path[OS_PATH_SIZE];
    Entry room;
    Entry entries[OWNER_KEYS_KEPT + 1];
    if (!locate(folder, invite, path, &room)) {
        return;
    }
    room.key = key;
    const size_t count = read_entries(path, entries);
    const size_t index = index_of(entries, count, &room);
    if (count > 0 && memcmp(&entries[0], &room, sizeof room) == 0) {
        return;
    }
    memmove(entries + 1, entries, index * sizeof(Entry));
    entries[0] = room;
    file_write(path, entries,
               (count + (index == count && count < OWNER_KEYS_KEPT)) * sizeof(Entry));
}
