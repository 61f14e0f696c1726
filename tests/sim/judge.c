#include "tests/sim/judge.h"

#include <math.h>

const char *const FAULT_NAMES[FAULT_COUNT] = {
    "overruled",      "ball jumped",      "ball turned",        "own paddle",
    "incoming speed", "far paddle speed", "far paddle contact", "stand-in"};

/* Positions are floats, on a grid of 1/256 of a unit. */
static const double ROUNDING = 0.02;

static double units(Fixed length) {
    return (double)length / UNIT;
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
        if (verdict->side == own) {
            continue;
        }
        judge->faults[FAULT_REMOTE_CONTACT] += fabs(drawn->paddle_y - units(verdict->paddle_y)) > 1;
        if (drawn->flown_s > 0) {
            judge->outgoing_flights++;
            judge->lateness_s +=
                drawn->flown_s - (double)flight_ticks(&verdict->flight) / TICKS_PER_SECOND;
        }
    }
}

/* Could the ball have gone from one frame to the other by way of the line at `line`? */
static bool could_touch(double from, double to, double line, double reach) {
    return fabs(from - line) + fabs(to - line) <= reach + ROUNDING;
}

/* A ball that is further from the paddle than the fastest could fly in this frame left it in the
 * one before. */
static const Frame *frame_of_contact(const Judge *judge, const Frame *frame, Side side) {
    const double crossing = units(court_contact_x(SIDE_RIGHT) - court_contact_x(SIDE_LEFT));
    const double ticks = (frame->s - judge->last.s) * TICKS_PER_SECOND;
    const double furthest = crossing * ticks / (double)flight_ticks(&(Flight){.pace = PACE_LIMIT});
    const double away = fabs(frame->x - units(court_contact_x(side)));
    return frame->speed == judge->last.speed && away > furthest + ROUNDING ? &judge->last : frame;
}

static void note_contact(Judge *judge, const Frame *frame, bool hit, double reach) {
    const Side side = frame->x < units(COURT_WIDTH) / 2 ? SIDE_LEFT : SIDE_RIGHT;
    /* How far the rules' forgiveness and one frame's movement can put ball from paddle. */
    const double span = units(PADDLE_HEIGHT) + 2 * reach;
    judge->faults[FAULT_BALL_TURNED] +=
        !could_touch(judge->last.x, frame->x, units(court_contact_x(side)), reach) ||
        (hit && fabs(frame->y - frame->paddle_y[side]) > span);
    if (judge->synchronised) {
        judge->drawn[judge->drawn_count++ % JUDGE_QUEUE] =
            (DrawnContact){side, hit, frame_of_contact(judge, frame, side)->paddle_y[side],
                           judge->contact_s > 0 ? frame->s - judge->contact_s : 0};
    }
    judge->contact_s = hit ? frame->s : 0;
    judge->heading = side_other(side);
    judge->slope = NAN;
}

static void check_flight(Judge *judge, const Frame *frame, Side own, double reach) {
    const Frame *last = &judge->last;
    const double across = frame->x - last->x;
    const double down = frame->y - last->y;
    if (judge->heading == SIDE_NONE && across != 0) {
        judge->heading = across < 0 ? SIDE_LEFT : SIDE_RIGHT;
    }
    judge->faults[FAULT_BALL_TURNED] += (judge->heading == SIDE_LEFT ? across : -across) > ROUNDING;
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
    const double share = hypot(across, down) / reach;
    if (judge->heading == own) {
        judge->faults[FAULT_INCOMING_SPEED] += fabs(share - 1) > 0.01;
    } else {
        judge->outgoing_frames++;
        judge->waiting_frames += share < 0.1;
    }
}

/* Two flights in a row can have the same speed; the frames then show only that the ball came to the
 * paddle and has less far to show for this frame than it flew. */
static bool shows_return(const Judge *judge, const Frame *frame, double reach) {
    const Frame *last = &judge->last;
    if (frame->speed != last->speed || judge->heading == SIDE_NONE) {
        return frame->speed != last->speed;
    }
    const double face = units(court_contact_x(judge->heading));
    return fabs(frame->x - face) > fabs(last->x - face) &&
           could_touch(last->x, frame->x, face, 2 * reach);
}

static void check_ball(Judge *judge, const Frame *frame, Side own) {
    const Frame *last = &judge->last;
    const double reach = fmax(frame->speed, last->speed) * (frame->s - last->s);
    if (last->phase != PHASE_RALLY) {
        judge->heading = SIDE_NONE;
        judge->contact_s = 0;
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
        check_flight(judge, frame, own, reach);
    }
}

static void check_paddles(Judge *judge, const Frame *frame, Side own, Steering steering) {
    const double reach = PADDLE_SPEED * (frame->s - judge->last.s);
    for (Side side = 0; side < SIDE_NONE; side++) {
        const double was = judge->last.paddle_y[side];
        const double moved = frame->paddle_y[side] - was;
        if (side != own) {
            judge->faults[FAULT_REMOTE_SPEED] += fabs(moved) > 1.5 * reach + 0.001;
            continue;
        }
        const double target =
            fmin(fmax(steering.target_y, units(PADDLE_MIN_Y)), units(PADDLE_MAX_Y));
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
            check_ball(judge, &frame, render->own);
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
