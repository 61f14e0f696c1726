#include "server/lobby/parts.h"

static Prompt spectator_prompt(const Member *member) {
    const Room *room = member->room;
    if (member->state == MEMBER_UNDECIDED) {
        return room_vacant_side(room) != SIDE_NONE && !room_has_queue(room) ? PROMPT_SEAT_OFFERED
                                                                            : PROMPT_PLAY_OR_WATCH;
    }
    return member->state == MEMBER_CALLED ? PROMPT_SEAT_OFFERED : PROMPT_NONE;
}

static Prompt player_prompt(const Member *member) {
    const Room *room = member->room;
    const Member *opponent = member_opponent(member);
    const bool would_warm_up =
        room->kind == ROOM_PRIVATE && opponent == NULL && room->counts[MEMBER_CALLED] == 0;
    if (member->state == MEMBER_UNREADY || member->state == MEMBER_UNPAIRED) {
        return member->state == MEMBER_UNREADY ? PROMPT_READY : PROMPT_UNPAIRED;
    }
    if (member->state == MEMBER_FINISHED && (opponent == NULL || room->kind == ROOM_PRIVATE)) {
        return would_warm_up ? PROMPT_WARM_UP : PROMPT_REMATCH;
    }
    if (opponent != NULL && opponent->state == MEMBER_ARRIVING) {
        return PROMPT_OPPONENT_COMING;
    }
    if (opponent != NULL && opponent->state == MEMBER_UNREADY) {
        return PROMPT_OPPONENT_AWAY;
    }
    if (member->state == MEMBER_RESTING) {
        return room->kind == ROOM_PRIVATE ? PROMPT_WARM_UP : PROMPT_RESUME;
    }
    return member->state == MEMBER_FINISHED ? PROMPT_REMATCH : PROMPT_NONE;
}

static Prompt prompt_of(const Lobby *lobby, const Member *member, const RoomState *state) {
    if (member->side != SIDE_NONE && state->phase == ROOM_TIME_OUT &&
        state->time_out[member->side]) {
        return PROMPT_END_TIME_OUT;
    }
    /* Every other prompt leads to a new match, which a draining server does not start. */
    if (lobby->draining || member->state == MEMBER_ARRIVING) {
        return PROMPT_NONE;
    }
    if (member->side == SIDE_NONE) {
        return spectator_prompt(member);
    }
    return state->leaving[member->side] ? PROMPT_NONE : player_prompt(member);
}

static void fill_permissions(const Lobby *lobby, const Member *member, bool may[PERMISSION_COUNT],
                             Micros now) {
    const Room *room = member->room;
    const bool is_private = room->kind == ROOM_PRIVATE;
    may[MAY_PLAY] = is_private && member->state <= MEMBER_WATCHING && !lobby->draining;
    may[MAY_SIT_OUT] = is_private && member->state != MEMBER_WATCHING;
    may[MAY_SAY] = room->kind != ROOM_SOLO && member_is_listed(member);
    may[MAY_SET_RULES] = member->is_owner;
    may[MAY_REMOVE] = is_private && (member->is_owner || room->moderator == member);
    may[MAY_CHANGE_INVITE] = is_private && member->is_owner;
    if (member_has_paddle(member)) {
        const Member *opponent = member_opponent(member);
        may[MAY_PAUSE] = opponent == NULL || (lobby->draining && !member_has_paddle(opponent));
        may[MAY_END_MATCH] = absence_allows_ending(opponent, now);
        may[MAY_PLAY_ON] = may[MAY_END_MATCH] && room->phase == ROOM_MATCH && room->match.unscored;
        may[MAY_TIME_OUT] = time_out_allowed(lobby, member);
    }
}

static void fill_side(const Room *room, Side side, RoomState *state, Micros now) {
    const Member *player = room->seats[side];
    const bool at_result = room->phase == ROOM_RESULT;
    state->occupant[side] = (uint8_t)room->match.seats[side].occupant;
    state->epoch[side] = room->match.seats[side].epoch;
    state->wants_rematch[side] = at_result && player != NULL && player->state == MEMBER_READY;
    state->series[side] = (uint8_t)room->series[side];
    state->tally[side] = (uint8_t)room->tally[side];
    state->leaving[side] = queue_claims_seat(room, side, now);
    state->forfeited[side] = room->forfeited == side;
    state->computer_played[side] = at_result && room->match.computer_played[side];
    state->time_out[side] = room->time_out.wanted[side];
}

/* The end of the wait that this member's screen counts down, or NEVER. */
static Micros timer_ends_us(const Member *member) {
    const Room *room = member->room;
    return member->state == MEMBER_CALLED ? member_answer_by_us(member)
                                          : min64(time_out_ends_us(room), absence_ends_us(room));
}

static uint8_t computer_rating_steps(const Match *match) {
    const Seat *seat = &match->seats[match->seats[SIDE_RIGHT].occupant == OCCUPANT_COMPUTER];
    const int rating = seat->occupant == OCCUPANT_COMPUTER ? seat->ai.rating : RATING_MIN;
    return (uint8_t)((rating - RATING_MIN) / RATING_STEP);
}

