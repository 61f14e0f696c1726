#include "server/match/match.h"

#include "server/match/computer.h"
#include "server/match/events.h"

static const Micros MISSING_TICKS_LIMIT_US = 2 * SECOND;

static void step_seat(Match *match, Side side, Move move) {
    Seat *seat = &match->seats[side];
    const Paddle paddle = path_step(&seat->path, move);
    if (paddle.motion != 0) {
        seat->last_move = seat->path.end;
    }
    const MatchEvent *event = match_last_event(match);
    if (event->marked && event->contact == seat->path.end && event->flight.to == side) {
        seat->at_contact = paddle;
    }
}

static bool contact_reached(const Match *match) {
    const MatchEvent *event = match_last_event(match);
    return event->marked && match->seats[event->flight.to].path.end >= event->contact;
}

/* The computer's ticks are played only when somebody needs them, in the order of their times. */
static void play_computers(Match *match, Micros now) {
    while (!match->frozen && event_has_flight(match_last_event(match))) {
        const Micros left_us = computer_next_tick_us(match, SIDE_LEFT);
        const Micros right_us = computer_next_tick_us(match, SIDE_RIGHT);
        if (min64(left_us, right_us) > now) {
            return;
        }
        const Side side = left_us <= right_us ? SIDE_LEFT : SIDE_RIGHT;
        step_seat(match, side, computer_move(match, side));
        match->seats[side].stepped_us = min64(left_us, right_us);
        if (match_last_event(match)->flight.to == side && contact_reached(match)) {
            events_judge(match, now);
        }
    }
}

/* The seat's latest tick is taken to have been at `stepped_us`. */
static void restart_clock(Match *match, Side side, Micros stepped_us, Micros now) {
    Seat *seat = &match->seats[side];
    seat->epoch = (uint8_t)((seat->epoch + 1) % (1 << EPOCH_BITS));
    seat->clock = (SeatClock){.read_us = now};
    seat->late = false;
    seat->point_began = seat->path.end;
    seat->idle_points = 0;
    seat->origin_us = (match->frozen ? match->frozen_us : stepped_us) - ticks_to_us(seat->path.end);
    computer_restart(match, side);
}

static void excuse(Match *match, Micros now) {
    match->excused_us = now;
    for (Side side = 0; side < SIDE_NONE; side++) {
        seat_clock_excuse(&match->seats[side].clock, now);
        match->seats[side].late = false;
    }
}

void match_open(Match *match, Rules rules, Level level, uint64_t seed, Micros now) {
    *match = (Match){.rules = rules, .level = level, .random = {seed}};
    /* Counters start at random values, so that wrap-around is exercised in ordinary play. */
    match->event_number = random_between(&match->random, EVENTS_KEPT, 1 << EVENT_BITS);
    for (Side side = 0; side < SIDE_NONE; side++) {
        Seat *seat = &match->seats[side];
        const Tick first = random_between(&match->random, PATH_TICKS, 1 << TICK_BITS);
        seat->path.size = rules.paddles[side];
        path_start(&seat->path, first, PADDLE_START_Y);
        seat->epoch = (uint8_t)random_next(&match->random);
        seat->stepped_us = now;
        match_give_seat(match, side, OCCUPANT_COMPUTER, now);
    }
    match_wait(match, now);
}

void match_set_rules(Match *match, Rules rules, Micros now) {
    match->rules = rules;
    if (!event_ends_match(match_last_event(match))) {
        match_wait(match, now);
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        Seat *seat = &match->seats[side];
        Path *path = &seat->path;
        if (path->size != rules.paddles[side]) {
            /* A paddle that grows may be pushed back on to the court. The new epoch tells its
             * player where it now stands. */
            path->size = rules.paddles[side];
            path_start(path, path->end, paddle_clamp(path->size, path_y(path, path->end)));
        }
        restart_clock(match, side, now, now);
    }
}

void match_expect(Match *match, int rating) {
    match->player_rating = rating;
    ai_expect(&match->seats[SIDE_LEFT].ai, rating);
    ai_expect(&match->seats[SIDE_RIGHT].ai, rating);
}

static void count_down(Match *match, Side to, Score score, Micros now) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        restart_clock(match, side, now, now);
    }
    events_begin_serve(match, EVENT_COUNTDOWN, to, score, now);
}

