/* A member is held by one program at a time, known by its join's nonce. That program may always
 * dial again. Another program of the same person takes over, unless it asks only for a vacant
 * place and this one is in use. */
#include "server/lobby/parts.h"
#include "shared/net/player_key.h"

void attach_link(Lobby *lobby, LinkId link, Member *member, const Join *join, Micros now) {
    const LobbyHooks *hooks = &lobby->options.hooks;
    Client *client = member->client;
    timer_heap_cancel(&lobby->pending, &lobby->links[link].timer);
    lobby->links[link].member = member;
    member->session = join->nonce;
    member->bot = join->bot;
    client->link = link;
    client->restored = false;
    client->last_received_us = now;
    client->downtime_us = 0;
    client->status.hidden = join->hidden;
    client->missed_until_us = now + MISSED_IN_VIEW_US;
    client->result_taken = client->result_sent = 0;
    snapshot_stream_restart(&client->stream, now);
    people_start_sending(member);
    member->room->revision++;
    member->court->watchers_us = now;
    court_wake(lobby, member->court, now);
    if (hooks->admit != NULL) {
        hooks->admit(hooks->context, link);
    }
}

bool attach_is_in_use(const Member *member, const Join *join, Micros now) {
    return member->session != join->nonce && member_has_link(member) &&
           now - member->client->last_received_us < LIVE_SEAT_US;
}

/* A program that starts afresh knows neither its ticks nor the ball, so it needs a new epoch. One
 * that has been gone for long knows only stale ones, and is made to drop them. */
static void restart_player(Member *member, Micros now) {
    Match *match = &member->court->match;
    member->court_changes++;
    if (member_has_paddle(member)) {
        match_give_seat(match, member->side, OCCUPANT_STAND_IN, now);
        if (match->frozen && event_has_flight(match_last_event(match))) {
            match_serve_again(match, now);
        }
    }
    member->client->status.paused = false;
}

/* Counts the member under its new address. Without the limit here, two addresses could fill the
 * server by joining from one and rejoining from the other. */
static bool move_address(Lobby *lobby, Member *member, Ip address) {
    if (ip_equal(address, member->address)) {
        return true;
    }
    const bool same_subscriber =
        ip_in_range(address, scope_range(member->address, SCOPE_SUBSCRIBER));
    if ((!same_subscriber && gate_address_is_full(lobby, address)) ||
        !address_counts_add(&lobby->addresses, address)) {
        return false;
    }
    address_counts_remove(&lobby->addresses, member->address);
    member->address = address;
    return true;
}

/* Someone who was only remembered comes through the gate like anyone else. */
static Refusal add_client(Lobby *lobby, const Peer *peer, Member *member, const Join *join,
                          Micros now) {
    Refusal refusal = gate_check_space(lobby, peer, now);
    if (refusal == REFUSAL_NONE && join_is_for_held_place(join)) {
        refusal = gate_check_password(lobby, peer, join, now);
    }
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (member->room->client_count >= ROOM_CLIENT_LIMIT) {
        return REFUSAL_ROOM_FULL;
    }
    gate_make_space(lobby, now);
    if (!member_add_client(lobby, member, peer->address, now)) {
        return REFUSAL_FULL;
    }
    member->ticket = gate_ticket_for(lobby, join);
    return REFUSAL_NONE;
}

/* Gives a member that 2.0.0 saved its real person, here and in the match that it is playing. */
static void claim(Lobby *lobby, Member *member, const KeyHash *person) {
    const KeyHash made_up = member->person->hash;
    const PersonId made_up_id = person_id(&made_up);
    while (member->person->results != NULL) {
        SavedRecord record = member->person->results->record;
        MatchResult *result = &record.result.told.result;
        person_confirm_result(lobby, member->person, result->id);
        record.id = ++lobby->records_made;
        record.result.person = *person;
        for (Side side = 0; side < SIDE_NONE; side++) {
            if (result->people[side] == made_up_id) {
                result->people[side] = person_id(person);
            }
        }
        unsaved_add(lobby, &record);
        person_owe_result(lobby, &record);
    }
    if (!person_add_member(lobby, person, member)) {
        return;
    }
    member->unclaimed = false;
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (key_hash_equal(&member->court->contestants[side].person, &made_up)) {
            member->court->contestants[side].person = *person;
        }
    }
}

/* For a join by the room's invite, which brings the person's name and any owner key. */
static void welcome_back(Lobby *lobby, Member *member, const Join *join, Micros now) {
    const bool had_left = member->has_left;
    member->has_left = false;
    member->is_owner |= owner_recognise(member->room, &member->person->hash, join);
    member_set_name(member, join->name.text[0] != '\0' ? &join->name : &member->wanted_name);
    if (had_left) {
        member->room->format->arrive(lobby, member, now);
        people_tell_of(lobby, member, NEWS_JOINED);
    }
}

Refusal attach_again(Lobby *lobby, LinkId link, Member *member, const Join *join, Micros now) {
    const Peer *peer = &lobby->links[link];
    const bool other_program = member->session != join->nonce;
    const bool starts_afresh = other_program || member->client == NULL;
    if (join->only_if_vacant && attach_is_in_use(member, join, now)) {
        return REFUSAL_SEAT_IN_USE;
    }
    court_update_freeze(member->court, &(NextDeadline){now, NEVER});
    if (member->client == NULL) {
        const Refusal refusal = add_client(lobby, peer, member, join, now);
        if (refusal != REFUSAL_NONE) {
            return refusal;
        }
    } else if (!move_address(lobby, member, peer->address)) {
        return REFUSAL_ADDRESS_FULL;
    }
    if (member_has_link(member)) {
        peer_close(lobby, member->client->link, other_program ? REFUSAL_REPLACED : REFUSAL_NONE);
    }
    if (member->unclaimed) {
        const KeyHash person = player_key_hash(&join->player);
        claim(lobby, member, &person);
    }
    if (starts_afresh) {
        restart_player(member, now);
    }
    if (join->mode == JOIN_ROOM) {
        welcome_back(lobby, member, join, now);
    }
    attach_link(lobby, link, member, join, now);
    member_report(lobby, member, LOBBY_REJOINED);
    return REFUSAL_NONE;
}
