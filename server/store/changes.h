/* Changes that wait to be written. A later change to a record or invite replaces the earlier one,
 * so memory stays bounded however long the disk stalls or stays full. */
#pragma once

#include "server/lobby/saved.h"

typedef struct InviteChange {
    SavedInvite invite;
    bool deleted, is_new;
} InviteChange;

/* Starts as all zero. */
typedef struct Changes {
    SavedRecord *records;
    InviteChange *invites;
    /* Whole lists, which replace the stored ones. NULL if they have not changed. */
    Ban *bans;
    uint64_t *revoked;
    int record_count, record_capacity;
    int invite_count, invite_capacity;
    int ban_count, revoked_count;
} Changes;

/* Deleting a record that is still new only cancels its change. */
void changes_add_record(Changes *changes, const SavedRecord *record);
/* For a record that is known not to be there yet. False when memory runs out. */
bool changes_append_record(Changes *changes, const SavedRecord *record);
void changes_add_invite(Changes *changes, const InviteChange *change);
/* These take over the list. */
void changes_set_bans(Changes *changes, Ban *bans, int count);
void changes_set_revoked(Changes *changes, uint64_t *ids, int count);

/* NULL if there is none. */
const InviteChange *changes_find_invite(const Changes *changes, const RoomKey *key);
/* Brings that table's TABLE_ROW_LIMIT slots up to date with these changes. */
void changes_apply_to_table(const Changes *changes, int64_t table, TableRow *rows);

bool changes_are_empty(const Changes *changes);
/* Moves `later` on top of `changes`, and leaves it empty. */
void changes_merge(Changes *changes, Changes *later);
void changes_clear(Changes *changes);
