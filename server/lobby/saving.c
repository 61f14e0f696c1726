/* Reports each room to the storage as it changes. restoring.c is the way back. */
#include "server/lobby/parts.h"

#include <stdlib.h>
#include <string.h>

static SavedMember save_member(const Member *member) {
    static const SavedPlace PLACES[MEMBER_STATE_COUNT] = {
        [MEMBER_UNDECIDED] = SAVED_UNDECIDED, [MEMBER_WATCHING] = SAVED_WATCHING,
        [MEMBER_QUEUED] = SAVED_QUEUED,       [MEMBER_CALLED] = SAVED_QUEUED,
        [MEMBER_ARRIVING] = SAVED_ARRIVING,   [MEMBER_RESTING] = SAVED_UNREADY,
        [MEMBER_UNREADY] = SAVED_UNREADY,     [MEMBER_UNPAIRED] = SAVED_UNPAIRED,
        [MEMBER_READY] = SAVED_READY,         [MEMBER_PLAYING] = SAVED_PLAYING,
        [MEMBER_FINISHED] = SAVED_UNREADY,
    };
    return (SavedMember){
        .absence_us = member->absence_us,
        .ticket = member->ticket,
        .id = member->id,
        .wins = member->wins,
        .token = member->token,
        .address = member->address,
        .name = member->name,
        .place = (uint8_t)PLACES[member->state],
        .side = (uint8_t)member->side,
        .level = (uint8_t)member->level,
        .time_outs_used = (uint8_t)member->time_outs_used,
        .requests_done = member->requests_done,
        .is_owner = member->is_owner,
        .holds_time_out = member->side != SIDE_NONE && member->room->phase == ROOM_TIME_OUT &&
                          member->room->time_out.wanted[member->side],
    };
}

/* `saved` has room for the members. */
static void save_room(const Room *room, SavedRoom *saved) {
    const Match *match = &room->match;
    const MatchEvent *event = match_last_event(match);
    *saved = (SavedRoom){.id = room->id,
                         .invite = invite_of(room),
                         .rules = match->rules,
                         .kind = (uint8_t)room->kind,
                         .leaving = (uint8_t)room->leaving,
                         .serve_to = (uint8_t)event->flight.to,
                         .in_match = room->phase == ROOM_MATCH || room->phase == ROOM_TIME_OUT,
                         .new_pairing = room->new_pairing,
                         .two_players = match->two_players,
                         .longest_rally = match->longest_rally,
                         .top_speed = match->top_speed};
    for (Side side = 0; side < SIDE_NONE; side++) {
        saved->points[side] = event->score.points[side];
        saved->series[side] = room->series[side];
        saved->tally[side] = room->tally[side];
        saved->computer_played[side] = match->computer_played[side];
        saved->names[side] = room->names[side];
        if (match->seats[side].occupant == OCCUPANT_COMPUTER) {
            saved->rating = match->seats[side].ai.rating;
        }
    }
    for (const Member *member = room->members; member != NULL; member = member->next) {
        saved->members[saved->member_count++] = save_member(member);
    }
}

static void forget_room(Lobby *lobby, Room *room) {
    const LobbyStorage *storage = &lobby->options.storage;
    if (room->is_saved && storage->forget_room != NULL) {
        storage->forget_room(storage->context, room->id);
    }
    room->is_saved = false;
}

void saving_keep(Lobby *lobby, Room *room) {
    const LobbyStorage *storage = &lobby->options.storage;
    invite_keep(lobby, room, room->member_count == 0);
    if (room->member_count == 0) {
        forget_room(lobby, room);
        return;
    }
    SavedRoom *saved =
        storage->keep_room == NULL ? NULL : malloc(saved_room_size(room->member_count));
    if (saved != NULL) {
        save_room(room, saved);
        storage->keep_room(storage->context, saved, !room->is_saved);
        room->is_saved = true;
        free(saved);
    }
}

void saving_keep_if_changed(Lobby *lobby, Room *room) {
    const Score *score = &match_last_event(&room->match)->score;
    const int points = score->points[SIDE_LEFT] + score->points[SIDE_RIGHT];
    if (room->saved_revision != room->revision || room->saved_points != points) {
        room->saved_revision = room->revision;
        room->saved_points = points;
        saving_keep(lobby, room);
    }
}
