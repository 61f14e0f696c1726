#include "server/lobby/state.h"

static Prompt player_prompt(const Lobby *lobby, const Member *member, const Member *opponent) {
    const MatchEvent *event = match_last_event(&member->room->match);
    if (member->waiting) {
        return PROMPT_NONE;
    }
    if (member->needs_key) {
        return member->unpaired ? PROMPT_UNPAIRED : PROMPT_READY;
    }
    if (opponent != NULL && (opponent->waiting || opponent->needs_key)) {
        return opponent->waiting ? PROMPT_OPPONENT_COMING : PROMPT_OPPONENT_AWAY;
    }
    return event_ends_match(event) && !member->wants_rematch && !lobby->draining ? PROMPT_REMATCH
                                                                                 : PROMPT_NONE;
}

RoomState room_state_of(const Lobby *lobby, const Member *member, Micros now) {
    const Room *room = member->room;
    RoomState room_state = {.visit = member->visit,
                            .own = (uint8_t)(member->waiting ? SIDE_NONE : member->side),
                            .rules = room->match.rules,
                            .level = (uint8_t)room->match.level,
                            .waiting = member->waiting,
                            .draining = lobby->draining};
    for (Side side = 0; side < SIDE_NONE; side++) {
        room_state.occupant[side] = (uint8_t)room->match.seats[side].occupant;
        room_state.epoch[side] = room->match.seats[side].epoch;
        room_state.wants_rematch[side] =
            room->seats[side] != NULL && room->seats[side]->wants_rematch;
    }
    if (member->side == SIDE_NONE) {
        room_state.prompt = member->offered ? PROMPT_SEAT_OFFERED : PROMPT_NONE;
        room_state.frozen = room->match.frozen;
        return room_state;
    }
    const Member *opponent = room->seats[side_other(member->side)];
    room_state.prompt = (uint8_t)player_prompt(lobby, member, opponent);
    room_state.can_pause = opponent == NULL && !member->waiting;
    room_state.seeking = room->kind == ROOM_QUICK && opponent == NULL && !member->unpaired;
    room_state.can_end_match = opponent != NULL && !member_present(opponent, now) &&
                               room_state.occupant[opponent->side] == OCCUPANT_STAND_IN;
    return room_state;
}

static void fill_roster(const Lobby *lobby, const Member *member, Roster *roster, Micros now) {
    const Room *room = member->room;
    *roster = (Roster){.room_state = member->stream.room_state,
                       .own_y = PADDLE_START_Y,
                       .shutdown_ms = (int)clamp64((lobby->drain_until_us - now) / MILLISECOND, 0,
                                                   lobby->draining ? INT32_MAX : 0),
                       .token = member->token,
                       .has_code = room->kind == ROOM_PRIVATE,
                       .code = room->key};
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Seat *seat = &room->match.seats[side];
        if (seat->occupant != OCCUPANT_COMPUTER) {
            roster->names[side] = room->seats[side]->name;
        }
        if (side == member->side) {
            roster->own_y = path_y(&seat->path, seat->path.end);
        }
    }
}

static void fill_net_stats(const Member *member, NetStats *net_stats) {
    const Room *room = member->room;
    *net_stats = (NetStats){.spectators = room->spectator_count};
    for (Side side = 0; side <= SIDE_NONE; side++) {
        const bool wanted = side == SIDE_NONE
                                ? member->stream.room_state.own == SIDE_NONE
                                : room->match.seats[side].occupant == OCCUPANT_PLAYER ||
                                      side == member->stream.room_state.own;
        if (wanted) {
            const SnapshotStream *stream =
                side == SIDE_NONE ? &member->stream : &room->seats[side]->stream;
            /* 0 means that it has not been measured. */
            net_stats->round_trip_ms[side] =
                (int)max64(stream->round_trip_us / MILLISECOND, stream->samples > 0);
            net_stats->jitter_ms[side] = (int)(stream->jitter_us / MILLISECOND);
        }
    }
}

void room_state_send_if_due(Lobby *lobby, Member *member, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (member->link == NO_LINK || now - member->last_received_us > SILENCE_US) {
        return;
    }
    const Match *match = &member->room->match;
    const RoomState room_state = room_state_of(lobby, member, now);
    /* The second time round only learns when the next is due. */
    while (snapshot_stream_due(&member->stream, &room_state, match, deadline)) {
        Message message;
        message.kind = MESSAGE_SNAPSHOT;
        snapshot_stream_compose(&member->stream, match, &message.snapshot, now);
        if (message.snapshot.has_roster) {
            fill_roster(lobby, member, &message.snapshot.roster, now);
        }
        if (message.snapshot.has_net_stats) {
            fill_net_stats(member, &message.snapshot.net_stats);
        }
        peer_send(lobby, member->link, &message);
    }
}
