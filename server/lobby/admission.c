#include "server/lobby/index.h"
#include "server/lobby/state.h"

#include <string.h>

/* A client that is running is never silent for this long on a working link. */
static const Micros LIVE_SEAT_US = 700 * MILLISECOND;

/* In a time that does not depend on where they differ. */
static bool same_secret(const uint8_t a[16], const uint8_t b[16]) {
    volatile uint8_t difference = 0;
    for (int i = 0; i < 16; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference == 0;
}

static Refusal check_secrets(Lobby *lobby, const Peer *link, const Join *join, Micros now) {
    static const Proof NO_PROOF;
    if (link->needs_proof && same_secret(join->proof.bytes, NO_PROOF.bytes)) {
        return REFUSAL_WRONG_PASSWORD;
    }
    if (!link->needs_proof && join->mode != JOIN_ROOM) {
        return REFUSAL_NONE;
    }
    if (!address_rate_has_room(&lobby->guesses, link->address, now)) {
        return REFUSAL_TOO_MANY_GUESSES;
    }
    const bool known_code = lobby->options.hosted ? join->code == lobby->options.hosted_code
                                                  : index_find(&lobby->by_code, join->code) != NULL;
    Refusal refusal = join->mode == JOIN_ROOM && !known_code ? REFUSAL_NO_SUCH_ROOM : REFUSAL_NONE;
    if (link->needs_proof && !same_secret(join->proof.bytes, link->proof.bytes)) {
        refusal = REFUSAL_WRONG_PASSWORD;
    }
    if (refusal != REFUSAL_NONE) {
        address_rate_spend(&lobby->guesses, link->address, now);
    }
    return refusal;
}

static Refusal check_newcomer(Lobby *lobby, const Peer *link, const Join *join, Micros now) {
    const LobbyOptions *options = &lobby->options;
    if (lobby->draining) {
        return REFUSAL_DRAINING;
    }
    if (options->hosted && join->mode != JOIN_ROOM) {
        return REFUSAL_NEEDS_CODE;
    }
    if (lobby->member_count >= options->max_players) {
        return REFUSAL_FULL;
    }
    if (options->max_per_address > 0 &&
        address_counts_full(&lobby->addresses, link->address, options->max_per_address)) {
        return REFUSAL_ADDRESS_FULL;
    }
    return check_secrets(lobby, link, join, now);
}

/* NULL when memory runs out. */
static Room *room_for(Lobby *lobby, const Join *join, Micros now) {
    static const RoomKind KINDS[] = {[JOIN_QUICK] = ROOM_QUICK,
                                     [JOIN_COMPUTER] = ROOM_SOLO,
                                     [JOIN_CREATE] = ROOM_PRIVATE,
                                     [JOIN_ROOM] = ROOM_PRIVATE};
    Room *room = join->mode == JOIN_ROOM ? index_find(&lobby->by_code, join->code) : NULL;
    const bool quick = join->mode == JOIN_QUICK;
    if (quick) {
        room = quick_take_seeker(lobby, now);
    }
    const Rules rules = quick ? (Rules){0} : join->rules;
    /* Nobody else can take the wall's seat. */
    const RoomKind kind = rules_are_endless(rules) ? ROOM_SOLO : KINDS[join->mode];
    return room != NULL ? room : room_create(lobby, kind, rules, join->level, now);
}

static void attach(Lobby *lobby, LinkId link, Member *member, Micros now) {
    const LobbyHooks *hooks = &lobby->options.hooks;
    timer_heap_cancel(&lobby->pending, &lobby->links[link].timer);
    lobby->links[link].member = member;
    member->link = link;
    member->last_received_us = now;
    if (hooks->admit != NULL) {
        hooks->admit(hooks->context, link);
    }
}

static Refusal admit_newcomer(Lobby *lobby, LinkId link, const Join *join, Micros now) {
    const Refusal refusal = check_newcomer(lobby, &lobby->links[link], join, now);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    Room *room = room_for(lobby, join, now);
    if (room != NULL && room->spectator_count >= SPECTATOR_LIMIT) {
        return REFUSAL_ROOM_FULL;
    }
    Member *member = room == NULL ? NULL : member_create(lobby, join, lobby->links[link].address);
    if (member == NULL) {
        return REFUSAL_FULL;
    }
    attach(lobby, link, member, now);
    room_enter(lobby, room, member, now);
    member_report(lobby, member, LOBBY_JOINED);
    return REFUSAL_NONE;
}

/* A program that starts afresh knows neither its ticks nor the ball, so it needs a new epoch. */
static void restart_player(Member *member, Micros now) {
    Match *match = &member->room->match;
    if (member->side != SIDE_NONE && !member->waiting) {
        match_give_seat(match, member->side, OCCUPANT_STAND_IN, now);
        if (match->frozen) {
            match_serve_again(match, now);
        }
    }
    member->paused = false;
}

static Refusal admit_again(Lobby *lobby, LinkId link, const Join *join, Micros now) {
    uint32_t key = 0;
    memcpy(&key, &join->token, sizeof key);
    Member *member = index_find(&lobby->by_token, key);
    if (member == NULL || !same_secret(join->token.bytes, member->token.bytes)) {
        return REFUSAL_SEAT_GONE;
    }
    if (join->only_if_vacant && member->link != NO_LINK &&
        now - member->last_received_us < LIVE_SEAT_US) {
        return REFUSAL_SEAT_IN_USE;
    }
    if (member->link != NO_LINK) {
        peer_close(lobby, member->link, join->only_if_vacant ? REFUSAL_SEAT_IN_USE : REFUSAL_NONE);
    }
    room_update_freeze(member->room, &(NextDeadline){now, NEVER});
    if (join->only_if_vacant) {
        restart_player(member, now);
    }
    attach(lobby, link, member, now);
    snapshot_stream_restart(&member->stream, now);
    member->room->spectators_us = now;
    room_wake(lobby, member->room, now);
    member_report(lobby, member, LOBBY_REJOINED);
    return REFUSAL_NONE;
}

void admission_decide(Lobby *lobby, LinkId link, const Join *join, Micros now) {
    const Refusal refusal = join->mode == JOIN_REJOIN ? admit_again(lobby, link, join, now)
                                                      : admit_newcomer(lobby, link, join, now);
    if (refusal != REFUSAL_NONE) {
        lobby_report(lobby, (LobbyEvent){.kind = LOBBY_REFUSED,
                                         .address = lobby->links[link].address,
                                         .refusal = refusal});
        peer_close(lobby, link, refusal);
    }
}
