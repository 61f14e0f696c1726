#include "server/lobby/index.h"
#include "server/lobby/moderation.h"
#include "server/lobby/parts.h"
#include "shared/protocol/secret.h"

#include <string.h>

static bool has_good_ticket(const Lobby *lobby, const Join *join) {
    const LobbyHooks *hooks = &lobby->options.hooks;
    return hooks->ticket_is_valid != NULL &&
           hooks->ticket_is_valid(hooks->context, &join->ticket) &&
           !lobby_has_revoked(lobby, &join->ticket);
}

/* Each right password takes back one wrong one, so that a crowd's typos do not add up. */
static Refusal check_password(Lobby *lobby, const Peer *link, const Join *join, Micros now) {
    static const Proof NO_PROOF;
    if (!link->needs_proof || has_good_ticket(lobby, join)) {
        return REFUSAL_NONE;
    }
    if (secret_equal(join->proof.bytes, NO_PROOF.bytes, sizeof join->proof.bytes)) {
        return REFUSAL_WRONG_PASSWORD;
    }
    if (!address_rate_has_room(&lobby->wrong_passwords, link->address, now)) {
        return REFUSAL_TOO_MANY_GUESSES;
    }
    if (!secret_equal(join->proof.bytes, link->proof.bytes, sizeof join->proof.bytes)) {
        address_rate_spend(&lobby->wrong_passwords, link->address, now);
        return REFUSAL_WRONG_PASSWORD;
    }
    address_rate_refund(&lobby->wrong_passwords, link->address);
    return REFUSAL_NONE;
}

/* A key is too long to guess, so a link works however many codes its address has got wrong. */
static Refusal check_invite(Lobby *lobby, const Peer *link, const Join *join, Lookup lookup,
                            Micros now) {
    if (!room_key_is_set(&join->key)) {
        if (!address_rate_has_room(&lobby->wrong_codes, link->address, now)) {
            return REFUSAL_TOO_MANY_GUESSES;
        }
        if (lookup == LOOKUP_MISSING) {
            address_rate_spend(&lobby->wrong_codes, link->address, now);
        }
    }
    return lookup == LOOKUP_MISSING ? REFUSAL_NO_SUCH_ROOM : REFUSAL_NONE;
}

static bool address_is_full(const Lobby *lobby, Ip address) {
    const int limit = lobby->options.max_per_address;
    return limit > 0 && address_counts_full(&lobby->addresses, address, limit);
}

static Refusal check_newcomer(Lobby *lobby, const Peer *link, const Join *join, Micros now) {
    const LobbyOptions *options = &lobby->options;
    if (lobby->draining) {
        return REFUSAL_DRAINING;
    }
    if (options->hosted && join->mode != JOIN_ROOM) {
        return REFUSAL_NEEDS_CODE;
    }
    if (lobby->member_count >= options->max_players && idle_find_longest(lobby, now) == NULL) {
        return REFUSAL_FULL;
    }
    if (address_is_full(lobby, link->address)) {
        return REFUSAL_ADDRESS_FULL;
    }
    return check_password(lobby, link, join, now);
}

/* The open room that a join with no invite goes to, if any. */
static Room *find_room(Lobby *lobby, const Join *join, Micros now) {
    switch (join->mode) {
    case JOIN_QUICK:
        return quick_take_seeker(lobby, now);
    case JOIN_WATCH:
        return quick_find_match_to_watch(lobby);
    default:
        return NULL;
    }
}

/* NULL when memory runs out. */
static Room *open_room(Lobby *lobby, const Join *join, Micros now) {
    const RoomKind kind = join->mode == JOIN_QUICK      ? ROOM_QUICK
                          : join->mode == JOIN_COMPUTER ? ROOM_SOLO
                                                        : ROOM_PRIVATE;
    /* The wall and a second player at the same machine need a room that nobody can join. */
    const bool allowed = kind == ROOM_SOLO || !rules_are_endless(join->rules);
    Room *room = room_create(lobby, kind, allowed ? join->rules : (Rules){0}, join->level, now);
    if (room != NULL) {
        room->match.two_players = kind == ROOM_SOLO && join->two_players;
        match_expect(&room->match, join->rating);
    }
    return room;
}

