/* A time-out begins when the point ends, and lasts while a player holds it: for a minute if one
 * does, and for as long as they like if both do, unless the court is pressed. */
#include "server/lobby/parts.h"

static const Micros TIME_OUT_US = 60 * SECOND;
/* The least that is left when a time-out with no limit gets one. */
static const Micros NOTICE_US = 15 * SECOND;
static const Micros PRESSED_LIMIT_US = 300 * SECOND;

static bool anyone_wants(const TimeOut *time_out) {
    return time_out->wanted[SIDE_LEFT] || time_out->wanted[SIDE_RIGHT];
}

bool time_out_allowed(const Lobby *lobby, const Member *member) {
    const Court *court = member->court;
    const TimeOut *time_out = &court->time_out;
    if (!member->room->format->has_time_outs || !court_has_match(court) ||
        !member_has_paddle(member_opponent(member)) || lobby->draining) {
        return false;
    }
    if (court->phase == ROOM_TIME_OUT) {
        return !time_out->wanted[member->side];
    }
    return !anyone_wants(time_out) && time_out->used[member->side] < TIME_OUTS_PER_MATCH;
}

void time_out_begin(Court *court, Micros now) {
    match_suspend(&court->match, now);
    court_set_phase(court, ROOM_TIME_OUT, now);
}

static bool has_run_out(Court *court, NextDeadline *deadline) {
    TimeOut *time_out = &court->time_out;
    const bool agreed = time_out->wanted[SIDE_LEFT] && time_out->wanted[SIDE_RIGHT];
    /* Past the limit there is one notice, however often the players change their minds. */
    if (agreed != time_out->was_agreed && deadline->now < court->phase_us + PRESSED_LIMIT_US) {
        countdown_stop(&time_out->countdown);
    }
    time_out->was_agreed = agreed;
    if (agreed && !court_is_pressed(court, deadline->now)) {
        countdown_stop(&time_out->countdown);
        return false;
    }
    const Micros ends_us = court->phase_us + (agreed ? PRESSED_LIMIT_US : TIME_OUT_US);
    return countdown_run(&time_out->countdown, COUNTDOWN_TIME_OUT,
                         max64(ends_us - deadline->now, NOTICE_US), deadline);
}

bool time_out_apply_rules(Court *court, NextDeadline *deadline) {
    TimeOut *time_out = &court->time_out;
    const Micros now = deadline->now;
    if (court->phase == ROOM_MATCH && anyone_wants(time_out) &&
        deadline_reached(deadline, court_next_break_us(court, now))) {
        time_out->used[time_out->wanted[SIDE_LEFT] ? SIDE_LEFT : SIDE_RIGHT]++;
        time_out_begin(court, now);
        return true;
    }
    if (court->phase != ROOM_TIME_OUT ||
        (anyone_wants(time_out) && !has_run_out(court, deadline))) {
        return false;
    }
    match_serve_again(&court->match, now);
    court_set_phase(court, ROOM_MATCH, now);
    return true;
}
