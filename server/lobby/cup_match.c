/* No match can hold the cup up. Its clock ends an endless deuce or rally, an absent player forfeits
 * after a countdown, and there are no time-outs. The computer never plays for points. */
#include "server/lobby/cup.h"

Rules cup_match_rules(const Room *room) {
    return (Rules){.points = room->cup->plan.points, .best_of = 1, .speed = room->next_rules.speed};
}

static void end_pairing(Cup *cup, Entrant *entrant) {
    entrant->last_opponent = entrant->row.opponent;
    Entrant *opponent = cup_opponent(cup, entrant);
    if (opponent != NULL) {
        opponent->last_opponent = entrant->row.number;
    }
    cup_unpair(cup, entrant);
}

void cup_match_take_result(Lobby *lobby, Court *court, const MatchResult *result, Micros now) {
    (void)lobby;
    (void)now;
    Cup *cup = court->room->cup;
    Entrant *winner = cup_find(cup, &court->contestants[result->winner].person);
    Entrant *loser = cup_find(cup, &court->contestants[side_other(result->winner)].person);
    if (winner == NULL || loser == NULL) {
        return;
    }
    const int won = result->points[result->winner];
    const int lost = result->points[side_other(result->winner)];
    winner->row.wins++;
    winner->row.points_won += won;
    winner->row.points_lost += lost;
    winner->row.turn = ++cup->turns;
    loser->row.losses++;
    loser->row.points_won += lost;
    loser->row.points_lost += won;
    loser->row.turn = ++cup->turns;
    if (cup_is_in_finals(cup) && winner->row.round < ROUND_CHAMPION) {
        winner->row.round++;
    }
    end_pairing(cup, winner);
}

/* A drawn heat has no result, so it counts for neither player. */
static void draw_heat(Lobby *lobby, Court *court, Micros now) {
    Cup *cup = court->room->cup;
    Entrant *entrant = cup_find(cup, &court->contestants[SIDE_LEFT].person);
    if (entrant != NULL) {
        end_pairing(cup, entrant);
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        member_become(lobby, court->seats[side], MEMBER_QUEUED, now);
    }
}

/* The clock stands still until both players are back from a restart, which was not their doing. */
static bool run_clock(Lobby *lobby, Court *court, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (member_is_restored(court->seats[SIDE_LEFT]) ||
        member_is_restored(court->seats[SIDE_RIGHT])) {
        return false;
    }
    const Micros full_time_us = SECOND * CUP_SECONDS_PER_POINT * court->match.rules.points;
    const bool overtime = court->played_us >= full_time_us;
    const Micros length_us = full_time_us + (overtime ? CUP_OVERTIME_SECONDS * SECOND : 0);
    const bool ran_out =
        countdown_run(&court->call, overtime ? COUNTDOWN_OVERTIME : COUNTDOWN_MATCH,
                      length_us - court->played_us, deadline);
    court->played_us = length_us - max64(court->call.ends_us - now, 0);
    const int *points = match_last_event(&court->match)->score.points;
    const bool level = points[SIDE_LEFT] == points[SIDE_RIGHT];
    if (!ran_out && (level || !overtime)) {
        return false;
    }
    countdown_stop(&court->call);
    if (!level || (overtime && cup_is_in_finals(court->room->cup))) {
        series_end_on_time(lobby, court, now);
    } else if (overtime) {
        draw_heat(lobby, court, now);
    }
    return true;
}

static bool settle_absence(Lobby *lobby, Court *court, Side side, Micros now) {
    Member *member = court->seats[side];
    if (member != NULL && court->absences[side].total_us < CUP_ABSENCE_SECONDS * SECOND) {
        return false;
    }
    series_forfeit(lobby, court, side, now);
    member_note_missed(member, MISSED_COUNTDOWN, now);
    return true;
}

bool cup_match_apply_rules(Lobby *lobby, Court *court, NextDeadline *deadline) {
    const Micros now = deadline->now;
    court->match.only_players_score = true;
    for (Side side = 0; side < SIDE_NONE; side++) {
        /* Being in the cup is being ready. */
        Member *member = court->seats[side];
        if (member != NULL &&
            (member->state == MEMBER_RESTING || member->state == MEMBER_UNREADY)) {
            member_become(lobby, member, MEMBER_READY, now);
            return true;
        }
    }
    if (!court_has_match(court)) {
        countdown_stop(&court->call);
        return false;
    }
    return settle_absence(lobby, court, SIDE_LEFT, now) ||
           settle_absence(lobby, court, SIDE_RIGHT, now) || run_clock(lobby, court, deadline);
}
