/* The computer stands in for a player who is late, silent or not looking, and finishes the rally in
 * flight, so that looking away dodges no point. After that the opponent rallies with it unscored,
 * until the player is back or the opponent chooses to go on. Where the format presses the court,
 * the player's allowance for this match can also run out. */
#include "server/lobby/parts.h"

static const Micros USUAL_ALLOWANCE_US = 90 * SECOND;
static const Micros BEFORE_SERVE_US = 100 * MILLISECOND;

static Micros allowance_us(const Court *court) {
    const Micros formats_us = court->room->format->absence_allowance_us;
    return formats_us != 0 ? formats_us : USUAL_ALLOWANCE_US;
}

/* A player is back once an input echoes the stand-in's epoch, which shows that the link works
 * both ways again. */
static bool is_absent(const Member *member, Micros now) {
    if (!member_has_paddle(member)) {
        return false;
    }
    const Seat *seat = &member->court->match.seats[member->side];
    return seat->occupant == OCCUPANT_STAND_IN &&
           (!member_looking(member, now) || member->client->status.epoch != seat->epoch);
}

static bool rally_is_unscored(const Court *court) {
    return court->phase == ROOM_MATCH && match_last_event(&court->match)->score.unscored;
}

/* A hidden window goes on sending its still paddle's ticks, and those must not be judged. This
 * holds in a frozen match too. Only a window that has paused sends none. */
static bool is_hidden_in_play(const Member *member) {
    const ClientStatus *status = &member->client->status;
    return status->hidden && event_has_flight(match_last_event(&member->court->match)) &&
           (!status->paused || member_has_paddle(member_opponent(member)));
}

static bool needs_stand_in(const Member *member, NextDeadline *deadline) {
    const Match *match = &member->court->match;
    if (member->client == NULL || is_hidden_in_play(member)) {
        return true;
    }
    const Micros due_us = max64(member->client->last_received_us, match->excused_us) + SILENCE_US;
    return !match->frozen &&
           (match->seats[member->side].late || deadline_reached(deadline, due_us));
}

/* A scored serve must not leave while a player has been silent since the point ended. The silence
 * may be only a gap in their link, so the match counts down again. By the end of that countdown
 * they have been heard from, or the computer has stood in. */
static bool serve_must_wait(const Member *member, NextDeadline *deadline) {
    const Match *match = &member->court->match;
    const Micros last_call_us = match->launch_us - BEFORE_SERVE_US;
    return !match->frozen && match_last_event(match)->kind == EVENT_SERVE &&
           member->client->last_received_us + PRESENT_US <= last_call_us &&
           match->excused_us < last_call_us && deadline_reached(deadline, last_call_us);
}

static bool update_stand_in(Lobby *lobby, Member *member, NextDeadline *deadline) {
    Match *match = &member->court->match;
    const Micros now = deadline->now;
    if (match->seats[member->side].occupant == OCCUPANT_PLAYER) {
        if (needs_stand_in(member, deadline)) {
            member_report(lobby, member, LOBBY_STOOD_IN);
            match_give_seat(match, member->side, OCCUPANT_STAND_IN, now);
            return true;
        }
        if (serve_must_wait(member, deadline)) {
            match_serve_again(match, now);
            return true;
        }
        return false;
    }
    if (match->frozen || is_absent(member, now) ||
        !(rally_is_unscored(member->court) || match_can_hand_back(match, member->side, now))) {
        return false;
    }
    match_give_seat(match, member->side, OCCUPANT_PLAYER, now);
    return true;
}

static void charge(const Court *court, Absence *absence, Micros now) {
    if (absence->since_us != NEVER) {
        const Micros until_us = court->match.frozen ? court->match.frozen_us : now;
        absence->total_us += max64(until_us - absence->since_us, 0);
        absence->since_us = NEVER;
    }
}

/* True if the match should still wait for this player. */
static bool is_awaited(Member *member, NextDeadline *deadline) {
    Court *court = member->court;
    Absence *absence = &court->absences[member->side];
    const Micros now = deadline->now;
    charge(court, absence, now);
    if (court->phase != ROOM_MATCH || !is_absent(member, now) ||
        !member_has_paddle(member_opponent(member))) {
        return false;
    }
    const bool pressed = court_is_pressed(court, now) && !member_is_restored(member);
    if (court->played_on[member->side] || (pressed && absence->total_us >= allowance_us(court))) {
        member_note_missed(member, MISSED_PLAYED_ON, now);
        return false;
    }
    if (pressed && rally_is_unscored(court) && !court->match.frozen) {
        absence->since_us = now;
        deadline_reached(deadline, absence_ends_us(court, member->side));
    }
    return true;
}

static bool update_scoring(Court *court, NextDeadline *deadline) {
    Match *match = &court->match;
    const Micros now = deadline->now;
    bool awaited = false;
    bool unseen = false;
    for (Side side = 0; side < SIDE_NONE; side++) {
        Member *member = court->seats[side];
        if (member != NULL && is_awaited(member, deadline)) {
            awaited = true;
            unseen |= !member_looking(member, now);
        }
    }
    if (court->phase != ROOM_MATCH) {
        return false;
    }
    match->unscored = awaited;
    const MatchEvent *event = match_last_event(match);
    const bool before_serve = event->flight.serve && now < match->launch_us;
    const bool must_change = event->score.unscored ? !awaited : unseen && before_serve;
    if (match->frozen || !must_change) {
        return false;
    }
    if (event->kind == EVENT_SERVE &&
        !deadline_reached(deadline, event->born_us + POINT_IN_VIEW_US)) {
        return false;
    }
    match_serve_again(match, now);
    return true;
}

bool absence_apply_rules(Lobby *lobby, Court *court, NextDeadline *deadline) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (member_has_paddle(court->seats[side]) &&
            update_stand_in(lobby, court->seats[side], deadline)) {
            return true;
        }
    }
    return update_scoring(court, deadline);
}

bool absence_allows_ending(const Member *absent, Micros now) {
    if (!member_has_paddle(absent)) {
        return false;
    }
    const Court *court = absent->court;
    if (court->phase == ROOM_TIME_OUT) {
        return false; /* a time-out is for looking away */
    }
    if (court->phase != ROOM_MATCH) {
        return member_presence(absent, now) != PRESENCE_HERE;
    }
    return is_absent(absent, now) && (!member_present(absent, now) || rally_is_unscored(court) ||
                                      court->played_on[absent->side]);
}

Micros absence_ends_us(const Court *court, Side side) {
    const Absence *absence = &court->absences[side];
    if (absence->since_us == NEVER) {
        return NEVER;
    }
    return absence->since_us + allowance_us(court) - absence->total_us;
}
