/* Changes that wait to be written. A later change to a room or invite replaces the earlier one, so
 * memory stays bounded however long the disk stalls or stays full. */
#pragma once

#include "server/lobby/saved.h"

typedef struct RoomChange {
    SavedRoom *room; /* owned; NULL deletes the room */
    uint32_t id;
    bool is_new; /* not yet in the database, so deleting it only cancels this change */
} RoomChange;

typedef struct InviteChange {
    SavedInvite invite;
    bool deleted, is_new;
} InviteChange;

/* Starts as all zero. */
typedef struct Changes {
    RoomChange *rooms;
    InviteChange *invites;
    /* Whole lists, which replace the stored ones. NULL if they have not changed. */
    Ban *bans;
    uint64_t *revoked;
    int room_count, room_capacity;
    int invite_count, invite_capacity;
    int ban_count, revoked_count;
} Changes;

/* Takes over the change's room. */
void changes_add_room(Changes *changes, RoomChange change);
void changes_add_invite(Changes *changes, const InviteChange *change);
/* These take over the list. */
void changes_set_bans(Changes *changes, Ban *bans, int count);
void changes_set_revoked(Changes *changes, uint64_t *ids, int count);

/* NULL if there is none. */
const InviteChange *changes_find_invite(const Changes *changes, const RoomKey *key);

bool changes_are_empty(const Changes *changes);
/* Moves `later` on top of `changes`, and leaves it empty. */
void changes_merge(Changes *changes, Changes *later);
void changes_clear(Changes *changes);