RoomState room_state_of(const Lobby *lobby, const Member *member, Micros now) {
    const Room *room = member->room;
    const bool has_paddle = member_has_paddle(member);
    RoomState state = {.visit = member->visit,
                       .revision = room->roster_revision,
                       .requests_done = member->requests_done,
                       .kind = (uint8_t)room->kind,
                       .phase = (uint8_t)room->phase,
                       .own = (uint8_t)(has_paddle ? member->side : SIDE_NONE),
                       .level = (uint8_t)room->match.level,
                       .rating_steps = computer_rating_steps(&room->match),
                       .waiting = member->state == MEMBER_ARRIVING,
                       .draining = lobby->draining,
                       .frozen = member->side == SIDE_NONE && room->match.frozen,
                       .two_players = room->match.two_players,
                       .rules = room->match.rules,
                       .next_rules = room->next_rules,
                       .rotation = (uint8_t)room->rotation};
    fill_side(room, SIDE_LEFT, &state, now);
    fill_side(room, SIDE_RIGHT, &state, now);
    fill_permissions(lobby, member, state.may, now);
    state.prompt = (uint8_t)prompt_of(lobby, member, &state);
    if (member->side != SIDE_NONE) {
        state.seeking = room->kind == ROOM_QUICK && member_opponent(member) == NULL &&
                        member->state != MEMBER_UNPAIRED;
        state.time_outs_left = (uint8_t)(TIME_OUTS_PER_MATCH - member->time_outs_used);
    }
    state.has_timer = timer_ends_us(member) != NEVER;
    return state;
}

static int ms_until(Micros when_us, Micros now) {
    return (int)clamp64((when_us - now) / MILLISECOND, 0, INT32_MAX);
}

static void fill_roster(const Lobby *lobby, const Member *member, Roster *roster, Micros now) {
    const Room *room = member->room;
    const RoomState *state = &member->stream.room_state;
    *roster = (Roster){.room_state = *state,
                       .id = member->id,
                       .own_y = PADDLE_START_Y,
                       .shutdown_ms = lobby->draining ? ms_until(lobby->drain_until_us, now) : 0,
                       .timer_ms = state->has_timer ? ms_until(timer_ends_us(member), now) : 0,
                       .token = member->token,
                       .has_code = room->kind == ROOM_PRIVATE,
                       .ticket = member->ticket,
                       .run = lobby->run,
                       .key = room->invite_key,
                       .code = room->key};
    if (state->may[MAY_CHANGE_INVITE]) {
        roster->owner_key = room->owner_key;
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Seat *seat = &room->match.seats[side];
        if (seat->occupant != OCCUPANT_COMPUTER && room->seats[side] != NULL) {
            roster->names[side] = room->seats[side]->name;
        } else if (room->forfeited == side) {
            roster->names[side] = room->names[side];
        }
        if (side == member->side) {
            roster->own_y = path_y(&seat->path, seat->path.end);
        }
    }
}

static void fill_net_stats(const Member *member, NetStats *net_stats) {
    const Room *room = member->room;
    *net_stats = (NetStats){.spectators = room_spectators(room)};
    for (Side side = 0; side <= SIDE_NONE; side++) {
        const bool wanted = side == SIDE_NONE
                                ? member->stream.room_state.own == SIDE_NONE
                                : room->match.seats[side].occupant == OCCUPANT_PLAYER ||
                                      side == member->stream.room_state.own;
        if (wanted && (side == SIDE_NONE || room->seats[side] != NULL)) {
            const SnapshotStream *stream =
                side == SIDE_NONE ? &member->stream : &room->seats[side]->stream;
            /* 0 means that it has not been measured. */
            net_stats->round_trip_ms[side] =
                (int)max64(stream->round_trip_us / MILLISECOND, stream->samples > 0);
            net_stats->jitter_ms[side] = (int)(stream->jitter_us / MILLISECOND);
        }
    }
}

/* The list of people never causes a snapshot, and waits for the next if it does not fit in this
 * one. So spectators who come and go change nothing about when a player is sent the match. */
static void send_snapshot(Lobby *lobby, Member *member, Message *message) {
    Snapshot *snapshot = &message->snapshot;
    const int first = snapshot_stream_people_needed(&member->stream, member->room->revision);
    snapshot->has_people = first < PEOPLE_LISTED;
    if (snapshot->has_people) {
        people_fill_page(member, first, &snapshot->people);
        if (peer_send(lobby, member->link, message)) {
            snapshot_stream_people_sent(&member->stream, member->room->revision, &snapshot->people);
            return;
        }
        snapshot->has_people = false;
    }
    peer_send(lobby, member->link, message);
}

void room_state_send_if_due(Lobby *lobby, Member *member, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (member->link == NO_LINK || now - member->last_received_us > SILENCE_US) {
        return;
    }
    const Match *match = &member->room->match;
    const RoomState room_state = room_state_of(lobby, member, now);
    /* After a snapshot is sent, the second call of snapshot_stream_due sets the next deadline. */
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
        send_snapshot(lobby, member, &message);
    }
}