/* NULL when memory runs out. */
static Room *wake_room(Lobby *lobby, const SavedInvite *invite, Micros now) {
    Room *room = room_create(lobby, ROOM_PRIVATE, invite->rules, (Level)invite->level, now);
    if (room != NULL) {
        room->rotation = (Rotation)invite->rotation;
        invite_adopt(lobby, room, invite);
    }
    return room;
}

static Ticket ticket_for(const Lobby *lobby, const Join *join) {
    const LobbyHooks *hooks = &lobby->options.hooks;
    if (has_good_ticket(lobby, join)) {
        return join->ticket;
    }
    return hooks->issue_ticket != NULL ? hooks->issue_ticket(hooks->context) : (Ticket){0};
}

static void attach(Lobby *lobby, LinkId link, Member *member, Micros now) {
    const LobbyHooks *hooks = &lobby->options.hooks;
    timer_heap_cancel(&lobby->pending, &lobby->links[link].timer);
    lobby->links[link].member = member;
    member->link = link;
    member->last_received_us = now;
    member->downtime_us = 0;
    member->room->revision++;
    if (hooks->admit != NULL) {
        hooks->admit(hooks->context, link);
    }
}

static void place_newcomer(Member *member, const Join *join, Micros now) {
    Room *room = member->room;
    if (join->mode != JOIN_WATCH) {
        if (room_vacant_side(room) != SIDE_NONE && !room_has_queue(room)) {
            member_take_seat(member, room_vacant_side(room), now);
        } else {
            member_become(member, MEMBER_UNDECIDED, now);
        }
    }
    member_set_name(member, &join->name);
}

static Refusal admit_newcomer(Lobby *lobby, LinkId link, const Join *join, Micros now) {
    Peer *peer = &lobby->links[link];
    Refusal refusal = check_newcomer(lobby, peer, join, now);
    JoinTarget to = {0};
    if (refusal == REFUSAL_NONE && join->mode == JOIN_ROOM) {
        const Lookup lookup = invite_find(lobby, peer, join, &to);
        refusal = check_invite(lobby, peer, join, lookup, now);
        if (lookup == LOOKUP_PENDING) {
            return refusal; /* with none, the client repeats its join */
        }
    }
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    Room *room = join->mode == JOIN_ROOM ? to.room : find_room(lobby, join, now);
    if (room == NULL && join->mode == JOIN_WATCH) {
        return REFUSAL_NOTHING_TO_WATCH;
    }
    if (room != NULL && owner_has_barred(room, peer->address, now) &&
        !secret_equal(join->owner_key.bytes, room->owner_key.bytes, sizeof join->owner_key.bytes)) {
        return REFUSAL_REMOVED;
    }
    if (room != NULL && room_spectators(room) >= SPECTATOR_LIMIT) {
        return REFUSAL_ROOM_FULL;
    }
    if (lobby->member_count >= lobby->options.max_players) {
        member_dismiss(lobby, idle_find_longest(lobby, now), REFUSAL_IDLE, now);
    }
    const bool opens = room == NULL && !to.dormant;
    if (room == NULL) {
        room = opens ? open_room(lobby, join, now) : wake_room(lobby, &to.invite, now);
    }
    Member *member =
        room == NULL ? NULL : member_create(lobby, join, lobby->links[link].address, now);
    if (member == NULL) {
        return REFUSAL_FULL;
    }
    member->ticket = ticket_for(lobby, join);
    room->creator = opens ? peer->address : room->creator;
    member->is_owner = opens ? room->kind != ROOM_QUICK
                             : room->kind == ROOM_PRIVATE &&
                                   secret_equal(join->owner_key.bytes, room->owner_key.bytes,
                                                sizeof join->owner_key.bytes);
    member_enter(lobby, member, room, now);
    attach(lobby, link, member, now);
    place_newcomer(member, join, now);
    member_report(lobby, member, LOBBY_JOINED);
    return REFUSAL_NONE;
}

