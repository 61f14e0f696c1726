/* A page that is frozen when its player is sent away hears nothing, and later dials again by
 * itself. So the lobby keeps the reason, to give it then. The same record bars someone who was
 * removed from a room. */
#include "server/lobby/parts.h"

#include <stdlib.h>
#include <string.h>

/* The limit for one room stops its owner from pushing out the bars of other rooms. */
enum { DISMISSAL_LIMIT = 4096, REMOVALS_PER_ROOM = 64 };
static const Micros BARRED_US = 600 * SECOND;

static bool is_removal_from(const SavedRecord *record, RoomCode code) {
    return record->dismissal.reason == REFUSAL_REMOVED && record->dismissal.code == code;
}

static void make_space(Lobby *lobby, RoomCode code) {
    RecordList *list = &lobby->dismissals;
    int removals = 0;
    for (int i = 0; i < list->count; i++) {
        removals += is_removal_from(&list->each[i], code);
    }
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        SavedRecord *record = &list->each[i];
        const bool crowds_room = is_removal_from(record, code) && removals-- >= REMOVALS_PER_ROOM;
        if (crowds_room || list->count - i >= DISMISSAL_LIMIT) {
            unsaved_delete(lobby, record);
        } else if (kept++ != i) {
            list->each[kept - 1] = *record;
        }
    }
    list->count = kept;
}

Micros dismissals_due_us(const Lobby *lobby) {
    const RecordList *list = &lobby->dismissals;
    return list->count == 0 ? NEVER : list->each[0].time_us + MEMORY_US;
}

void dismissals_forget_old(Lobby *lobby, Micros now) {
    RecordList *list = &lobby->dismissals;
    if (dismissals_due_us(lobby) > now) {
        return;
    }
    int old = 0;
    while (old < list->count && list->each[old].time_us + MEMORY_US <= now) {
        unsaved_delete(lobby, &list->each[old++]);
    }
    list->count -= old;
    memmove(list->each, list->each + old, (size_t)list->count * sizeof *list->each);
    if (list->count == 0) {
        free(list->each);
        *list = (RecordList){0};
    }
}

void dismissals_add(Lobby *lobby, const Member *member, Refusal reason, Ip address, Micros now) {
    make_space(lobby, member->room->code);
    SavedRecord record = {.kind = RECORD_DISMISSAL,
                          .id = ++lobby->records_made,
                          .time_us = now,
                          .dismissal = {.person = member->person->hash,
                                        .token = member->token,
                                        .code = member->room->code,
                                        .address = address,
                                        .reason = (uint8_t)reason}};
    if (record_list_add(&lobby->dismissals, &record)) {
        record.is_new = true;
        unsaved_add(lobby, &record);
    }
}

/* The code of a room that is not private is 0. */
static bool is_about(const SavedDismissal *dismissal, const Join *join, const KeyHash *person) {
    if (token_is_set(&join->token)) {
        return token_equal(&join->token, &dismissal->token);
    }
    return key_hash_equal(person, &dismissal->person) &&
           dismissal->code == (join->has_code ? join->code : 0);
}

Refusal dismissals_explain(const Lobby *lobby, const Join *join, const KeyHash *person,
                           Micros now) {
    for (int i = lobby->dismissals.count; i-- > 0;) {
        const SavedRecord *record = &lobby->dismissals.each[i];
        const SavedDismissal *dismissal = &record->dismissal;
        if (is_about(dismissal, join, person) && now < record->time_us + MEMORY_US) {
            return (Refusal)dismissal->reason;
        }
    }
    return REFUSAL_SEAT_GONE;
}

bool dismissals_bar(const Lobby *lobby, RoomCode code, const KeyHash *person, Ip address,
                    Micros now) {
    for (int i = 0; i < lobby->dismissals.count; i++) {
        const SavedRecord *record = &lobby->dismissals.each[i];
        const Ip barred = record->dismissal.address;
        if (is_removal_from(record, code) && now < record->time_us + BARRED_US &&
            (key_hash_equal(person, &record->dismissal.person) ||
             (!ip_is_any(barred) && ip_in_range(address, scope_range(barred, SCOPE_SUBSCRIBER))))) {
            return true;
        }
    }
    return false;
}

void dismissals_change_code(Lobby *lobby, RoomCode from, RoomCode to) {
    for (int i = 0; i < lobby->dismissals.count; i++) {
        SavedRecord *record = &lobby->dismissals.each[i];
        if (is_removal_from(record, from)) {
            record->dismissal.code = to;
            unsaved_add(lobby, record);
        }
    }
}
