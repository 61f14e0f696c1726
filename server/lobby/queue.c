/* The formats of a private room with one court: winner stays on, and taking turns.
 *
 * One member at a time is called to a seat: a vacant one, the one that the last series freed, or
 * one whose player has let a countdown run out. No countdown runs unless someone could be called.
 * Whoever is gone is skipped, and keeps their place. */
#include "server/lobby/parts.h"

/* Someone in the queue counts as waiting until they have been silent for this long, so that a gap
 * in their packets does not start every countdown again. */
static const Micros QUEUE_SILENCE_US = 5 * SECOND;

static bool has_queue(const Room *room) {
    return room->counts[MEMBER_QUEUED] + room->counts[MEMBER_CALLED] > 0;
}

/* Someone who is away is called once, since the chime may bring them back. */
static bool is_in_line(const Member *member, Micros now) {
    return member->state == MEMBER_QUEUED &&
           (member_is_restored(member) ||
            (member_present(member, now) && !member->slept_through_call));
}

/* The member who has been called, or else the one who would be. */
static Member *next_in_line(const Room *room, Micros now) {
    Member *next = NULL;
    for (Member *member = has_queue(room) ? room->members : NULL; member; member = member->next) {
        if (member->state == MEMBER_CALLED) {
            return member;
        }
        if (is_in_line(member, now) && (next == NULL || member->turn < next->turn)) {
            next = member;
        }
    }
    return next;
}

static bool someone_waits(const Court *court, Micros now) {
    const Room *room = court->room;
    for (const Member *member = has_queue(room) ? room->members : NULL; member != NULL;
         member = member->next) {
        const bool queued = member->state == MEMBER_QUEUED || member->state == MEMBER_CALLED;
        const bool heard =
            member_has_link(member) && now - member->client->last_received_us < QUEUE_SILENCE_US;
        if (queued && !member->slept_through_call && (heard || member_is_restored(member))) {
            return true;
        }
    }
    return false;
}

/* By the series, and then by the points. */
static Side trailing_side(const Court *court) {
    const int *points = match_last_event(&court->match)->score.points;
    const int *compared =
        court->series[SIDE_LEFT] != court->series[SIDE_RIGHT] ? court->series : points;
    return compared[SIDE_LEFT] < compared[SIDE_RIGHT] ? SIDE_LEFT : SIDE_RIGHT;
}

static Side side_to_fill(const Court *court, NextDeadline *deadline) {
    const Micros now = deadline->now;
    if (court_vacant_side(court) != SIDE_NONE) {
        return court_vacant_side(court);
    }
    if (court->leaving != SIDE_NONE) {
        return deadline_reached(deadline, court_next_break_us(court, now)) ? court->leaving
                                                                           : SIDE_NONE;
    }
    const Side trailing = trailing_side(court);
    if (countdown_has_run_out(&court->seat_countdowns[trailing], now)) {
        return trailing;
    }
    const Side leading = side_other(trailing);
    return countdown_has_run_out(&court->seat_countdowns[leading], now) ? leading : SIDE_NONE;
}

/* A vacant seat that nobody in the queue is there to take, or SIDE_NONE. */
static Side free_side(const Court *court, Micros now) {
    const Side side = court_vacant_side(court);
    return side != SIDE_NONE && next_in_line(court->room, now) == NULL ? side : SIDE_NONE;
}

static void seat_or_become(Lobby *lobby, Member *member, MemberState otherwise, Micros now) {
    Court *court = member->court;
    const Side side = free_side(court, now);
    if (side != SIDE_NONE) {
        member_take_seat(lobby, member, court, side, now);
    } else {
        member_become(lobby, member, otherwise, now);
    }
}

static void arrive(Lobby *lobby, Member *member, Micros now) {
    if (member->state != MEMBER_QUEUED) {
        seat_or_become(lobby, member, MEMBER_UNDECIDED, now);
    }
}

static void answer_call(Lobby *lobby, Member *member, Micros now) {
    Court *court = member->court;
    const Side side = side_to_fill(court, &(NextDeadline){now, NEVER});
    if (side == SIDE_NONE) {
        return;
    }
    Member *sitting = court->seats[side];
    if (sitting != NULL && side == court->leaving) {
        member_become(lobby, sitting, MEMBER_QUEUED, now);
    } else if (sitting != NULL) {
        if (seats_finishing_for_leaver(court, side)) {
            series_forfeit(lobby, court, side, now);
        }
        seats_take_away(lobby, sitting, MISSED_COUNTDOWN, now);
        court->leaving = SIDE_NONE;
    }
    member_take_seat(lobby, member, court, side, now);
}

