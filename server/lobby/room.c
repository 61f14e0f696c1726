#include "server/lobby/index.h"
#include "server/lobby/parts.h"

#include <stdlib.h>

static RoomCode draw_code(Lobby *lobby) {
    RoomCode code = 0;
    do {
        lobby_secure_random(lobby, &code, sizeof code);
        code %= 1U << ROOM_CODE_BITS;
    } while (index_find(&lobby->by_code, code) != NULL);
    return code;
}

static bool make_private(Lobby *lobby, Room *room) {
    lobby_secure_random(lobby, &room->owner_key, sizeof room->owner_key);
    room->key = lobby->options.hosted ? lobby->options.hosted_code : draw_code(lobby);
    return index_add(&lobby->by_code, room);
}

Room *room_create(Lobby *lobby, RoomKind kind, Rules rules, Level level, Micros now) {
    Room *room =
        lobby->rooms.count < room_capacity(&lobby->options) ? calloc(1, sizeof *room) : NULL;
    if (room == NULL || (kind == ROOM_PRIVATE && !make_private(lobby, room))) {
        free(room);
        return NULL;
    }
    room->id = ++lobby->rooms_opened;
    room->kind = kind;
    room->next_rules =
        rules_resolve(kind == ROOM_QUICK ? (Rules){0} : rules, lobby->options.points);
    room->leaving = room->forfeited = SIDE_NONE;
    room->emptied_us = now;
    match_open(&room->match, room->next_rules, level == LEVEL_UNSET ? lobby->options.level : level,
               random_next(&lobby->random), now);
    room_set_phase(room, ROOM_IDLE, now);
    room_wake(lobby, room, now);
    return room;
}

void room_destroy(Lobby *lobby, Room *room, Refusal reason, Micros now) {
    while (room->members != NULL) {
        member_destroy(lobby, room->members, reason, now);
    }
    if (room->kind == ROOM_PRIVATE) {
        index_remove(&lobby->by_code, room);
    }
    if (lobby->seeker == room) {
        lobby->seeker = NULL;
    }
    timer_heap_cancel(&lobby->rooms, &room->timer);
    free(room);
}

void room_new_invite(Lobby *lobby, Room *room) {
    const RoomCode code = draw_code(lobby);
    index_remove(&lobby->by_code, room);
    room->key = code;
    /* If memory runs out here, the room goes on with an invite that admits nobody. */
    index_add(&lobby->by_code, room);
    if (lobby->options.hosted) {
        lobby->options.hosted_code = code;
    }
    room->revision++;
    room->roster_revision++;
}

Side room_vacant_side(const Room *room) {
    return room->seats[SIDE_LEFT] == NULL    ? SIDE_LEFT
           : room->seats[SIDE_RIGHT] == NULL ? SIDE_RIGHT
                                             : SIDE_NONE;
}
