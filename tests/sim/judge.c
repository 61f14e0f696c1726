#include "tests/sim/judge.h"

#include <math.h>

const char *const FAULT_NAMES[FAULT_COUNT] = {
    "overruled",      "ball jumped",         "ball turned",           "own paddle",
    "incoming speed", "remote paddle speed", "remote paddle contact", "stand-in"};

/* Positions are floats, on a grid of 1/256 of a unit. */
static const double ROUNDING = 0.02;

static const double SPEED_TOLERANCE = 0.01;
static const double WAITING_SPEED = 0.1;
/* Two frames at 60 a second. */
static const double SHORTEST_WAIT_S = 0.03;

static double units(Fixed length) {
    return (double)length / UNIT;
}

static bool is_own(const Judge *judge, Side side, Side own) {
    return side == own || judge->own_both;
}

static void count_outgoing(Judge *judge, const DrawnContact *drawn, const Verdict *verdict) {
    judge->outgoing_contacts++;
    judge->outgoing_frames += drawn->flight.frames;
    judge->waiting_frames += drawn->flight.waiting_frames;
    judge->waits += drawn->flight.longest_wait_s >= SHORTEST_WAIT_S;
    judge->longest_wait_s = fmax(judge->longest_wait_s, drawn->flight.longest_wait_s);
    if (drawn->flown_s > 0) {
        const double late_s =
            drawn->flown_s - (double)flight_ticks(&verdict->flight) / TICKS_PER_SECOND;
        judge->outgoing_flights++;
        judge->lateness_s += late_s;
        judge->lateness_squares += late_s * late_s;
        judge->flights_by_lateness_ms[clamp64(lround(1000 * late_s), 0, LATENESS_LIMIT_MS)]++;
    }
}

static void compare(Judge *judge, Side own) {
    for (; judge->contacts < min64(judge->drawn_count, judge->verdict_count); judge->contacts++) {
        const DrawnContact *drawn = &judge->drawn[judge->contacts % JUDGE_QUEUE];
        const Verdict *verdict = &judge->verdicts[judge->contacts % JUDGE_QUEUE];
        judge->faults[FAULT_OVERRULED] +=
            drawn->side != verdict->side || drawn->hit != verdict->hit;
        if (!verdict->hit) {
            ++*(verdict->side == own ? &judge->points_lost : &judge->points_won);
        }
        const double speed = units(flight_speed(&verdict->flight));
        const bool too_fast = drawn->flight.fastest > speed * (1 + SPEED_TOLERANCE);
        const bool too_slow =
            drawn->flight.fastest > 0 && drawn->flight.slowest < speed * (1 - SPEED_TOLERANCE);
        if (is_own(judge, verdict->side, own)) {
            judge->faults[FAULT_INCOMING_SPEED] += too_fast || too_slow;
            continue;
        }
        judge->faults[FAULT_BALL_JUMPED] += too_fast;
        judge->faults[FAULT_REMOTE_CONTACT] += fabs(drawn->paddle_y - units(verdict->paddle_y)) > 1;
        count_outgoing(judge, drawn, verdict);
    }
}

/* Could the ball have gone from one frame to the other by way of the line at `line`? */
static bool could_touch(double from, double to, double line, double reach) {
    return fabs(from - line) + fabs(to - line) <= reach + ROUNDING;
}

/* A ball that is further from the paddle than it could fly in this frame left it in the
 * one before. */
static const Frame *frame_of_contact(const Judge *judge, const Frame *frame, Side side) {
    const double crossing = units(court_contact_x(SIDE_RIGHT) - court_contact_x(SIDE_LEFT));
    const double ticks = (frame->s - judge->last.s) * TICKS_PER_SECOND;
    const Flight fastest = {.pace = pace_limit(judge->rules.speed), .speed = judge->rules.speed};
    const double furthest = fmin(crossing * ticks / (double)flight_ticks(&fastest),
                                 frame->speed * ticks / TICKS_PER_SECOND);
    const double away = fabs(frame->x - units(court_contact_x(side)));
    return frame->speed == judge->last.speed && away > furthest + ROUNDING ? &judge->last : frame;
}

