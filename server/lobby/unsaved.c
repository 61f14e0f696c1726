/* The lobby gathers its changes, and hands them over at the end of a pass. The storage writes them
 * together, so a crash never leaves half of a change: a result without its score, say. */
#include "server/lobby/parts.h"

#include <stdlib.h>
#include <string.h>

bool record_list_add(RecordList *list, const SavedRecord *record) {
    if (list->count == list->capacity) {
        const int capacity = 2 * list->capacity + 8;
        SavedRecord *each = realloc(list->each, (size_t)capacity * sizeof *each);
        if (each == NULL) {
            return false;
        }
        *list = (RecordList){each, list->count, capacity};
    }
    list->each[list->count++] = *record;
    return true;
}

void unsaved_add(Lobby *lobby, const SavedRecord *record) {
    const LobbyStorage *storage = &lobby->options.storage;
    if (storage->keep_records != NULL &&
        (!storage->tables_only || record->kind == RECORD_TABLE_ROW)) {
        record_list_add(&lobby->unsaved, record);
    }
}

void record_begin(SavedRecord *record, RecordKind kind, uint32_t id, const Room *room) {
    memset(record, 0, sizeof *record);
    record->kind = kind;
    record->id = id;
    record->room = room->id;
}

void unsaved_update(Lobby *lobby, SavedRecord *saved, const SavedRecord *record) {
    /* Padding that differs costs one needless write, and no more. */
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
    if (memcmp(saved, record, sizeof *record) == 0) {
        return;
    }
    SavedRecord change = *record;
    change.is_new = saved->id == 0;
    unsaved_add(lobby, &change);
    memcpy(saved, record, sizeof *record);
}

void unsaved_delete(Lobby *lobby, SavedRecord *saved) {
    if (saved->id != 0) {
        unsaved_add(lobby, &(SavedRecord){.kind = saved->kind, .id = saved->id, .deleted = true});
        saved->id = 0;
    }
}

void unsaved_flush(Lobby *lobby) {
    const LobbyStorage *storage = &lobby->options.storage;
    if (lobby->unsaved.count > 0 && storage->keep_records != NULL) {
        storage->keep_records(storage->context, lobby->unsaved.each, lobby->unsaved.count);
    }
    lobby->unsaved.count = 0;
}
