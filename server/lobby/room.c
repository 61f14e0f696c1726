#include "server/lobby/parts.h"

#include <stdlib.h>

Room *room_create(Lobby *lobby, RoomKind kind, Rules rules, Level level, Micros now) {
    Room *room =
        lobby->rooms.count < room_capacity(&lobby->options) ? calloc(1, sizeof *room) : NULL;
    if (room == NULL || (kind == ROOM_PRIVATE && !invite_draw(lobby, room))) {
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
    saving_keep(lobby, room);
    invite_unlist(lobby, room);
    if (lobby->seeker == room) {
        lobby->seeker = NULL;
    }
    timer_heap_cancel(&lobby->rooms, &room->timer);
    free(room);
}

Side room_vacant_side(const Room *room) {
    return room->seats[SIDE_LEFT] == NULL    ? SIDE_LEFT
           : room->seats[SIDE_RIGHT] == NULL ? SIDE_RIGHT
                                             : SIDE_NONE;
}
