#include "server/match/match.h"

#include "server/match/legs.h"

/* The computer sees the ball at the centre for this long before a serve, as players do. */
static const Micros SERVE_IN_VIEW_US = 500 * MILLISECOND;
static const Micros MISSING_TICKS_LIMIT_US = 2 * SECOND;

static void step_seat(Match *match, Side side, Move move) {
    Seat *seat = &match->seats[side];
    const Paddle paddle = path_step(&seat->path, move);
    if (paddle.motion != 0) {
        seat->last_move = seat->path.end;
    }
    const Leg *leg = match_leg(match);
    if (leg->marked && leg->contact == seat->path.end && leg->flight.to == side) {
        seat->at_contact = paddle;
    }
}

static bool contact_reached(const Match *match) {
    const Leg *leg = match_leg(match);
    return leg->marked && match->seats[leg->flight.to].path.end >= leg->contact;
}

static Sight computer_sight(const Match *match, Side side) {
    const Seat *seat = &match->seats[side];
    const Leg *leg = match_leg(match);
    const Tick length = flight_ticks(&leg->flight);
    const Tick start =
        leg->flight.to == side ? leg->contact - length : seat_tick_at(seat, match->launch_us);
    const Tick flown = seat->path.end - start;
    Sight sight = {.ball = flight_position(&leg->flight, clamp64(flown, 0, length) * SUBTICKS),
                   .in_play = !leg->flight.serve || flown > -us_to_ticks(SERVE_IN_VIEW_US)};
    for (Side each = 0; each < SIDE_NONE; each++) {
        sight.paddle_y[each] = path_y(&match->seats[each].path, match->seats[each].path.end);
    }
    return sight;
}

static Micros next_tick_us(const Seat *seat) {
    return seat->occupant == OCCUPANT_PLAYER ? NEVER
                                             : seat->origin_us + ticks_to_us(seat->path.end + 1);
}

/* The computer's ticks are played only when somebody needs them, in the order of their times. */
static void play_computers(Match *match, Micros now) {
    while (!match->held && leg_flies(match_leg(match))) {
        const Micros left_us = next_tick_us(&match->seats[SIDE_LEFT]);
        const Micros right_us = next_tick_us(&match->seats[SIDE_RIGHT]);
        if (min64(left_us, right_us) > now) {
            return;
        }
        const Side side = left_us <= right_us ? SIDE_LEFT : SIDE_RIGHT;
        Seat *seat = &match->seats[side];
        const Sight *seen =
            eyes_look(&seat->eyes, computer_sight(match, side), ai_sight_delay(&seat->ai));
        step_seat(match, side, ai_step(&seat->ai, seen, path_y(&seat->path, seat->path.end)));
        seat->stepped_us = min64(left_us, right_us);
        if (match_leg(match)->flight.to == side && contact_reached(match)) {
            legs_judge(match, now);
        }
    }
}

/* The seat's latest tick is taken to have been at `stepped_us`. */
static void restart_clock(Match *match, Seat *seat, Micros stepped_us, Micros now) {
    seat->epoch = (uint8_t)((seat->epoch + 1) % (1 << EPOCH_BITS));
    seat->clock = (SeatClock){.read_us = now};
    seat->late = false;
    seat->point_began = seat->path.end;
    seat->idle_points = 0;
    seat->origin_us = (match->held ? match->held_us : stepped_us) - ticks_to_us(seat->path.end);
    seat->eyes = (Eyes){0};
}

static void excuse(Match *match, Micros now) {
    match->excused_us = now;
    for (Side side = 0; side < SIDE_NONE; side++) {
        seat_clock_excuse(&match->seats[side].clock, now);
        match->seats[side].late = false;
    }
}

void match_open(Match *match, int points, Level level, uint64_t seed, Micros now) {
    *match = (Match){.level = level, .random = {seed}};
    /* Counters start anywhere, so that their wrapping is an everyday event and not a rare one. */
    match->leg_number = random_between(&match->random, LEGS_KEPT, 1 << LEG_BITS);
    for (Side side = 0; side < SIDE_NONE; side++) {
        Seat *seat = &match->seats[side];
        const Tick first = random_between(&match->random, PATH_TICKS, 1 << TICK_BITS);
        path_start(&seat->path, first, PADDLE_START_Y);
        seat->epoch = (uint8_t)random_next(&match->random);
        seat->stepped_us = now;
        match_give_seat(match, side, OCCUPANT_COMPUTER, now);
    }
    legs_begin(match, (Leg){.kind = LEG_WAIT, .score = {.target = points}}, now);
}

static void count_down(Match *match, Side to, Score score, Micros now) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        restart_clock(match, &match->seats[side], now, now);
    }
    legs_begin_serve(match, LEG_COUNTDOWN, to, score, now);
}

void match_start(Match *match, Micros now) {
    match->longest_rally = 0;
    match->top_speed = 0;
    ai_match_started(&match->seats[SIDE_LEFT].ai);
    ai_match_started(&match->seats[SIDE_RIGHT].ai);
    const Side to = (Side)random_between(&match->random, SIDE_LEFT, SIDE_RIGHT);
    count_down(match, to, (Score){.target = match_leg(match)->score.target}, now);
}

void match_serve_again(Match *match, Micros now) {
    if (leg_flies(match_leg(match))) {
        count_down(match, match_leg(match)->flight.to, match_leg(match)->score, now);
    }
}

