#include "server/lobby/parts.h"
#include "shared/net/player_key.h"

static Prompt player_prompt(const Member *member, Micros now) {
    const Member *opponent = member_opponent(member);
    const bool warms_up = member->room->format->warms_up;
    if (member->state == MEMBER_UNREADY || member->state == MEMBER_UNPAIRED) {
        return member->state == MEMBER_UNREADY ? PROMPT_READY : PROMPT_UNPAIRED;
    }
    if (member->state == MEMBER_FINISHED && (opponent == NULL || warms_up)) {
        const bool alone = opponent == NULL && member->room->counts[MEMBER_CALLED] == 0;
        return warms_up && alone ? PROMPT_WARM_UP : PROMPT_REMATCH;
    }
    if (opponent != NULL && opponent->state == MEMBER_ARRIVING) {
        return PROMPT_OPPONENT_COMING;
    }
    if (opponent != NULL && (opponent->state == MEMBER_UNREADY ||
                             (opponent->state == MEMBER_READY && member->state == MEMBER_READY &&
                              member_presence(opponent, now) != PRESENCE_HERE))) {
        return PROMPT_OPPONENT_AWAY;
    }
    if (member->state == MEMBER_RESTING) {
        return warms_up ? PROMPT_WARM_UP : PROMPT_RESUME;
    }
    return member->state == MEMBER_FINISHED ? PROMPT_REMATCH : PROMPT_NONE;
}

static void fill_player(const Lobby *lobby, const Member *member, RoomState *state, Micros now) {
    const Court *court = member->court;
    const Member *opponent = member_opponent(member);
    bool *may = state->may;
    may[MAY_PAUSE] = opponent == NULL || (lobby->draining && !member_has_paddle(opponent));
    may[MAY_END_MATCH] = absence_allows_ending(opponent, now);
    may[MAY_PLAY_ON] = may[MAY_END_MATCH] && court->phase == ROOM_MATCH && court->match.unscored;
    may[MAY_TIME_OUT] = time_out_allowed(lobby, member);
    state->own = (uint8_t)member->side;
    state->time_outs_left = (uint8_t)(TIME_OUTS_PER_MATCH - court->time_out.used[member->side]);
    if (court->phase == ROOM_TIME_OUT && court->time_out.wanted[member->side]) {
        state->prompt = PROMPT_END_TIME_OUT;
    } else if (!state->leaving[member->side]) {
        state->prompt = (uint8_t)player_prompt(member, now);
    }
}

static void fill_room_permissions(const Member *member, bool may[PERMISSION_COUNT]) {
    const Room *room = member->room;
    const bool owns = member->is_owner && !member->onlooker;
    may[MAY_SAY] = room->format != &SOLO_FORMAT && !member->onlooker;
    may[MAY_SET_RULES] = owns;
    may[MAY_CHANGE_INVITE] = owns && room_is_private(room);
    may[MAY_EDIT_TABLE] = may[MAY_CHANGE_INVITE];
    may[MAY_REMOVE] = may[MAY_CHANGE_INVITE] || room->moderator == member;
    may[MAY_START_CUP] = member->is_owner && room_is_private(room);
    may[MAY_CHOOSE_COURT] = member->side == SIDE_NONE && room->courts->next != NULL;
}

/* Between matches, the series is shown only while the two who play it are in their seats. */
static bool shows_series(const Court *court) {
    if (court->phase != ROOM_IDLE && court->phase != ROOM_WARM_UP) {
        return true;
    }
    return series_has_contestant(court, SIDE_LEFT) && series_has_contestant(court, SIDE_RIGHT);
}

static void fill_side(const Court *court, Side side, RoomState *state, Micros now) {
    const Member *player = court->seats[side];
    const bool at_result = court->phase == ROOM_RESULT;
    state->occupant[side] = (uint8_t)court->match.seats[side].occupant;
    state->epoch[side] = court->match.seats[side].epoch;
    state->presence[side] =
        (uint8_t)(player != NULL ? member_presence(player, now) : PRESENCE_HERE);
    state->wants_rematch[side] = at_result && player != NULL && player->state == MEMBER_READY;
    if (shows_series(court)) {
        state->series[side] = (uint8_t)court->series[side];
        state->tally[side] = (uint8_t)court->tally[side];
    }
    state->leaving[side] = court->leaving == side && court_seat_is_claimed(court, side, now);
    state->forfeited[side] = court->forfeited == side;
    state->computer_played[side] = at_result && court->match.computer_played[side];
    state->time_out[side] = court->time_out.wanted[side];
}

/* The soonest of a seat's deadlines to come. Its kind is COUNTDOWN_NONE if there is none. */
static Countdown seat_countdown(const Court *court, Side side, Micros now) {
    const Member *member = court->seats[side];
    Countdown soonest = court->seat_countdowns[side];
    if (soonest.kind == COUNTDOWN_NONE || soonest.ends_us <= now) {
        soonest = (Countdown){COUNTDOWN_NONE, .ends_us = NEVER};
    }
    if (member != NULL && !court->room->format->keeps_places &&
        member_presence(member, now) == PRESENCE_GONE &&
        member_expires_us(member) < soonest.ends_us) {
        soonest = (Countdown){COUNTDOWN_RETURN, .ends_us = member_expires_us(member)};
    }
    if (absence_ends_us(court, side) < soonest.ends_us) {
        soonest = (Countdown){COUNTDOWN_UNSCORED, .ends_us = absence_ends_us(court, side)};
    }
    return soonest;
}

