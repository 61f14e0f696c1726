#include "server/lobby/index.h"
#include "server/lobby/moderation.h"
#include "server/lobby/parts.h"
#include "shared/net/player_key.h"
#include "shared/protocol/player_name.h"

#include <stdlib.h>
#include <string.h>

/* One join, on its way in. */
typedef struct Arrival {
    LinkId link;
    Peer *peer;
    const Join *join;
    KeyHash person;
    Micros now;
} Arrival;

static Member *first_member_of(const Lobby *lobby, const KeyHash *hash) {
    const Person *person = person_find(lobby, hash);
    return person == NULL ? NULL : person->members;
}

/* The person's place in that room. With NULL, their quick match or game against the computer. */
static Member *find_place(const Lobby *lobby, const KeyHash *person, const Room *room) {
    Member *member = first_member_of(lobby, person);
    while (member != NULL && (member->onlooker || (room != NULL ? member->room != room
                                                                : room_is_private(member->room)))) {
        member = member->next_of_person;
    }
    return member;
}

/* A client that never got the answer to its join sends the same one again on a new link. */
static Member *find_repeated(const Lobby *lobby, const Arrival *arrival) {
    Member *member = first_member_of(lobby, &arrival->person);
    while (member != NULL && (member->session != arrival->join->nonce || member->client == NULL)) {
        member = member->next_of_person;
    }
    return member;
}

/* 2.0.0 knew no keys, so its members are recognised by name. The owner must show the owner key. */
static Member *find_unclaimed(const Room *room, const Arrival *arrival) {
    const bool is_owner = owner_recognise(room, &arrival->person, arrival->join);
    for (Member *member = room->members; member != NULL; member = member->next) {
        if (member->unclaimed &&
            (member->is_owner ? is_owner : member->name_hash == name_hash(&arrival->join->name))) {
            return member;
        }
    }
    return NULL;
}

/* NULL when memory runs out. */
static Room *open_room(Lobby *lobby, const Arrival *arrival) {
    const Join *join = arrival->join;
    RoomKind kind = ROOM_PRIVATE;
    Rules rules = rules_are_endless(join->rules) ? (Rules){0} : join->rules;
    if (join->mode == JOIN_QUICK) {
        kind = ROOM_QUICK;
        rules = (Rules){0};
    } else if (join->mode == JOIN_COMPUTER) {
        /* The wall and a second player at the same machine need a room that nobody can join. */
        kind = ROOM_SOLO;
        rules = join->rules;
    }
    Room *room = room_create(lobby, kind, format_for(kind, ROTATION_WINNER_STAYS), rules,
                             join->level, arrival->now);
    if (room == NULL) {
        return NULL;
    }
    room->creator = arrival->peer->address;
    if (kind != ROOM_QUICK) {
        room->owner = arrival->person;
    }
    room->courts->match.two_players = kind == ROOM_SOLO && join->two_players;
    match_expect(&room->courts->match, join->rating);
    return room;
}

/* NULL when memory runs out. */
static Room *open_stored_room(Lobby *lobby, const SavedInvite *invite, Micros now) {
    Room *room = room_create(lobby, ROOM_PRIVATE, format_for(ROOM_PRIVATE, invite->rotation),
                             invite->rules, (Level)invite->level, now);
    if (room != NULL) {
        invite_adopt(lobby, room, invite);
    }
    return room;
}

/* The room may be NULL, if memory ran out. */
static Refusal add_member(Lobby *lobby, const Arrival *arrival, Room *room) {
    const Join *join = arrival->join;
    const Micros now = arrival->now;
    Member *member = room == NULL ? NULL : member_create(lobby, &arrival->person, NULL);
    if (member == NULL) {
        return REFUSAL_FULL;
    }
    if (!member_add_client(lobby, member, arrival->peer->address, now)) {
        member_destroy(lobby, member, REFUSAL_NONE, now);
        return REFUSAL_FULL;
    }
    member->ticket = gate_ticket_for(lobby, join);
    member->level = join->level;
    member->onlooker = join->mode == JOIN_WATCH || (join->onlooker && room_is_private(room));
    member->is_owner = owner_recognise(room, &arrival->person, join);
    member_enter(lobby, member, room, now);
    member_set_name(member, &join->name);
    people_tell_of(lobby, member, NEWS_JOINED);
    attach_link(lobby, arrival->link, member, join, now);
    if (!member->onlooker) {
        room->format->arrive(lobby, member, now);
    }
    member_report(lobby, member, LOBBY_JOINED);
    return REFUSAL_NONE;
}