void match_start(Match *match, Micros now) {
    match->order = (PointOrder){0};
    match->rating_sum = 0;
    match->longest_rally = 0;
    match->top_speed = 0;
    match->computer_played[SIDE_LEFT] = match->computer_played[SIDE_RIGHT] = false;
    ai_match_started(&match->seats[SIDE_LEFT].ai);
    ai_match_started(&match->seats[SIDE_RIGHT].ai);
    const Side to = (Side)random_between(&match->random, SIDE_LEFT, SIDE_RIGHT);
    count_down(match, to, (Score){.target = match->rules.points}, now);
}

void match_resume(Match *match, Score score, Side to, Micros now) {
    count_down(match, to, score, now);
}

void match_serve_again(Match *match, Micros now) {
    if (!event_ends_match(match_last_event(match))) {
        count_down(match, match_last_event(match)->flight.to, match_last_event(match)->score, now);
    }
}

void match_wait(Match *match, Micros now) {
    events_begin(match, (MatchEvent){.kind = EVENT_WAIT, .score.target = match->rules.points}, now);
}

void match_suspend(Match *match, Micros now) {
    const MatchEvent *event = match_last_event(match);
    MatchEvent wait = {.kind = EVENT_WAIT, .score = event->score, .flight.to = event->flight.to};
    wait.score.unscored = false;
    events_begin(match, wait, now);
}

void match_end(Match *match, Micros now) {
    MatchEvent end = {.kind = EVENT_ENDED, .score = match_last_event(match)->score};
    end.score.unscored = false;
    if (!event_ends_match(match_last_event(match))) {
        events_begin(match, end, now);
    }
}

/* The computer keeps the player's mark if that flight has started and its contact is still to come.
 */
static void mark_for_computer(Match *match, Side side, Micros now) {
    const Seat *seat = &match->seats[side];
    const MatchEvent *event = match_last_event(match);
    const Tick start = event->contact - flight_ticks(&event->flight);
    const bool kept = event->marked && event->contact > seat->path.end &&
                      start <= ticks_rounded_up(now - seat->origin_us);
    events_mark(match, kept ? start : max64(computer_launch(match, side), seat->path.end));
}

static void give_seat(Match *match, Side side, Occupant occupant, Micros now) {
    Seat *seat = &match->seats[side];
    const Micros missing_us = min64(now - seat->stepped_us, MISSING_TICKS_LIMIT_US);
    if (seat->occupant == OCCUPANT_COMPUTER) {
        seat->form = (Form){0};
    }
    seat->occupant = occupant;
    restart_clock(match, side, now - missing_us, now);
    if (occupant == OCCUPANT_PLAYER) {
        excuse(match, now);
    } else if (occupant == OCCUPANT_STAND_IN) {
        ai_stand_in(&seat->ai, side, &seat->form, random_next(&match->random));
    } else {
        ai_start(&seat->ai, side, match->level, random_next(&match->random));
        ai_expect(&seat->ai, match->player_rating);
    }
    if (event_flies_to(match_last_event(match), side)) {
        if (occupant == OCCUPANT_PLAYER) {
            events_unmark(match);
        } else {
            mark_for_computer(match, side, now);
        }
    }
}

void match_give_seat(Match *match, Side side, Occupant occupant, Micros now) {
    play_computers(match, now);
    give_seat(match, side, occupant, now);
    if (match->two_players) {
        Path *second = &match->seats[side_other(side)].path;
        path_start(second, match->seats[side].path.end, path_y(second, second->end));
        give_seat(match, side_other(side), occupant, now);
    }
}

bool match_can_hand_back(const Match *match, Side side, Micros now) {
    return !event_flies_to(match_last_event(match), side) || now < match->launch_us;
}

static Micros lateness_allowed_us(const Seat *seat) {
    return seat->round_trip_us + LATE_CONTACT_US;
}

static Micros contact_deadline_us(const Match *match) {
    const MatchEvent *event = match_last_event(match);
    return max64(match->launch_us, match->excused_us) + event_flight_us(event) +
           lateness_allowed_us(&match->seats[event->flight.to]);
}

