#include "server/lobby/state.h"

static Prompt player_prompt(const Lobby *lobby, const Member *member, const Member *opponent) {
    const Leg *leg = match_leg(&member->room->match);
    if (member->waiting) {
        return PROMPT_NONE;
    }
    if (member->needs_key) {
        return member->unpaired ? PROMPT_UNPAIRED : PROMPT_READY;
    }
    if (opponent != NULL && (opponent->waiting || opponent->needs_key)) {
        return opponent->waiting ? PROMPT_OPPONENT_COMING : PROMPT_OPPONENT_AWAY;
    }
    return leg_ends_match(leg) && !member->wants_rematch && !lobby->draining ? PROMPT_REMATCH
                                                                             : PROMPT_NONE;
}

Standing standing_of(const Lobby *lobby, const Member *member, Micros now) {
    const Room *room = member->room;
    Standing standing = {.visit = member->visit,
                         .own = (uint8_t)(member->waiting ? SIDE_NONE : member->side),
                         .level = (uint8_t)room->match.level,
                         .waiting = member->waiting,
                         .draining = lobby->draining};
    for (Side side = 0; side < SIDE_NONE; side++) {
        standing.occupant[side] = (uint8_t)room->match.seats[side].occupant;
        standing.epoch[side] = room->match.seats[side].epoch;
        standing.wants_rematch[side] =
            room->seats[side] != NULL && room->seats[side]->wants_rematch;
    }
    if (member->side == SIDE_NONE) {
        standing.prompt = member->offered ? PROMPT_SEAT_OFFERED : PROMPT_NONE;
        standing.held = room->match.held;
        return standing;
    }
    const Member *opponent = room->seats[side_other(member->side)];
    standing.prompt = (uint8_t)player_prompt(lobby, member, opponent);
    standing.can_pause = opponent == NULL && !member->waiting;
    standing.seeking = room->kind == ROOM_QUICK && opponent == NULL && !member->unpaired;
    standing.can_end_match = opponent != NULL && !member_present(opponent, now) &&
                             standing.occupant[opponent->side] == OCCUPANT_STAND_IN;
    return standing;
}

static void fill_roster(const Lobby *lobby, const Member *member, Roster *roster, Micros now) {
    const Room *room = member->room;
    *roster = (Roster){.standing = member->feed.standing,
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

static void fill_gauges(const Member *member, Gauges *gauges) {
    const Room *room = member->room;
    *gauges = (Gauges){.spectators = room->spectator_count};
    for (Side side = 0; side <= SIDE_NONE; side++) {
        const bool wanted = side == SIDE_NONE
                                ? member->feed.standing.own == SIDE_NONE
                                : room->match.seats[side].occupant == OCCUPANT_PLAYER ||
                                      side == member->feed.standing.own;
        if (wanted) {
            const Feed *feed = side == SIDE_NONE ? &member->feed : &room->seats[side]->feed;
            /* 0 means that it has not been measured. */
            gauges->round_trip_ms[side] =
                (int)max64(feed->round_trip_us / MILLISECOND, feed->samples > 0);
            gauges->jitter_ms[side] = (int)(feed->jitter_us / MILLISECOND);
        }
    }
}

void standing_send_if_due(Lobby *lobby, Member *member, Alarm *alarm) {
    const Micros now = alarm->now;
    if (member->link == NO_LINK || now - member->heard_us > SILENCE_US) {
        return;
    }
    const Match *match = &member->room->match;
    const Standing standing = standing_of(lobby, member, now);
    /* The second time round only learns when the next is due. */
    while (feed_due(&member->feed, &standing, match, alarm)) {
        Message message;
        message.kind = MESSAGE_SNAPSHOT;
        feed_compose(&member->feed, match, &message.snapshot, now);
        if (message.snapshot.has_roster) {
            fill_roster(lobby, member, &message.snapshot.roster, now);
        }
        if (message.snapshot.has_gauges) {
            fill_gauges(member, &message.snapshot.gauges);
        }
        caller_send(lobby, member->link, &message);
    }
}
