/* The cup's stages, in the order of CupStage, and what its owner may do. */
#include "server/lobby/cup.h"

#include <stdlib.h>

static const Micros PODIUM_US = 20 * SECOND;
/* Nothing reports that someone has fallen silent, or has waited long enough for anyone to do. */
static const Micros SURVEY_GAP_US = 500 * MILLISECOND;

/* Nobody can play while a cup is open, so it must not wait for ever for an owner who has gone.
 * After this long, the room's moderator may start it or end it. */
static const Micros OWNER_WAIT_US = 300 * SECOND;

static void set_stage(Room *room, CupStage stage, CupClock clock, Micros length_us, Micros now) {
    room->cup->stage = stage;
    cup_set_clock(room, clock, length_us, now);
}

void cup_open(Lobby *lobby, Room *room, CupPlan plan, Micros now) {
    if (room->cup == NULL) {
        room->cup = calloc(1, sizeof *room->cup);
        if (room->cup == NULL) {
            return;
        }
        room->cup->owner_seen_us = now;
    }
    room->cup->plan = cup_plan_resolve(plan);
    room->format = &CUP_FORMAT;
    set_stage(room, CUP_OPEN, CUP_CLOCK_NONE, 0, now);
    cup_stop_play(lobby, room, now);
    room_wake(lobby, room, now);
}

static void close_cup(Lobby *lobby, Room *room, Micros now) {
    cup_forget_saved(lobby, room);
    free(room->cup);
    room->cup = NULL;
    room->format = format_for(room->kind, room->rotation);
    room->courts->match.only_players_score = false;
    cup_stop_play(lobby, room, now);
    cup_publish(room);
}

/* Whoever is first in the standings is the champion. There is none if no match was finished. */
static void crown_leader(Lobby *lobby, Room *room, Micros now) {
    Cup *cup = room->cup;
    LobbyEvent event = {.kind = LOBBY_CUP_ENDED, .room = room->id};
    cup_rank(cup);
    if (cup->count == 0 || !cup_row_has_played(&cup->ranked[0]->row)) {
        lobby_report(lobby, event);
        close_cup(lobby, room, now);
        return;
    }
    Entrant *champion = cup->ranked[0];
    champion->row.round = ROUND_CHAMPION;
    for (int place = 0; place < cup->count; place++) {
        cup_unpair(cup, cup->ranked[place]);
    }
    event.champion = champion->row.name.text;
    lobby_report(lobby, event);
    table_add_cup(lobby, room, &champion->person, now);
    set_stage(room, CUP_PODIUM, CUP_CLOCK_PODIUM, PODIUM_US, now);
    cup_stop_play(lobby, room, now);
}

static int count_connected(const Cup *cup) {
    int count = 0;
    for (int place = 0; place < cup->count; place++) {
        count += member_has_link(cup->ranked[place]->member);
    }
    return count;
}

static void start_heats(Lobby *lobby, Room *room, Micros now) {
    Cup *cup = room->cup;
    for (int place = 0; place < cup->count; place++) {
        cup->ranked[place]->free_us = now;
    }
    set_stage(room, CUP_HEATS, CUP_CLOCK_HEATS, SECOND * 60 * cup->plan.minutes, now);
    lobby_report(lobby,
                 (LobbyEvent){.kind = LOBBY_CUP_STARTED, .room = room->id, .entrants = cup->count});
}

/* Every match of this stage has been played, and its result seen. */
static bool stage_is_played(const Room *room) {
    for (int place = 0; place < room->cup->count; place++) {
        if (room->cup->ranked[place]->row.opponent != 0) {
            return false;
        }
    }
    return room->courts->next == NULL;
}

/* True if the cup has gone on to its next stage, or has closed. */
static bool advance_stage(Lobby *lobby, Room *room, NextDeadline *deadline) {
    Cup *cup = room->cup;
    const Micros now = deadline->now;
    if (cup->stage == CUP_OPEN) {
        if (cup->plan.start_at == 0 || count_connected(cup) < cup->plan.start_at) {
            return false;
        }
        start_heats(lobby, room, now);
    } else if (cup->stage == CUP_HEATS || cup->stage == CUP_PODIUM) {
        if (!deadline_reached(deadline, cup->ends_us)) {
            return false;
        }
        if (cup->stage == CUP_HEATS) {
            set_stage(room, CUP_LAST_HEATS, CUP_CLOCK_NONE, 0, now);
        } else {
            close_cup(lobby, room, now);
        }
    } else if (!stage_is_played(room)) {
        return false;
    } else if (cup->stage == CUP_FINAL || !cup_call_finalists(room, cup->stage + 1, now)) {
        crown_leader(lobby, room, now);
    }
    return true;
}

static bool place_players(Lobby *lobby, Room *room, NextDeadline *deadline) {
    Cup *cup = room->cup;
    if (!cup_is_in_finals(cup)) {
        cup_pair_heats(cup, deadline->now);
    } else if (cup_finals_apply_rules(room, deadline)) {
        return true;
    }
    if (cup->clock != CUP_CLOCK_BREAK) {
        cup_seat_pairs(lobby, room, deadline);
    }
    cup_clear_courts(lobby, room, deadline);
    /* The next stage begins in this same pass, so that no screen shows the gap between the two. */
    return (cup->stage == CUP_LAST_HEATS || cup_is_in_finals(cup)) && stage_is_played(room);
}

