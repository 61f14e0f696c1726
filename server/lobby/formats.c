#include "server/lobby/parts.h"

static void take_left_seat(Lobby *lobby, Member *member, Micros now) {
    member_take_seat(lobby, member, member->court, SIDE_LEFT, now);
}

/* One player against the computer, in a room that nobody else can join. */
const Format SOLO_FORMAT = {.keeps_places = true, .arrive = take_left_seat};

const Format *format_for(RoomKind kind, Rotation rotation) {
    switch (kind) {
    case ROOM_QUICK:
        return &QUICK_FORMAT;
    case ROOM_SOLO:
        return &SOLO_FORMAT;
    case ROOM_PRIVATE:
        break;
    }
    return rotation == ROTATION_TAKE_TURNS ? &TAKE_TURNS_FORMAT : &WINNER_STAYS_FORMAT;
}
