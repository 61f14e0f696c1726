#include "server/lobby/parts.h"

#include <stdlib.h>

/* The pointer that leads to `court`, or with NULL, the one at the end of the list. */
static Court **list_place(Room *room, const Court *court) {
    Court **place = &room->courts;
    while (*place != court) {
        place = &(*place)->next;
    }
    return place;
}

Court *court_open(Lobby *lobby, Room *room, Micros now) {
    Court *court =
        lobby->court_count < court_capacity(&lobby->options) ? calloc(1, sizeof *court) : NULL;
    if (court == NULL) {
        return NULL;
    }
    lobby->court_count++;
    court->id = ++lobby->courts_opened;
    court->room = room;
    court->leaving = court->forfeited = SIDE_NONE;
    court->absences[SIDE_LEFT].since_us = court->absences[SIDE_RIGHT].since_us = NEVER;
    match_open(&court->match, room->next_rules, room->level, random_next(&lobby->random), now);
    *list_place(room, NULL) = court;
    court_set_phase(court, ROOM_IDLE, now);
    court_wake(lobby, court, now);
    return court;
}

void court_close(Lobby *lobby, Court *court, Micros now) {
    Room *room = court->room;
    *list_place(room, court) = court->next;
    for (Member *member = room->members; member != NULL; member = member->next) {
        if (member->court != court) {
            continue;
        }
        if (member->side != SIDE_NONE) {
            member_become(lobby, member, MEMBER_WATCHING, now);
        }
        member_watch(lobby, member, room->courts, now);
    }
    room->revision++;
    unsaved_delete(lobby, &court->saved);
    timer_heap_cancel(&lobby->courts, &court->timer);
    lobby->court_count--;
    free(court);
}

Room *room_create(Lobby *lobby, RoomKind kind, const Format *format, Rules rules, Level level,
                  Micros now) {
    Room *room = lobby->room_count < room_capacity(&lobby->options) ? malloc(sizeof *room) : NULL;
    if (room == NULL) {
        return NULL;
    }
    *room = (Room){.id = ++lobby->rooms_opened,
                   .kind = kind,
                   .format = format,
                   .next_rules = rules_resolve(rules, lobby->options.points),
                   .level = level == LEVEL_UNSET ? lobby->options.level : level,
                   .emptied_us = now};
    if (court_open(lobby, room, now) == NULL) {
        free(room);
        return NULL;
    }
    if (room_is_private(room) && !invite_draw(lobby, room)) {
        court_close(lobby, room->courts, now);
        free(room);
        return NULL;
    }
    lobby->room_count++;
    room_wake(lobby, room, now);
    return room;
}

void room_destroy(Lobby *lobby, Room *room, Refusal reason, Micros now) {
    while (room->members != NULL) {
        member_destroy(lobby, room->members, reason, now);
    }
    saving_keep_room(lobby, room);
    for (Court *next = room->courts; next != NULL;) {
        Court *court = next;
        next = court->next;
        court_close(lobby, court, now);
    }
    for (DocumentKind kind = 0; kind < DOCUMENT_KIND_COUNT; kind++) {
        document_free(&room->documents[kind]);
    }
    free(room->table.rows);
    free(room->cup);
    invite_unlist(lobby, room);
    if (lobby->seeker == room) {
        lobby->seeker = NULL;
    }
    timer_heap_cancel(&lobby->rooms, &room->timer);
    lobby->room_count--;
    free(room);
}

static void count_watchers(Room *room) {
    for (Court *court = room->courts; court != NULL; court = court->next) {
        court->watchers = 0;
    }
    for (const Member *member = room->members; member != NULL; member = member->next) {
        member->court->watchers += member->client != NULL && member->side == SIDE_NONE;
    }
}

bool room_publish(Lobby *lobby, Room *room) {
    if (room->published_revision == room->revision) {
        return false;
    }
    room->published_revision = room->revision;
    const LobbyStorage *storage = &lobby->options.storage;
    room->table.lasts =
        room_is_private(room) && storage->is_saving != NULL && storage->is_saving(storage->context);
    owner_update(room);
    count_watchers(room);
    people_update_list(room);
    saving_keep_room(lobby, room);
    return true;
}