static void look_for_owner(Room *room, Micros now) {
    for (const Member *member = room->members; member != NULL; member = member->next) {
        if (member->is_owner && member_has_link(member)) {
            room->cup->owner_seen_us = now;
        }
    }
}

static bool apply_room_rules(Lobby *lobby, Room *room, NextDeadline *deadline) {
    const Micros now = deadline->now;
    cup_survey(lobby, room, now);
    look_for_owner(room, now);
    /* A server that is about to stop starts no match, so the cup waits for the next one. */
    if (!lobby->draining &&
        (advance_stage(lobby, room, deadline) || place_players(lobby, room, deadline))) {
        return true;
    }
    cup_publish(room);
    const Cup *cup = room->cup;
    if (cup->saved.id != 0 && cup->saved.cup.left_us != cup_saved_time_us(cup, now)) {
        room->revision++;
    }
    deadline_reached(deadline, now + SURVEY_GAP_US);
    return false;
}

void cup_take_request(Lobby *lobby, Room *room, const Request *request, Micros now) {
    if (request->kind == REQUEST_OPEN_CUP || request->kind == REQUEST_START_CUP) {
        CupPlan plan = request->cup;
        if (request->kind == REQUEST_START_CUP) {
            plan.start_at = CUP_FEWEST_PLAYERS;
        }
        cup_open(lobby, room, plan, now);
    } else if (request->kind == REQUEST_END_HEATS) {
        set_stage(room, CUP_LAST_HEATS, CUP_CLOCK_NONE, 0, now);
    } else if (room->cup->stage == CUP_OPEN || room->cup->stage == CUP_PODIUM) {
        close_cup(lobby, room, now);
    } else {
        crown_leader(lobby, room, now);
    }
    room_wake(lobby, room, now);
}

void cup_excuse(Room *room, Micros downtime_us) {
    if (room->cup != NULL) {
        room->cup->ends_us += downtime_us;
    }
}

Micros cup_clock_ends_us(const Room *room) {
    return room->cup->ends_us;
}

static void join_cup(Lobby *lobby, Member *member, Micros now) {
    member_become(lobby, member, MEMBER_QUEUED, now);
}

/* They forfeit any match. With no results, they then lose their row too, so that a name for which
 * they were removed does not stay on everyone's screen. */
static void strike_out(Lobby *lobby, Member *member, Micros now) {
    Entrant *entrant = member->onlooker ? NULL : cup_find(member->room->cup, &member->person->hash);
    if (entrant == NULL) {
        return;
    }
    if (member->side != SIDE_NONE) {
        series_forfeit(lobby, member->court, member->side, now);
    }
    entrant->row.wins = entrant->row.losses = 0;
}

static bool is_always_pressed(const Court *court, Micros now) {
    (void)court;
    (void)now;
    return true;
}

static void describe(const Lobby *lobby, const Member *member, RoomState *state, Micros now) {
    const Cup *cup = member->room->cup;
    state->cup = (CupState){.stage = (uint8_t)cup->stage,
                            .clock = (uint8_t)cup->clock,
                            .clock_mark = (uint8_t)(cup->ends_us / (SECOND / 2)),
                            .plan = cup->plan};
    state->next_rules = cup_match_rules(member->room);
    state->prompt = member->state == MEMBER_UNDECIDED ? PROMPT_PLAY_OR_WATCH : PROMPT_NONE;
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (state->countdowns[side] == COUNTDOWN_UNSCORED) {
            state->countdowns[side] = COUNTDOWN_RETURN;
        }
    }
    bool *may = state->may;
    may[MAY_PAUSE] = may[MAY_END_MATCH] = may[MAY_PLAY_ON] = may[MAY_SET_RULES] = false;
    may[MAY_PLAY] = !member->onlooker && member->state <= MEMBER_WATCHING && !lobby->draining;
    may[MAY_SIT_OUT] = !member->onlooker && member->state != MEMBER_WATCHING;
    const bool deputy =
        member == member->room->moderator && now - cup->owner_seen_us > OWNER_WAIT_US;
    may[MAY_START_CUP] = cup->stage == CUP_OPEN && (member->is_owner || deputy);
    may[MAY_END_HEATS] = member->is_owner && cup->stage == CUP_HEATS;
    may[MAY_END_CUP] = member->is_owner || may[MAY_START_CUP];
}

const Format CUP_FORMAT = {.keeps_places = true,
                           .warms_up = true,
                           .absence_allowance_us = CUP_ABSENCE_SECONDS * SECOND,
                           .arrive = join_cup,
                           .ask_to_play = join_cup,
                           .dismiss = strike_out,
                           .take_result = cup_match_take_result,
                           .apply_court_rules = cup_match_apply_rules,
                           .apply_room_rules = apply_room_rules,
                           .match_rules = cup_match_rules,
                           .is_pressed = is_always_pressed,
                           .describe = describe};