static void ask_to_play(Lobby *lobby, Member *member, Micros now) {
    if (member->state == MEMBER_CALLED) {
        answer_call(lobby, member, now);
    } else {
        seat_or_become(lobby, member, MEMBER_QUEUED, now);
    }
}

static bool series_ended_between_two(const Court *court) {
    return court_series_is_over(court) && member_has_paddle(court->seats[SIDE_LEFT]) &&
           member_has_paddle(court->seats[SIDE_RIGHT]);
}

static void loser_leaves(Lobby *lobby, Court *court, const MatchResult *result, Micros now) {
    (void)lobby;
    (void)now;
    if (series_ended_between_two(court)) {
        court->leaving = side_other(result->winner);
    }
}

static void longer_seated_leaves(Lobby *lobby, Court *court, const MatchResult *result,
                                 Micros now) {
    (void)lobby;
    (void)result;
    (void)now;
    if (series_ended_between_two(court)) {
        const bool left_first = court->seats[SIDE_LEFT]->turn < court->seats[SIDE_RIGHT]->turn;
        court->leaving = left_first ? SIDE_LEFT : SIDE_RIGHT;
    }
}

static bool claims_seat(const Court *court, Side side, Micros now) {
    return court->leaving == side && someone_waits(court, now);
}

static void count_down_seats(Court *court, NextDeadline *deadline) {
    const bool seat_in_demand = court_vacant_side(court) == SIDE_NONE &&
                                court->leaving == SIDE_NONE && someone_waits(court, deadline->now);
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (seat_in_demand) {
            seats_count_down(court, side, deadline);
        } else {
            countdown_stop(&court->seat_countdowns[side]);
        }
    }
}

/* Only someone who saw their turn go by loses their place in the queue. */
static void pass_over(Lobby *lobby, Member *member, Micros now) {
    if (member_looking(member, now)) {
        member_become(lobby, member, MEMBER_UNDECIDED, now);
        return;
    }
    member_become(lobby, member, MEMBER_QUEUED, now);
    member->slept_through_call = true;
    member_note_missed(member, MISSED_TURN, now);
}

static bool apply_court_rules(Lobby *lobby, Court *court, NextDeadline *deadline) {
    const Room *room = court->room;
    const Micros now = deadline->now;
    count_down_seats(court, deadline);
    if (!has_queue(room)) {
        return false;
    }
    const bool open = !lobby->draining && side_to_fill(court, deadline) != SIDE_NONE;
    Member *next = open || room->counts[MEMBER_CALLED] > 0 ? next_in_line(room, now) : NULL;
    if (next == NULL || member_is_restored(next)) {
        return false;
    }
    if (!open || next->state == MEMBER_QUEUED) {
        member_become(lobby, next, open ? MEMBER_CALLED : MEMBER_QUEUED, now);
        return true;
    }
    if (!countdown_run(&court->call, COUNTDOWN_CALL, ANSWER_WITHIN_US, deadline)) {
        return false;
    }
    pass_over(lobby, next, now);
    return true;
}

static void describe(const Lobby *lobby, const Member *member, RoomState *state, Micros now) {
    if (member->onlooker) {
        return;
    }
    state->may[MAY_PLAY] = member->state <= MEMBER_WATCHING && !lobby->draining;
    state->may[MAY_SIT_OUT] = member->state != MEMBER_WATCHING;
    if (member->state == MEMBER_CALLED) {
        state->prompt = PROMPT_SEAT_OFFERED;
    } else if (member->state == MEMBER_UNDECIDED) {
        const bool seat_is_free = free_side(member->court, now) != SIDE_NONE;
        state->prompt = seat_is_free ? PROMPT_SEAT_OFFERED : PROMPT_PLAY_OR_WATCH;
    }
}

#define QUEUE_FORMAT(who_leaves)                                                                   \
    {                                                                                              \
        .keeps_places = true, .warms_up = true, .has_time_outs = true, .arrive = arrive,           \
        .ask_to_play = ask_to_play, .take_result = (who_leaves),                                   \
        .apply_court_rules = apply_court_rules, .is_pressed = someone_waits,                       \
        .claims_seat = claims_seat, .describe = describe                                           \
    }

const Format WINNER_STAYS_FORMAT = QUEUE_FORMAT(loser_leaves);
const Format TAKE_TURNS_FORMAT = QUEUE_FORMAT(longer_seated_leaves);