/* `side` is SIDE_NONE for the court's own. */
static Countdown countdown_shown(const Court *court, Side side, Micros now) {
    if (side != SIDE_NONE) {
        return seat_countdown(court, side, now);
    }
    return court->call.kind != COUNTDOWN_NONE ? court->call : court->time_out.countdown;
}

static void fill_countdowns(const Court *court, RoomState *state, Micros now) {
    for (Side side = 0; side <= SIDE_NONE; side++) {
        const Countdown countdown = countdown_shown(court, side, now);
        if (countdown.kind != COUNTDOWN_NONE && countdown.ends_us > now) {
            state->countdowns[side] = (uint8_t)countdown.kind;
            state->countdown_marks[side] = (uint8_t)(countdown.ends_us / (SECOND / 2));
        }
    }
}

static uint8_t computer_rating_steps(const Match *match) {
    const Seat *seat = &match->seats[match->seats[SIDE_RIGHT].occupant == OCCUPANT_COMPUTER];
    const int rating = seat->occupant == OCCUPANT_COMPUTER ? seat->ai.rating : RATING_MIN;
    return (uint8_t)((rating - RATING_MIN) / RATING_STEP);
}

RoomState room_state_of(const Lobby *lobby, const Member *member, Micros now) {
    const Room *room = member->room;
    const Court *court = member->court;
    RoomState state = {.court_changes = member->court_changes,
                       .revision = (uint8_t)(room->roster_revision + court->roster_revision),
                       .requests_done = member->requests_done,
                       .kind = (uint8_t)room->kind,
                       .phase = (uint8_t)court->phase,
                       .own = SIDE_NONE,
                       .level = (uint8_t)court->match.level,
                       .rating_steps = computer_rating_steps(&court->match),
                       .waiting = member->state == MEMBER_ARRIVING,
                       .draining = lobby->draining,
                       .frozen = member->side == SIDE_NONE && court->match.frozen,
                       .two_players = court->match.two_players,
                       .rules = court->match.rules,
                       .next_rules = room->next_rules,
                       .rotation = (uint8_t)room->rotation,
                       .match_mark = (uint8_t)court->match_id,
                       .missed = (uint8_t)member->missed,
                       .keeps_place = room->format->keeps_places,
                       .table_lasts = room->table.lasts,
                       .owner_away = room->owner_away};
    fill_side(court, SIDE_LEFT, &state, now);
    fill_side(court, SIDE_RIGHT, &state, now);
    fill_countdowns(court, &state, now);
    fill_room_permissions(member, state.may);
    if (member_has_paddle(member)) {
        fill_player(lobby, member, &state, now);
    }
    if (room->format->describe != NULL) {
        room->format->describe(lobby, member, &state, now);
    }
    /* Every other prompt leads to a new match, which a draining server does not start. */
    if (lobby->draining && state.prompt != PROMPT_END_TIME_OUT) {
        state.prompt = PROMPT_NONE;
    }
    return state;
}

static int ms_until(Micros when_us, Micros now) {
    return (int)clamp64((when_us - now) / MILLISECOND, 0, INT32_MAX);
}

void room_state_fill_roster(const Lobby *lobby, const Member *member, Roster *roster, Micros now) {
    const Room *room = member->room;
    const Court *court = member->court;
    const RoomState *state = &member->client->stream.room_state;
    *roster = (Roster){.room_state = *state,
                       .id = member->id,
                       .person = person_id(&member->person->hash),
                       .court = court->id,
                       .default_points = (uint8_t)lobby->options.points,
                       .own_y = PADDLE_START_Y,
                       .shutdown_ms = lobby->draining ? ms_until(lobby->drain_until_us, now) : 0,
                       .token = member->token,
                       .has_code = room_is_private(room),
                       .ticket = member->ticket,
                       .run = lobby->run,
                       .key = room->invite_key,
                       .code = room->code};
    if (room->cup != NULL) {
        roster->cup_clock_ms = ms_until(cup_clock_ends_us(room), now);
    }
    if (state->may[MAY_CHANGE_INVITE]) {
        roster->owner_key = room->owner_key;
    }
    for (Side side = 0; side <= SIDE_NONE; side++) {
        if (state->countdowns[side] != COUNTDOWN_NONE) {
            roster->countdown_ms[side] = ms_until(countdown_shown(court, side, now).ends_us, now);
        }
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Seat *seat = &court->match.seats[side];
        if (seat->occupant != OCCUPANT_COMPUTER && court->seats[side] != NULL) {
            roster->names[side] = court->seats[side]->name;
        } else if (court->forfeited == side) {
            roster->names[side] = court->contestants[side].name;
        }
        if (side == member->side) {
            roster->own_y = path_y(&seat->path, seat->path.end);
        }
    }
}