/* A person has one quick match or game against the computer at a time. */
static Refusal give_up_old_game(Lobby *lobby, const Arrival *arrival) {
    Member *old = find_place(lobby, &arrival->person, NULL);
    if (old == NULL) {
        return REFUSAL_NONE;
    }
    if (arrival->join->only_if_vacant && attach_is_in_use(old, arrival->join, arrival->now)) {
        return REFUSAL_SEAT_IN_USE;
    }
    member_quit(lobby, old, REFUSAL_REPLACED, arrival->now);
    return REFUSAL_NONE;
}

static Refusal admit_without_invite(Lobby *lobby, const Arrival *arrival) {
    const JoinMode mode = arrival->join->mode;
    if (lobby->options.hosted) {
        return REFUSAL_NEEDS_CODE;
    }
    Refusal refusal = gate_check_password(lobby, arrival->peer, arrival->join, arrival->now);
    if (refusal == REFUSAL_NONE && (mode == JOIN_QUICK || mode == JOIN_COMPUTER) &&
        !lobby->draining) {
        refusal = give_up_old_game(lobby, arrival);
    }
    if (refusal == REFUSAL_NONE) {
        refusal = gate_check_space(lobby, arrival->peer, arrival->now);
    }
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    Room *room = mode == JOIN_WATCH ? quick_find_match_to_watch(lobby) : NULL;
    if (mode == JOIN_WATCH && room == NULL) {
        return REFUSAL_NOTHING_TO_WATCH;
    }
    gate_make_space(lobby, arrival->now);
    if (mode == JOIN_QUICK) {
        room = quick_take_seeker(lobby, arrival->now);
    }
    return add_member(lobby, arrival, room != NULL ? room : open_room(lobby, arrival));
}

static Refusal admit_newcomer_by_invite(Lobby *lobby, const Arrival *arrival, JoinTarget *to) {
    const Micros now = arrival->now;
    const Refusal refusal = gate_check_space(lobby, arrival->peer, now);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (to->room != NULL && to->room->client_count >= ROOM_CLIENT_LIMIT) {
        return REFUSAL_ROOM_FULL;
    }
    const RoomCode code = to->room != NULL ? to->room->code : arrival->join->code;
    const bool is_owner = to->room != NULL
                              ? owner_recognise(to->room, &arrival->person, arrival->join)
                              : owner_of_invite(&to->invite, &arrival->person, arrival->join);
    if (!is_owner && dismissals_bar(lobby, code, &arrival->person, arrival->peer->address, now)) {
        return REFUSAL_REMOVED;
    }
    gate_make_space(lobby, now);
    if (to->room == NULL) {
        to->room =
            to->stored ? open_stored_room(lobby, &to->invite, now) : open_room(lobby, arrival);
        if (to->room != NULL) {
            table_adopt(to->room, &to->invite.table, to->rows);
        }
    }
    return add_member(lobby, arrival, to->room);
}