void match_wait(Match *match, Micros now) {
    legs_begin(match, (Leg){.kind = LEG_WAIT, .score.target = match_leg(match)->score.target}, now);
}

void match_end(Match *match, Micros now) {
    if (leg_flies(match_leg(match))) {
        match->events |= MATCH_OVER;
        legs_begin(match, (Leg){.kind = LEG_ENDED, .score = match_leg(match)->score}, now);
    }
}

/* A mark that the player made stands if the computer can still meet it, and it lies in the past. */
static void mark_for_computer(Match *match, const Seat *seat, Micros now) {
    const Leg *leg = match_leg(match);
    const Tick start = leg->contact - flight_ticks(&leg->flight);
    if (!leg->marked || leg->contact <= seat->path.end || start > seat_tick_at(seat, now)) {
        legs_mark(match, max64(seat_tick_at(seat, match->launch_us), seat->path.end));
    }
}

void match_give_seat(Match *match, Side side, Occupant occupant, Micros now) {
    play_computers(match, now);
    Seat *seat = &match->seats[side];
    const Micros missing_us = min64(now - seat->stepped_us, MISSING_TICKS_LIMIT_US);
    if (seat->occupant == OCCUPANT_COMPUTER) {
        seat->form = (Form){0};
    }
    seat->occupant = occupant;
    restart_clock(match, seat, now - missing_us, now);
    if (occupant == OCCUPANT_PLAYER) {
        excuse(match, now);
    } else if (occupant == OCCUPANT_STAND_IN) {
        ai_stand_in(&seat->ai, side, &seat->form, random_next(&match->random));
    } else {
        ai_start(&seat->ai, side, match->level, random_next(&match->random));
    }
    if (leg_flies_to(match_leg(match), side)) {
        if (occupant == OCCUPANT_PLAYER) {
            legs_unmark(match);
        } else {
            mark_for_computer(match, seat, now);
        }
    }
}

bool match_can_hand_back(const Match *match, Side side, Micros now) {
    return !leg_flies_to(match_leg(match), side) || now < match->launch_us;
}

static Micros lateness_allowed_us(const Seat *seat) {
    return seat->round_trip_us + LATE_CONTACT_US;
}

static Micros contact_deadline_us(const Match *match) {
    const Leg *leg = match_leg(match);
    return max64(match->launch_us, match->excused_us) + leg_flight_us(leg) +
           lateness_allowed_us(&match->seats[leg->flight.to]);
}

/* Lateness matters only when it keeps a person waiting. */
static bool lateness_counts(const Match *match, Side side) {
    return !match->held && leg_flies(match_leg(match)) &&
           match->seats[side_other(side)].occupant == OCCUPANT_PLAYER;
}

static void take_ticks(Match *match, Side side, const Input *input, Micros now) {
    Seat *seat = &match->seats[side];
    const Leg *leg = match_leg(match);
    const Tick stepped = seat->path.end;
    if (input->has_mark && leg_flies_to(leg, side) && !leg->marked &&
        counter_widen(input->mark_leg, LEG_BITS, leg->number) == leg->number) {
        legs_mark(match, max64(counter_widen(input->mark, TICK_BITS, stepped), stepped));
    }
    const Tick known = stepped - counter_widen(input->moves.from, TICK_BITS, stepped);
    const Tick offered = known < 0 ? 0 : input->moves.count - known;
    const Tick taken = seat_clock_accept(&seat->clock, stepped, offered, now);
    for (Tick i = 0; i < taken; i++) {
        step_seat(match, side, input->moves.each[known + i]);
        seat->stepped_us = now;
    }
}

/* A stand-in that is bound to come does least harm at once, before the player has hit the ball. */
static bool contact_will_be_late(const Match *match, Side side, Micros now) {
    const Leg *leg = match_leg(match);
    const Tick to_go =
        leg->marked ? leg->contact - match->seats[side].path.end : flight_ticks(&leg->flight);
    return leg_flies_to(leg, side) &&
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

void match_hold(Match *match, Micros since) {
    if (!match->held) {
        play_computers(match, since);
        match->held = true;
        match->held_us = since;
    }
}

void match_release(Match *match, Micros now) {
    if (match->held) {
        match->held = false;
        match->launch_us += now - match->held_us;
        match->seats[SIDE_LEFT].origin_us += now - match->held_us;
        match->seats[SIDE_RIGHT].origin_us += now - match->held_us;
        excuse(match, now);
    }
}

Micros match_advance(Match *match, Micros now) {
    play_computers(match, now);
    const Micros earliest_us = leg_due_us(match_leg(match)) - EARLY_CONTACT_US;
    if (contact_reached(match)) {
        if (now < earliest_us) {
            return earliest_us;
        }
        legs_judge(match, now);
    }
    const Leg *leg = match_leg(match);
    if (!leg_flies(leg) || match->held) {
        return NEVER;
    }
    Seat *seat = &match->seats[leg->flight.to];
    if (seat->occupant != OCCUPANT_PLAYER) {
        return seat->origin_us + ticks_to_us(leg->contact);
    }
    if (!lateness_counts(match, leg->flight.to)) {
        return NEVER;
    }
    seat->late |= now >= contact_deadline_us(match);
    return contact_deadline_us(match);
}