/* A program that starts afresh knows neither its ticks nor the ball, so it needs a new epoch. */
static void restart_player(Member *member, Micros now) {
    Match *match = &member->room->match;
    if (member_has_paddle(member)) {
        match_give_seat(match, member->side, OCCUPANT_STAND_IN, now);
        if (match->frozen && event_has_flight(match_last_event(match))) {
            match_serve_again(match, now);
        }
    }
    member->client.paused = false;
}

/* Counts the member under its new address. Without the limit here, two addresses could fill the
 * server by joining from one and rejoining from the other. */
static bool move_address(Lobby *lobby, Member *member, Ip address) {
    if (ip_equal(address, member->address)) {
        return true;
    }
    const bool same_subscriber =
        ip_in_range(address, scope_range(member->address, SCOPE_SUBSCRIBER));
    if ((!same_subscriber && address_is_full(lobby, address)) ||
        !address_counts_add(&lobby->addresses, address)) {
        return false;
    }
    address_counts_remove(&lobby->addresses, member->address);
    member->address = address;
    return true;
}

static Refusal admit_again(Lobby *lobby, LinkId link, Member *member, bool restarted, Micros now) {
    if (!move_address(lobby, member, lobby->links[link].address)) {
        return REFUSAL_ADDRESS_FULL;
    }
    if (member->link != NO_LINK) {
        peer_close(lobby, member->link, restarted ? REFUSAL_SEAT_IN_USE : REFUSAL_NONE);
    }
    room_update_freeze(member->room, &(NextDeadline){now, NEVER});
    if (restarted) {
        restart_player(member, now);
    }
    attach(lobby, link, member, now);
    snapshot_stream_restart(&member->stream, now);
    member->room->spectators_us = now;
    room_wake(lobby, member->room, now);
    member_report(lobby, member, LOBBY_REJOINED);
    return REFUSAL_NONE;
}

static Refusal take_token(Lobby *lobby, LinkId link, const Join *join, Micros now) {
    uint32_t key = 0;
    memcpy(&key, &join->token, sizeof key);
    Member *member = index_find(&lobby->by_token, key);
    if (member == NULL ||
        !secret_equal(join->token.bytes, member->token.bytes, sizeof join->token.bytes)) {
        return REFUSAL_SEAT_GONE;
    }
    const bool restarted = join->only_if_vacant || join->mode == JOIN_RELEASE;
    if (restarted && member->link != NO_LINK && now - member->last_received_us < LIVE_SEAT_US) {
        return REFUSAL_SEAT_IN_USE;
    }
    if (join->mode == JOIN_REJOIN) {
        return admit_again(lobby, link, member, restarted, now);
    }
    member_report(lobby, member, LOBBY_LEFT);
    member_destroy(lobby, member, REFUSAL_SEAT_GONE, now);
    peer_close(lobby, link, REFUSAL_SEAT_GONE);
    return REFUSAL_NONE;
}

static Refusal admit(Lobby *lobby, LinkId link, const Join *join, Micros now) {
    if (lobby_find_ban(lobby, lobby->links[link].address, now) != NULL) {
        return REFUSAL_BANNED;
    }
    if (join_has_token(join)) {
        return take_token(lobby, link, join, now);
    }
    /* A client that never got the answer to its join sends the same one again on a new link. */
    Member *member = index_find(&lobby->by_token, (uint32_t)join->nonce);
    if (member != NULL && !member->has_token && member->join_nonce == join->nonce) {
        return admit_again(lobby, link, member, false, now);
    }
    return admit_newcomer(lobby, link, join, now);
}

void admission_decide(Lobby *lobby, LinkId link, const Join *join, Micros now) {
    const Refusal refusal = admit(lobby, link, join, now);
    if (refusal != REFUSAL_NONE) {
        lobby_report(lobby, (LobbyEvent){.kind = LOBBY_REFUSED,
                                         .address = lobby->links[link].address,
                                         .refusal = refusal});
        peer_close(lobby, link, refusal);
    }
}