static void note_contact(Judge *judge, const Frame *frame, bool hit, double reach) {
    const Side side = frame->x < units(COURT_WIDTH) / 2 ? SIDE_LEFT : SIDE_RIGHT;
    /* How far the rules' forgiveness and one frame's movement can put ball from paddle. */
    const double span =
        units(PADDLE_HEIGHT + paddle_height(judge->rules.paddles[side])) / 2 + 2 * reach;
    judge->faults[FAULT_BALL_TURNED] +=
        !could_touch(judge->last.x, frame->x, units(court_contact_x(side)), reach) ||
        (hit && fabs(frame->y - frame->paddle_y[side]) > span);
    if (judge->synchronised) {
        judge->drawn[judge->drawn_count++ % JUDGE_QUEUE] =
            (DrawnContact){side, hit, frame_of_contact(judge, frame, side)->paddle_y[side],
                           judge->contact_s > 0 ? frame->s - judge->contact_s : 0, judge->flight};
    }
    judge->flight = (DrawnFlight){0};
    judge->contact_s = hit ? frame->s : 0;
    judge->heading = side_other(side);
    judge->slope = NAN;
}

static void check_flight(Judge *judge, const Frame *frame, double reach) {
    const Frame *last = &judge->last;
    const double across = frame->x - last->x;
    const double down = frame->y - last->y;
    if (judge->heading == SIDE_NONE && across != 0) {
        judge->heading = across < 0 ? SIDE_LEFT : SIDE_RIGHT;
    }
    judge->faults[FAULT_BALL_TURNED] += (judge->heading == SIDE_LEFT ? across : -across) > ROUNDING;
    /* A ball waits at the paddle, so waits are counted before the frames near it are skipped. */
    DrawnFlight *flight = &judge->flight;
    const double seconds = frame->s - last->s;
    const bool waiting = hypot(across, down) < WAITING_SPEED * reach;
    flight->frames++;
    flight->waiting_frames += waiting;
    flight->waiting_s = waiting ? flight->waiting_s + seconds : 0;
    flight->longest_wait_s = fmax(flight->longest_wait_s, flight->waiting_s);
    if (could_touch(last->x, frame->x, units(court_contact_x(judge->heading)), reach) ||
        could_touch(last->y, frame->y, units(BALL_MIN_Y), reach) ||
        could_touch(last->y, frame->y, units(BALL_MAX_Y), reach)) {
        judge->slope = NAN;
        return;
    }
    if (!isnan(judge->slope)) {
        judge->faults[FAULT_BALL_TURNED] += fabs(down - judge->slope * across) > 0.25;
    } else if (fabs(across) > 2) {
        judge->slope = down / across;
    }
    const double speed = hypot(across, down) / seconds;
    flight->slowest = flight->fastest == 0 ? speed : fmin(flight->slowest, speed);
    flight->fastest = fmax(flight->fastest, speed);
}

/* A return usually changes the speed. When two flights in a row have the same speed, it shows only
 * as the ball moving away from the paddle that it was next to. */
static bool shows_return(const Judge *judge, const Frame *frame, double reach) {
    const Frame *last = &judge->last;
    if (frame->speed != last->speed || judge->heading == SIDE_NONE) {
        return frame->speed != last->speed;
    }
    const double face = units(court_contact_x(judge->heading));
    return fabs(frame->x - face) > fabs(last->x - face) &&
           could_touch(last->x, frame->x, face, 2 * reach);
}

static void check_ball(Judge *judge, const Frame *frame) {
    const Frame *last = &judge->last;
    const double reach = fmax(frame->speed, last->speed) * (frame->s - last->s);
    if (last->phase != PHASE_RALLY) {
        judge->heading = SIDE_NONE;
        judge->contact_s = 0;
        judge->flight = (DrawnFlight){0};
        judge->slope = NAN;
    }
    if (last->phase != PHASE_RALLY && frame->phase != PHASE_RALLY) {
        return;
    }
    judge->faults[FAULT_BALL_JUMPED] +=
        hypot(frame->x - last->x, frame->y - last->y) > reach * 1.001 + ROUNDING;
    if (last->phase != PHASE_RALLY) {
        return;
    }
    if (frame->phase == PHASE_POINT) {
        note_contact(judge, frame, false, reach);
    } else if (shows_return(judge, frame, reach)) {
        const bool late = frame->speed == last->speed;
        note_contact(judge, frame, true, late ? 2 * reach : reach);
    } else {
        check_flight(judge, frame, reach);
    }
}

