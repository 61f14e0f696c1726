/* Rebuilds a room from what saving.c reported. Everyone in it starts out as a member whose link has
 * just failed, so the match stands still until a player is back. */
#include "server/lobby/index.h"
#include "server/lobby/parts.h"

#include <string.h>

static bool is_seated(const SavedMember *member) {
    return member->place >= SAVED_ARRIVING;
}

/* The file may have been edited, so nothing in it is taken on trust. */
static bool is_coherent(const SavedRoom *saved) {
    int seated[SIDE_NONE + 1] = {0};
    for (int i = 0; i < saved->member_count; i++) {
        const SavedMember *member = &saved->members[i];
        if (is_seated(member) != (member->side != SIDE_NONE) ||
            (saved->in_match && is_seated(member) && member->place != SAVED_ARRIVING &&
             member->place != SAVED_PLAYING)) {
            return false;
        }
        seated[member->side]++;
    }
    const Score score = {saved->rules.points, .points = {saved->points[0], saved->points[1]}};
    return seated[SIDE_LEFT] <= 1 && seated[SIDE_RIGHT] <= 1 && rules_valid(saved->rules) &&
           rules_valid(saved->invite.rules) && saved->rules.points > 0 &&
           (!saved->in_match || score_winner(score) == SIDE_NONE);
}

static void restore_member(Lobby *lobby, Room *room, const SavedMember *saved, Micros now) {
    static const MemberState STATES[SAVED_PLACE_COUNT] = {
        [SAVED_UNDECIDED] = MEMBER_UNDECIDED, [SAVED_WATCHING] = MEMBER_WATCHING,
        [SAVED_QUEUED] = MEMBER_QUEUED,       [SAVED_ARRIVING] = MEMBER_ARRIVING,
        [SAVED_UNREADY] = MEMBER_UNREADY,     [SAVED_UNPAIRED] = MEMBER_UNPAIRED,
        [SAVED_READY] = MEMBER_READY,         [SAVED_PLAYING] = MEMBER_PLAYING,
    };
    uint32_t key = 0;
    memcpy(&key, &saved->token, sizeof key);
    /* A nonce becomes the start of the token, by which the member is found. */
    const Join join = {.nonce = key, .level = (Level)saved->level};
    Member *member = key != 0 && index_find(&lobby->by_token, key) == NULL
                         ? member_create(lobby, &join, saved->address, now)
                         : NULL;
    if (member == NULL) {
        return;
    }
    member->id = saved->id;
    member->token = saved->token;
    member->ticket = saved->ticket;
    member->has_token = true;
    member->last_received_us = now - PRESENT_US;
    member->is_owner = saved->is_owner;
    member->requests_done = saved->requests_done;
    member_enter(lobby, member, room, now);
    if (is_seated(saved)) {
        member_take_seat(member, (Side)saved->side, now);
        room->time_out.wanted[saved->side] = saved->holds_time_out;
    }
    member_become(member, STATES[saved->place], now);
    const Name name = name_clean(saved->name.text);
    member_set_name(member, &name);
    member->wins = saved->wins;
    member->absence_us = saved->absence_us;
    member->time_outs_used = saved->time_outs_used;
}

static void restore_match(Room *room, const SavedRoom *saved, Micros now) {
    Match *match = &room->match;
    const Score score = {match->rules.points, .points = {saved->points[0], saved->points[1]}};
    match_resume(match, score, (Side)saved->serve_to, now);
    match->longest_rally = saved->longest_rally;
    match->top_speed = saved->top_speed;
    for (Side side = 0; side < SIDE_NONE; side++) {
        match->computer_played[side] = saved->computer_played[side];
        room->names[side] = name_clean(saved->names[side].text);
    }
    if (room->time_out.wanted[SIDE_LEFT] || room->time_out.wanted[SIDE_RIGHT]) {
        time_out_begin(room, now);
    } else {
        room_set_phase(room, ROOM_MATCH, now);
    }
}

bool lobby_restore_room(Lobby *lobby, const SavedRoom *saved, Micros now) {
    const uint32_t rooms_opened = lobby->rooms_opened;
    uint32_t members_admitted = lobby->members_admitted;
    Room *room = NULL;
    if (is_coherent(saved) &&
        lobby->member_count + saved->member_count <= lobby->options.max_players) {
        room = room_create(lobby, (RoomKind)saved->kind, saved->rules, (Level)saved->invite.level,
                           now);
    }
    lobby->rooms_opened = (uint32_t)max64(rooms_opened, saved->id);
    if (room == NULL) {
        const LobbyStorage *storage = &lobby->options.storage;
        storage->forget_room(storage->context, saved->id);
        return false;
    }
    room->id = saved->id;
    room->is_saved = true;
    if (room->kind == ROOM_PRIVATE) {
        invite_adopt(lobby, room, &saved->invite);
    }
    /* A quick match goes on under its old rules, and then takes the server's. */
    if (room->kind == ROOM_QUICK) {
        match_set_rules(&room->match, rules_resolve(saved->rules, 0), now);
    } else {
        room->next_rules = rules_resolve(saved->invite.rules, lobby->options.points);
    }
    room->rotation = (Rotation)saved->invite.rotation;
    room->match.two_players = saved->two_players && room->kind == ROOM_SOLO;
    match_expect(&room->match, saved->rating);
    for (int i = 0; i < saved->member_count; i++) {
        restore_member(lobby, room, &saved->members[i], now);
        members_admitted = (uint32_t)max64(members_admitted, saved->members[i].id);
    }
    lobby->members_admitted = members_admitted;
    room->new_pairing = saved->new_pairing;
    const bool can_leave = saved->leaving != SIDE_NONE && room->seats[saved->leaving] != NULL;
    room->leaving = can_leave ? (Side)saved->leaving : SIDE_NONE;
    memcpy(room->series, saved->series, sizeof room->series);
    memcpy(room->tally, saved->tally, sizeof room->tally);
    if (saved->in_match) {
        restore_match(room, saved, now);
    }
    return true;
}
