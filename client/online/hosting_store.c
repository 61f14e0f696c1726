#include "client/online/hosting_store.h"

#include "server/store/store.h"
#include "shared/os/os.h"

#include <stdlib.h>

/* The host file holds the real invite. The room is stored under a fixed key, so that no crash
 * between the two files' writes can part the table from a new invite. */
static const RoomKey ROOM_KEY = {{1}};

struct HostingStore {
    Store *store;
    LobbyStorage hooks;
    char path[OS_PATH_SIZE + 32];
};

/* The file is made here, since SQLite would make it readable by all. */
static bool make_private_file(const char *folder, const char *path) {
    FILE *file = os_make_folder(folder) ? os_open_locked(path) : NULL;
    return file != NULL && fclose(file) == 0;
}

static Store *open_at(const char *path) {
    StoredState stored = {0};
    DatabaseError error;
    Store *store = store_open(&(StoreOptions){.database = {path, 1}}, &stored, &error);
    changes_clear(&stored.contents);
    return store;
}

HostingStore *hosting_store_open(const char *folder, int port) {
    HostingStore *store = calloc(1, sizeof *store);
    if (store == NULL) {
        return NULL;
    }
    snprintf(store->path, sizeof store->path, "%s/host-%d.db", folder, port);
    if (folder[0] != '\0' && make_private_file(folder, store->path)) {
        store->store = open_at(store->path);
    }
    if (store->store == NULL) {
        store->store = open_at(NULL);
    }
    if (store->store == NULL) {
        free(store);
        return NULL;
    }
    store->hooks = store_hooks(store->store);
    /* Asking now has the answer ready for the host's join. */
    SavedInvite unused;
    TableRow *rows = NULL;
    hosting_store_find_invite(store, &unused, &rows);
    free(rows);
    return store;
}

void hosting_store_close(HostingStore *store) {
    if (store != NULL) {
        store_close(store->store);
        free(store);
    }
}

void hosting_store_tick(HostingStore *store) {
    store_tick(store->store);
}

void hosting_store_keep_records(HostingStore *store, const SavedRecord *records, int count) {
    store->hooks.keep_records(store->store, records, count);
}

void hosting_store_keep_invite(HostingStore *store, const SavedInvite *invite) {
    const SavedInvite kept = {.key = ROOM_KEY, .table = invite->table};
    store->hooks.keep_invite(store->store, &kept, false);
}

Lookup hosting_store_find_invite(HostingStore *store, SavedInvite *invite, TableRow **rows) {
    return store->hooks.find_invite(store->store, &ROOM_KEY, invite, rows);
}

bool hosting_store_is_saving(const HostingStore *store) {
    return store->hooks.is_saving(store->store);
}