static Refusal admit_by_invite(Lobby *lobby, const Arrival *arrival, JoinTarget *to) {
    const Join *join = arrival->join;
    Refusal refusal = gate_check_password(lobby, arrival->peer, join, arrival->now);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    Lookup lookup = invite_find(lobby, arrival->peer, join, to);
    const bool in_memory = lookup == LOOKUP_FOUND && to->room != NULL;
    Member *member = in_memory ? find_place(lobby, &arrival->person, to->room) : NULL;
    /* A code is short enough to guess, so it wakes a dormant room only for its own people. */
    if (in_memory && member == NULL && room_is_dormant(to->room) && !room_key_is_set(&join->key) &&
        !lobby->options.hosted) {
        lookup = LOOKUP_MISSING;
    }
    refusal = gate_check_invite(lobby, arrival->peer, join, lookup, arrival->now);
    if (refusal != REFUSAL_NONE || lookup == LOOKUP_PENDING) {
        return refusal; /* with none, the client repeats its join */
    }
    if (in_memory && member == NULL) {
        member = find_unclaimed(to->room, arrival);
    }
    if (member != NULL && !join->onlooker) {
        return attach_again(lobby, arrival->link, member, join, arrival->now);
    }
    return admit_newcomer_by_invite(lobby, arrival, to);
}

/* By its token if the join has one, and otherwise by the person. */
static Member *find_held_place(const Lobby *lobby, const Arrival *arrival) {
    const Join *join = arrival->join;
    if (token_is_set(&join->token)) {
        uint32_t token_start = 0;
        memcpy(&token_start, &join->token, sizeof token_start);
        Member *member = index_find(&lobby->by_token, token_start);
        return member != NULL && token_equal(&join->token, &member->token) ? member : NULL;
    }
    const Room *room = join->has_code ? index_find(&lobby->by_code, join->code) : NULL;
    return join->has_code && room == NULL ? NULL : find_place(lobby, &arrival->person, room);
}

static Refusal admit_to_held_place(Lobby *lobby, const Arrival *arrival) {
    const Join *join = arrival->join;
    const Micros now = arrival->now;
    Member *member = find_held_place(lobby, arrival);
    if (member == NULL || member->has_left) {
        return dismissals_explain(lobby, join, &arrival->person, now);
    }
    if (join->mode == JOIN_REJOIN) {
        return attach_again(lobby, arrival->link, member, join, now);
    }
    if (attach_is_in_use(member, join, now)) {
        return REFUSAL_SEAT_IN_USE;
    }
    member_quit(lobby, member, REFUSAL_SEAT_GONE, now);
    peer_close(lobby, arrival->link, REFUSAL_SEAT_GONE);
    return REFUSAL_NONE;
}

static Refusal admit(Lobby *lobby, const Arrival *arrival) {
    const Join *join = arrival->join;
    if (lobby_find_ban(lobby, arrival->peer->address, arrival->now) != NULL) {
        return REFUSAL_BANNED;
    }
    if (join_is_for_held_place(join)) {
        return admit_to_held_place(lobby, arrival);
    }
    Member *member = find_repeated(lobby, arrival);
    if (member != NULL) {
        return attach_again(lobby, arrival->link, member, join, arrival->now);
    }
    if (join->mode != JOIN_ROOM) {
        return admit_without_invite(lobby, arrival);
    }
    JoinTarget to = {0};
    const Refusal refusal = admit_by_invite(lobby, arrival, &to);
    free(to.rows);
    return refusal;
}

static void open_cup_if_asked(Lobby *lobby, const Member *member, const Join *join, Micros now) {
    if (member != NULL && member->is_owner && join->cup.minutes != 0 &&
        !join_is_for_held_place(join) && room_is_private(member->room) &&
        member->room->cup == NULL) {
        cup_open(lobby, member->room, join->cup, now);
    }
}

void admission_decide(Lobby *lobby, LinkId link, const Join *join, Micros now) {
    const Arrival arrival = {link, &lobby->links[link], join, player_key_hash(&join->player), now};
    const Refusal refusal = admit(lobby, &arrival);
    if (refusal != REFUSAL_NONE) {
        lobby_report(lobby, (LobbyEvent){.kind = LOBBY_REFUSED,
                                         .address = arrival.peer->address,
                                         .refusal = refusal});
        peer_close(lobby, link, refusal);
    } else {
        open_cup_if_asked(lobby, arrival.peer->member, join, now);
    }
}
