#include "server/lobby/parts.h"

/* A newcomer waits at most this long for the computer's point to end. */
static const Micros SEAT_WAIT_US = 5 * SECOND;

static Micros seating_time_us(const Member *newcomer, Micros now) {
    const Room *room = newcomer->room;
    if (room->match.frozen || room->phase == ROOM_WARM_UP) {
        return now;
    }
    return min64(room_next_break_us(room, now), newcomer->state_us + SEAT_WAIT_US);
}

/* Whether a player who was there first must press a key before facing a newcomer. */
static bool needs_key(const Member *member, Micros now) {
    const bool is_private = member->room->kind == ROOM_PRIVATE;
    return member->client.away || !member_present(member, now) || member->state == MEMBER_UNREADY ||
           member->state == (is_private ? MEMBER_FINISHED : MEMBER_RESTING);
}

/* Someone left a match between two people in a private room, and the computer is finishing it. */
static bool is_finishing_for_leaver(const Room *room, Side side) {
    const Score score = match_last_event(&room->match)->score;
    return room->kind == ROOM_PRIVATE && room->phase != ROOM_RESULT &&
           room->names[side].text[0] != '\0' && member_has_paddle(room->seats[side_other(side)]) &&
           score.points[SIDE_LEFT] + score.points[SIDE_RIGHT] > 0;
}

static void seat_newcomer(Lobby *lobby, Member *member, Micros now) {
    Room *room = member->room;
    Member *first = member_opponent(member);
    if (is_finishing_for_leaver(room, member->side)) {
        /* Whoever stayed gets the win, and the newcomer waits again while that is on view. */
        series_forfeit(lobby, room, member->side, now);
        member_become(member, MEMBER_ARRIVING, now);
        return;
    }
    series_reset(room, now);
    if (member_has_paddle(first)) {
        member_become(first, needs_key(first, now) ? MEMBER_UNREADY : MEMBER_READY, now);
    }
    /* A newcomer has just asked to play, unless quick match moved them here. */
    const bool moved_while_away = member->visit > 1 && member->client.away;
    member_become(member,
                  first == NULL && room->kind == ROOM_PRIVATE ? MEMBER_RESTING
                  : moved_while_away                          ? MEMBER_UNREADY
                                                              : MEMBER_READY,
                  now);
}

static bool update_player(Lobby *lobby, Member *member, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (member_expire(lobby, member, deadline)) {
        return true;
    }
    if (member->state == MEMBER_ARRIVING && !lobby->draining &&
        deadline_reached(deadline, seating_time_us(member, now))) {
        seat_newcomer(lobby, member, now);
    } else if (member->state == MEMBER_UNREADY && member_opponent(member) == NULL) {
        member_become(member, MEMBER_RESTING, now);
    } else if (member->state == MEMBER_PLAYING && member->room->phase == ROOM_IDLE) {
        member_become(member, MEMBER_READY, now); /* new rules have ended its warm-up */
    } else {
        return false;
    }
    return true;
}

bool seats_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline) {
    const Micros now = deadline->now;
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (room->seats[side] != NULL && update_player(lobby, room->seats[side], deadline)) {
            return true;
        }
    }
    if (room_players(room) == 0 && room->phase != ROOM_IDLE && room->phase != ROOM_RESULT) {
        series_reset(room, now);
        return true;
    }
    return !(room->leaving != SIDE_NONE && queue_claims_seat(room, room->leaving, now)) &&
           series_start_match(lobby, room, now);
}
