#include "server/store/changes.h"

#include <stdlib.h>
#include <string.h>

/* Past this many waiting invites, new ones are not kept. Only a failing disk gets this far. */
enum { WAITING_INVITE_LIMIT = 16384 };

/* Returns the array with room for one more item, or NULL when memory runs out. */
static void *make_room(void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    const int larger = 2 * *capacity + 16;
    void *grown = realloc(items, (size_t)larger * item_size);
    *capacity = grown != NULL ? larger : *capacity;
    return grown;
}

bool changes_append_record(Changes *changes, const SavedRecord *record) {
    SavedRecord *records = make_room(changes->records, changes->record_count,
                                     &changes->record_capacity, sizeof *records);
    if (records != NULL) {
        changes->records = records;
        records[changes->record_count++] = *record;
    }
    return records != NULL;
}

void changes_add_record(Changes *changes, const SavedRecord *record) {
    for (int i = 0; i < changes->record_count; i++) {
        SavedRecord *earlier = &changes->records[i];
        if (earlier->id != record->id || earlier->kind != record->kind ||
            earlier->table != record->table) {
            continue;
        }
        const bool is_new = earlier->is_new;
        if (record->deleted && is_new) {
            memmove(earlier, &changes->records[--changes->record_count], sizeof *earlier);
        } else {
            *earlier = *record;
            earlier->is_new = is_new;
        }
        return;
    }
    changes_append_record(changes, record);
}

const InviteChange *changes_find_invite(const Changes *changes, const RoomKey *key) {
    for (int i = 0; i < changes->invite_count; i++) {
        if (memcmp(&changes->invites[i].invite.key, key, sizeof *key) == 0) {
            return &changes->invites[i];
        }
    }
    return NULL;
}

void changes_apply_to_table(const Changes *changes, int64_t table, TableRow *rows) {
    for (int i = 0; i < changes->record_count; i++) {
        const SavedRecord *record = &changes->records[i];
        if (record->kind == RECORD_TABLE_ROW && record->table == table) {
            rows[record->id - 1] = record->deleted ? (TableRow){0} : record->table_row;
        }
    }
}

void changes_add_invite(Changes *changes, const InviteChange *change) {
    const InviteChange *found = changes_find_invite(changes, &change->invite.key);
    if (found != NULL) {
        InviteChange *earlier = &changes->invites[found - changes->invites];
        earlier->invite = change->invite;
        earlier->deleted = change->deleted;
        if (change->deleted && earlier->is_new) {
            *earlier = changes->invites[--changes->invite_count];
        }
        return;
    }
    if (!change->deleted && changes->invite_count >= WAITING_INVITE_LIMIT) {
        return;
    }
    InviteChange *invites = make_room(changes->invites, changes->invite_count,
                                      &changes->invite_capacity, sizeof *invites);
    if (invites != NULL) {
        changes->invites = invites;
        invites[changes->invite_count++] = *change;
    }
}

void changes_set_bans(Changes *changes, Ban *bans, int count) {
    free(changes->bans);
    changes->bans = bans;
    changes->ban_count = count;
}

void changes_set_revoked(Changes *changes, uint64_t *ids, int count) {
    free(changes->revoked);
    changes->revoked = ids;
    changes->revoked_count = count;
}

bool changes_are_empty(const Changes *changes) {
    return changes->record_count == 0 && changes->invite_count == 0 && changes->bans == NULL &&
           changes->revoked == NULL;
}

void changes_merge(Changes *changes, Changes *later) {
    if (changes_are_empty(changes)) {
        changes_clear(changes);
        *changes = *later;
    } else {
        for (int i = 0; i < later->record_count; i++) {
            changes_add_record(changes, &later->records[i]);
        }
        for (int i = 0; i < later->invite_count; i++) {
            changes_add_invite(changes, &later->invites[i]);
        }
        if (later->bans != NULL) {
            changes_set_bans(changes, later->bans, later->ban_count);
        }
        if (later->revoked != NULL) {
            changes_set_revoked(changes, later->revoked, later->revoked_count);
        }
        free(later->records);
        free(later->invites);
    }
    *later = (Changes){0};
}

void changes_clear(Changes *changes) {
    free(changes->records);
    free(changes->invites);
    free(changes->bans);
    free(changes->revoked);
    *changes = (Changes){0};
}