static void check_paddles(Judge *judge, const Frame *frame, Side own, Steering own_steering) {
    const double reach = PADDLE_SPEED * (frame->s - judge->last.s);
    for (Side side = 0; side < SIDE_NONE; side++) {
        const double was = judge->last.paddle_y[side];
        const double moved = frame->paddle_y[side] - was;
        if (!is_own(judge, side, own)) {
            judge->faults[FAULT_REMOTE_SPEED] += fabs(moved) > 1.5 * reach + 0.001;
            continue;
        }
        const Steering steering = side == own ? own_steering : judge->right_steering;
        const double half = units(paddle_height(judge->rules.paddles[side])) / 2;
        const double target = fmin(fmax(steering.target_y, half), units(COURT_HEIGHT) - half);
        const double asked =
            copysign(fmin(fabs(target - was), fmin(steering.speed, 1) * reach), target - was);
        judge->faults[FAULT_LOCAL_PADDLE] += fabs(moved - asked) > 0.001;
    }
}

void judge_frame(Judge *judge, const RenderState *render, Steering steering) {
    const Frame frame = {(double)render->time_us / SECOND,
                         render->ball_x,
                         render->ball_y,
                         render->ball_speed,
                         {render->seats[SIDE_LEFT].paddle_y, render->seats[SIDE_RIGHT].paddle_y},
                         render->phase};
    judge->rules = render->rules;
    judge->own_both = render->own_both;
    const bool standing_in =
        render->seats[SIDE_LEFT].stand_in || render->seats[SIDE_RIGHT].stand_in;
    judge->faults[FAULT_STAND_IN] += standing_in && !judge->standing_in;
    const bool in_play = frame.phase == PHASE_RALLY || frame.phase == PHASE_POINT;
    const bool replaced = render->own != SIDE_NONE && render->seats[render->own].stand_in;
    if (replaced || !(in_play || frame.phase == PHASE_OVER)) {
        /* A rally that is cut short has no verdict, and a replaced player's screen jumps. */
        judge->synchronised = frame.phase == PHASE_COUNTDOWN && !replaced;
        judge->drawn_count = judge->contacts;
    }
    if (judge->last.phase != PHASE_COUNTDOWN && frame.phase == PHASE_COUNTDOWN) {
        judge->verdict_count = judge->contacts;
    }
    if (judge->synchronised && judge->last.phase >= PHASE_COUNTDOWN &&
        judge->last.phase != PHASE_PAUSED) {
        check_paddles(judge, &frame, render->own, steering);
        if (in_play) {
            check_ball(judge, &frame);
        }
    }
    judge->standing_in = standing_in;
    judge->last = frame;
    compare(judge, render->own);
}

static void on_frame(Player *player, const RenderState *render) {
    judge_frame(player->options.context, render, player->steering);
}

static void on_verdict(Player *player, const Verdict *verdict) {
    Judge *judge = player->options.context;
    if (judge->synchronised) {
        judge->verdicts[judge->verdict_count++ % JUDGE_QUEUE] = *verdict;
    }
}

PlayerOptions judged(PlayerOptions options, Judge *judge) {
    options.context = judge;
    options.on_frame = on_frame;
    options.on_verdict = on_verdict;
    return options;
}

int64_t judge_faults(const Judge *judge) {
    int64_t faults = 0;
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        faults += judge->faults[fault];
    }
    return faults;
}

double judge_mean_lateness_ms(const Judge *judge) {
    return 1000 * judge->lateness_s / (double)max64(judge->outgoing_flights, 1);
}

double judge_lateness_error_ms(const Judge *judge) {
    const double count = (double)max64(judge->outgoing_flights, 1);
    const double mean_s = judge->lateness_s / count;
    return 1000 * sqrt(fmax(judge->lateness_squares / count - mean_s * mean_s, 0) / count);
}

double judge_p99_lateness_ms(const Judge *judge) {
    int ms = LATENESS_LIMIT_MS;
    for (int64_t later = judge->flights_by_lateness_ms[ms];
         ms > 0 && later <= judge->outgoing_flights / 100;) {
        later += judge->flights_by_lateness_ms[--ms];
    }
    return ms;
}

double judge_waiting_share(const Judge *judge) {
    return (double)judge->waits / (double)max64(judge->outgoing_contacts, 1);
}
