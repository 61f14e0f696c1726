/* A hosted game's table, in the same store that pong-server uses. It keeps no match and no people:
 * when the host leaves, the game is over. */
#pragma once

#include "server/lobby/saved.h"

typedef struct HostingStore HostingStore;

/* Opens `host-PORT.db` in the folder. If that fails or the folder is empty, the table is kept in
 * memory, and a damaged file is left as it is. NULL when memory runs out. */
HostingStore *hosting_store_open(const char *folder, int port);
/* Writes what is waiting. NULL is harmless. */
void hosting_store_close(HostingStore *store);
/* Call often: it retries failed writes. */
void hosting_store_tick(HostingStore *store);

/* These do what LobbyStorage's hooks do, for the game's one room, whatever its invite is. */
void hosting_store_keep_records(HostingStore *store, const SavedRecord *records, int count);
void hosting_store_keep_invite(HostingStore *store, const SavedInvite *invite);
Lookup hosting_store_find_invite(HostingStore *store, SavedInvite *invite, TableRow **rows);
bool hosting_store_is_saving(const HostingStore *store);
