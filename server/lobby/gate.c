/* The checks that a join must pass, whichever room it is for. */
#include "server/lobby/moderation.h"
#include "server/lobby/parts.h"
#include "shared/protocol/secret.h"

static bool has_good_ticket(const Lobby *lobby, const Join *join) {
    const LobbyHooks *hooks = &lobby->options.hooks;
    return hooks->ticket_is_valid != NULL &&
           hooks->ticket_is_valid(hooks->context, &join->ticket) &&
           !lobby_has_revoked(lobby, &join->ticket);
}

/* Each right password takes back one wrong one, so that a crowd's typos do not add up. */
Refusal gate_check_password(Lobby *lobby, const Peer *peer, const Join *join, Micros now) {
    static const Proof NO_PROOF;
    if (!peer->needs_proof || has_good_ticket(lobby, join)) {
        return REFUSAL_NONE;
    }
    if (secret_equal(join->proof.bytes, NO_PROOF.bytes, sizeof join->proof.bytes)) {
        return REFUSAL_WRONG_PASSWORD;
    }
    if (!address_rate_has_room(&lobby->wrong_passwords, peer->address, now)) {
        return REFUSAL_TOO_MANY_GUESSES;
    }
    if (!secret_equal(join->proof.bytes, peer->proof.bytes, sizeof join->proof.bytes)) {
        address_rate_spend(&lobby->wrong_passwords, peer->address, now);
        return REFUSAL_WRONG_PASSWORD;
    }
    address_rate_refund(&lobby->wrong_passwords, peer->address);
    return REFUSAL_NONE;
}

/* A key is too long to guess, so a link works however many codes its address has got wrong. */
Refusal gate_check_invite(Lobby *lobby, const Peer *peer, const Join *join, Lookup lookup,
                          Micros now) {
    if (!room_key_is_set(&join->key)) {
        if (!address_rate_has_room(&lobby->wrong_codes, peer->address, now)) {
            return REFUSAL_TOO_MANY_GUESSES;
        }
        if (lookup == LOOKUP_MISSING) {
            address_rate_spend(&lobby->wrong_codes, peer->address, now);
        }
    }
    return lookup == LOOKUP_MISSING ? REFUSAL_NO_SUCH_ROOM : REFUSAL_NONE;
}

bool gate_address_is_full(const Lobby *lobby, Ip address) {
    const int limit = lobby->options.max_per_address;
    return limit > 0 && address_counts_full(&lobby->addresses, address, limit);
}

Refusal gate_check_space(Lobby *lobby, const Peer *peer, Micros now) {
    if (lobby->draining) {
        return REFUSAL_DRAINING;
    }
    if (lobby->client_count >= lobby->options.max_players &&
        idle_find_longest(lobby, now) == NULL) {
        return REFUSAL_FULL;
    }
    return gate_address_is_full(lobby, peer->address) ? REFUSAL_ADDRESS_FULL : REFUSAL_NONE;
}

/* Where the room keeps places, they lose only their connection. */
void gate_make_space(Lobby *lobby, Micros now) {
    if (lobby->client_count < lobby->options.max_players) {
        return;
    }
    Member *idle = idle_find_longest(lobby, now);
    LobbyEvent event = member_event(idle, LOBBY_DISMISSED);
    event.refusal = REFUSAL_IDLE;
    lobby_report(lobby, event);
    member_let_go(lobby, idle, REFUSAL_IDLE, now);
}

Ticket gate_ticket_for(const Lobby *lobby, const Join *join) {
    const LobbyHooks *hooks = &lobby->options.hooks;
    if (has_good_ticket(lobby, join)) {
        return join->ticket;
    }
    return hooks->issue_ticket != NULL ? hooks->issue_ticket(hooks->context) : (Ticket){0};
}
