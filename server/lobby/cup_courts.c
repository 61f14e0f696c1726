/* Each match and each warm-up gets a new court, which closes when its players have moved on. */
#include "server/lobby/cup.h"

#include <stdlib.h>

static const Micros CUP_RESULT_IN_VIEW_US = 4 * SECOND;

static bool is_reading_result(const Member *member, NextDeadline *deadline) {
    return member->side != SIDE_NONE && member->court->phase == ROOM_RESULT &&
           !deadline_reached(deadline, member->court->phase_us + CUP_RESULT_IN_VIEW_US);
}

static bool can_start(const Entrant *entrant, NextDeadline *deadline) {
    return entrant->row.status == ENTRANT_FREE && member_looking(entrant->member, deadline->now) &&
           !is_reading_result(entrant->member, deadline);
}

static void move_to_seat(Lobby *lobby, Member *member, Court *court, Side side, Micros now) {
    if (member->side != SIDE_NONE) {
        member_become(lobby, member, MEMBER_QUEUED, now);
    }
    member_take_seat(lobby, member, court, side, now);
}

static bool is_about_to_start(const Court *court) {
    return court->phase == ROOM_IDLE && court_players(court) == 2;
}

void cup_seat_pairs(Lobby *lobby, Room *room, NextDeadline *deadline) {
    Cup *cup = room->cup;
    for (int place = 0; place < cup->count; place++) {
        const Entrant *higher = cup->ranked[place];
        const Entrant *lower = cup_opponent(cup, higher);
        if (lower == NULL || lower->place < place || !can_start(higher, deadline) ||
            !can_start(lower, deadline) || is_about_to_start(higher->member->court)) {
            continue;
        }
        Court *court = court_open(lobby, room, deadline->now);
        if (court != NULL) {
            move_to_seat(lobby, higher->member, court, SIDE_LEFT, deadline->now);
            move_to_seat(lobby, lower->member, court, SIDE_RIGHT, deadline->now);
        }
    }
}

static void warm_up(Lobby *lobby, Member *member, Micros now) {
    const Court *present = member->court;
    if (member->side != SIDE_NONE && present->phase != ROOM_RESULT && court_players(present) == 1) {
        return;
    }
    Court *court = court_open(lobby, member->room, now);
    if (court != NULL) {
        move_to_seat(lobby, member, court, SIDE_LEFT, now);
    }
}

static void move_on(Lobby *lobby, Entrant *entrant, NextDeadline *deadline) {
    Member *member = entrant->member;
    const Micros now = deadline->now;
    const EntrantStatus status = entrant->row.status;
    if (status == ENTRANT_OUT || status == ENTRANT_PLAYING || is_reading_result(member, deadline)) {
        return;
    }
    const bool in_heats = member->room->cup->stage == CUP_HEATS;
    const bool paired = entrant->row.opponent != 0;
    if (status == ENTRANT_FREE && paired && (in_heats || is_about_to_start(member->court))) {
        return; /* their match is a moment away */
    }
    if (status == ENTRANT_FREE && in_heats) {
        warm_up(lobby, member, now);
    } else if (member->side != SIDE_NONE) {
        /* Someone who is away although their screen is on must say that they still want to play. */
        const bool asked = status == ENTRANT_AWAY && member_presence(member, now) == PRESENCE_HERE;
        member_become(lobby, member, asked ? MEMBER_UNDECIDED : MEMBER_QUEUED, now);
    }
}

/* A match is the more interesting the closer it is, the further it has got, and the better its
 * players are placed. */
static int interest_of(const Cup *cup, const Entrant *entrant, const Entrant *opponent) {
    const Score *score = &match_last_event(&entrant->member->court->match)->score;
    const int trailing = (int)min64(score->points[SIDE_LEFT], score->points[SIDE_RIGHT]);
    const int lead = abs(score->points[SIDE_LEFT] - score->points[SIDE_RIGHT]);
    return 100 * (trailing - lead) / score->target -
           100 * (entrant->place + opponent->place) / cup->count;
}

/* NULL if no match is being played. */
static Court *most_interesting(Cup *cup) {
    Court *best = NULL;
    int best_interest = 0;
    for (int place = 0; place < cup->count; place++) {
        const Entrant *entrant = cup->ranked[place];
        const Entrant *opponent = cup_opponent(cup, entrant);
        if (entrant->row.status != ENTRANT_PLAYING || opponent == NULL ||
            !court_is_playing(entrant->member->court)) {
            continue;
        }
        const int interest = interest_of(cup, entrant, opponent);
        if (best == NULL || interest > best_interest) {
            best = entrant->member->court;
            best_interest = interest;
        }
    }
    return best;
}

/* A watcher stays with a match until its result has been seen, so no rally is ever cut short. Only
 * one that stands still, because both of its players are away, is left before that. */
static void direct_watchers(Lobby *lobby, Room *room, Micros now) {
    Court *featured = most_interesting(room->cup);
    for (Member *member = room->members; member != NULL && featured != NULL;
         member = member->next) {
        const Court *court = member->court;
        const bool waits_for_restart = court_has_match(court) && court->call.kind == COUNTDOWN_NONE;
        if (member->side == SIDE_NONE && member->client != NULL && !court_is_playing(court) &&
            court->phase != ROOM_RESULT && !waits_for_restart) {
            member_watch(lobby, member, featured, now);
        }
    }
}

static void close_empty_courts(Lobby *lobby, Room *room, Micros now) {
    for (Court *next = room->courts->next; next != NULL;) {
        Court *court = next;
        next = next->next;
        if (court_players(court) == 0) {
            court_close(lobby, court, now);
        }
    }
}

void cup_clear_courts(Lobby *lobby, Room *room, NextDeadline *deadline) {
    for (int place = 0; place < room->cup->count; place++) {
        move_on(lobby, room->cup->ranked[place], deadline);
    }
    close_empty_courts(lobby, room, deadline->now);
    direct_watchers(lobby, room, deadline->now);
}

void cup_stop_play(Lobby *lobby, Room *room, Micros now) {
    for (Member *member = room->members; member != NULL; member = member->next) {
        if (member->state != MEMBER_WATCHING && member->state != MEMBER_QUEUED) {
            member_become(lobby, member, MEMBER_QUEUED, now);
        }
    }
    close_empty_courts(lobby, room, now);
    series_stop_play(room->courts, now);
    court_wake(lobby, room->courts, now);
}