/* Lateness matters only when it keeps a person waiting. */
static bool lateness_counts(const Match *match, Side side) {
    return !match->frozen && !match->two_players && event_has_flight(match_last_event(match)) &&
           match->seats[side_other(side)].occupant == OCCUPANT_PLAYER;
}

/* Steps the second paddle of two players at one machine. They share a clock, so an early contact
 * takes time from nobody, and each is judged as soon as its tick is stepped. */
static void step_second(Match *match, Side side, const Input *input, Tick index, Micros now) {
    step_seat(match, side, (Move)(index < input->second.count ? input->second.each[index] : 0));
    match->seats[side].stepped_us = now;
    if (contact_reached(match)) {
        events_judge(match, now);
    }
}

/* Takes the input's mark, and steps those of its moves that are new and that the clock allows. */
static void take_ticks(Match *match, Side side, const Input *input, Micros now) {
    Seat *seat = &match->seats[side];
    const MatchEvent *event = match_last_event(match);
    const Tick stepped = seat->path.end;
    const bool incoming =
        match->two_players ? event_has_flight(event) : event_flies_to(event, side);
    if (input->has_mark && incoming && !event->marked &&
        counter_widen(input->mark_event, EVENT_BITS, event->number) == event->number) {
        events_mark(match, max64(counter_widen(input->mark, TICK_BITS, stepped), stepped));
    }
    const Tick known = stepped - counter_widen(input->moves.from, TICK_BITS, stepped);
    const Tick offered = known < 0 ? 0 : input->moves.count - known;
    const Tick taken = seat_clock_accept(&seat->clock, stepped, offered, now);
    for (Tick i = 0; i < taken; i++) {
        step_seat(match, side, input->moves.each[known + i]);
        seat->stepped_us = now;
        if (match->two_players) {
            step_second(match, side_other(side), input, known + i, now);
        }
    }
}

/* True if the contact can no longer be on time. The stand-in then starts at once, so that it does
 * not overrule a hit that the player has already seen. */
static bool contact_will_be_late(const Match *match, Side side, Micros now) {
    const MatchEvent *event = match_last_event(match);
    const Tick to_go =
        event->marked ? event->contact - match->seats[side].path.end : flight_ticks(&event->flight);
    return event_flies_to(event, side) &&
           now + ticks_to_us(to_go - GAP_NEAR_CONTACT) > contact_deadline_us(match);
}

void match_input(Match *match, Side side, const Input *input, Micros now) {
    play_computers(match, now);
    Seat *seat = &match->seats[side];
    if (input->epoch == seat->epoch) {
        take_ticks(match, side, input, now);
    } else {
        seat_clock_accept(&seat->clock, seat->path.end, 0, now);
    }
    seat->late |= lateness_counts(match, side) && (contact_will_be_late(match, side, now) ||
                                                   seat->clock.lag_us > lateness_allowed_us(seat));
}

void match_freeze(Match *match, Micros since) {
    if (!match->frozen) {
        play_computers(match, since);
        match->frozen = true;
        match->frozen_us = since;
    }
}

void match_unfreeze(Match *match, Micros now) {
    if (match->frozen) {
        match->frozen = false;
        match->launch_us += now - match->frozen_us;
        match->seats[SIDE_LEFT].origin_us += now - match->frozen_us;
        match->seats[SIDE_RIGHT].origin_us += now - match->frozen_us;
        excuse(match, now);
    }
}

Micros match_advance(Match *match, Micros now) {
    play_computers(match, now);
    const Micros earliest_us = event_due_us(match_last_event(match)) - EARLY_CONTACT_US;
    if (contact_reached(match)) {
        if (now < earliest_us) {
            return earliest_us;
        }
        events_judge(match, now);
        play_computers(match, now);
    }
    const MatchEvent *event = match_last_event(match);
    if (!event_has_flight(event) || match->frozen) {
        return NEVER;
    }
    Seat *seat = &match->seats[event->flight.to];
    if (seat->occupant != OCCUPANT_PLAYER) {
        return seat->origin_us + ticks_to_us(event->contact);
    }
    if (!lateness_counts(match, event->flight.to)) {
        return NEVER;
    }
    seat->late |= now >= contact_deadline_us(match);
    return contact_deadline_us(match);
}
