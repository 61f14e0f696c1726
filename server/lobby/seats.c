#include "server/lobby/parts.h"

/* A newcomer waits at most this long for the computer's point to end. */
static const Micros SEAT_WAIT_US = 5 * SECOND;

static Micros seating_time_us(const Member *newcomer, Micros now) {
    const Court *court = newcomer->court;
    if (court->phase == ROOM_WARM_UP || (court->match.frozen && court->phase != ROOM_RESULT)) {
        return now;
    }
    return min64(court_next_break_us(court, now), newcomer->state_us + SEAT_WAIT_US);
}

/* Whether a player who was there first must say that they are ready before facing a newcomer. */
static bool must_confirm(const Member *member, Micros now) {
    const bool warms_up = member->room->format->warms_up;
    return !member_present(member, now) || member->client->status.distracted ||
           member->state == MEMBER_UNREADY ||
           member->state == (warms_up ? MEMBER_FINISHED : MEMBER_RESTING);
}

bool seats_finishing_for_leaver(const Court *court, Side side) {
    return court_has_match(court) && key_hash_is_set(&court->contestants[side].person) &&
           member_has_paddle(court->seats[side_other(side)]) && court_points_played(court) > 0;
}

static MemberState newcomer_state(const Member *member) {
    if (member_opponent(member) == NULL && member->room->format->warms_up) {
        return MEMBER_RESTING;
    }
    /* A newcomer has just asked to play, unless quick match moved them here. */
    const Client *client = member->client;
    return client == NULL || (client->was_moved && client->status.distracted) ? MEMBER_UNREADY
                                                                              : MEMBER_READY;
}

static void seat_newcomer(Lobby *lobby, Member *member, Micros now) {
    Court *court = member->court;
    Member *first = member_opponent(member);
    if (court_has_match(court) && series_has_contestant(court, member->side) &&
        member_has_paddle(first)) {
        /* They left this match, and have come back to it. */
        member_become(lobby, member, MEMBER_PLAYING, now);
        if (court->phase == ROOM_MATCH) {
            match_serve_again(&court->match, now);
        }
        return;
    }
    if (seats_finishing_for_leaver(court, member->side)) {
        /* Whoever stayed gets the win, and the newcomer waits again while that is on view. */
        series_forfeit(lobby, court, member->side, now);
        member_become(lobby, member, MEMBER_ARRIVING, now);
        return;
    }
    series_stop_play(court, now);
    if (member_has_paddle(first)) {
        member_become(lobby, first, must_confirm(first, now) ? MEMBER_UNREADY : MEMBER_READY, now);
    }
    member_become(lobby, member, newcomer_state(member), now);
}

static bool update_player(Lobby *lobby, Member *member, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (member_expire(lobby, member, deadline)) {
        return true;
    }
    if (member->state == MEMBER_ARRIVING && !lobby->draining &&
        deadline_reached(deadline, seating_time_us(member, now))) {
        seat_newcomer(lobby, member, now);
    } else if (member->state == MEMBER_UNREADY && member_opponent(member) == NULL) {
        member_become(lobby, member, MEMBER_RESTING, now);
    } else if (member->state == MEMBER_PLAYING && member->court->phase == ROOM_IDLE) {
        member_become(lobby, member, MEMBER_READY, now); /* new rules have ended its warm-up */
    } else {
        return false;
    }
    return true;
}

bool seats_apply_rules(Lobby *lobby, Court *court, NextDeadline *deadline) {
    const Micros now = deadline->now;
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (court->seats[side] != NULL && update_player(lobby, court->seats[side], deadline)) {
            return true;
        }
    }
    if (court_players(court) == 0 && court->phase != ROOM_IDLE && court->phase != ROOM_RESULT) {
        series_stop_play(court, now);
        return true;
    }
    return series_start_match(lobby, court, now);
}

/* What the court is waiting for from this player. */
static CountdownKind awaited_from(const Member *member, Micros now) {
    if (!member_has_paddle(member) || member->court->phase == ROOM_TIME_OUT) {
        return COUNTDOWN_NONE;
    }
    const Presence presence = member_presence(member, now);
    const bool owes_key = member->state == MEMBER_UNREADY || member->state == MEMBER_FINISHED;
    if (owes_key && presence != PRESENCE_GONE) {
        return COUNTDOWN_ANSWER;
    }
    return presence != PRESENCE_HERE ? COUNTDOWN_RETURN : COUNTDOWN_NONE;
}

static Micros time_allowed_us(const Member *member, CountdownKind kind) {
    if (kind == COUNTDOWN_ANSWER) {
        return member->state == MEMBER_FINISHED ? REMATCH_WITHIN_US : ANSWER_WITHIN_US;
    }
    /* Someone who is only remembered has had their minute. */
    return member->client == NULL ? ANSWER_WITHIN_US : REJOIN_WITHIN_US - SILENCE_US;
}

bool seats_count_down(Court *court, Side side, NextDeadline *deadline) {
    const Member *member = court->seats[side];
    const CountdownKind kind = awaited_from(member, deadline->now);
    if (kind == COUNTDOWN_NONE) {
        countdown_stop(&court->seat_countdowns[side]);
        return false;
    }
    return countdown_run(&court->seat_countdowns[side], kind, time_allowed_us(member, kind),
                         deadline);
}

void seats_take_away(Lobby *lobby, Member *member, Missed why, Micros now) {
    if (member_presence(member, now) == PRESENCE_GONE) {
        member_report(lobby, member, LOBBY_EXPIRED);
    }
    people_tell_of(lobby, member, NEWS_LOST_SEAT);
    member_become(lobby, member, MEMBER_UNDECIDED, now);
    member_note_missed(member, why, now);
}
