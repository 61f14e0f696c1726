#include "shared/game/flight.h"

#include <stdlib.h>

enum {
    EDGE_SLOPE = 1126,  /* 48 degrees off the very edge of a resting paddle */
    MOTION_SLOPE = 256, /* added by a paddle at full speed */
    SERVE_SLOPE = 300,  /* any steeper, and a slow player could not reach every serve */
    WALL_SLOPE = 700,   /* the steepest return from Endless rally's wall */
    POINTS_PER_SERVE_PACE = 4,
    SERVE_PACE_LIMIT = 4,
    BALL_SPAN = BALL_MAX_Y - BALL_MIN_Y,
};
_Static_assert(EDGE_SLOPE + MOTION_SLOPE <= SLOPE_LIMIT, "no return is steeper than 60 degrees");

/* Each return is 6% quicker than the one before: from 1.3 s down to 0.45 s at PACE_LIMIT, and on to
 * 0.25 s in Endless rally. */
static const uint8_t CROSSING_TICKS[ENDLESS_PACE_LIMIT + 1] = {
    166, 156, 147, 138, 130, 122, 114, 107, 101, 95, 89, 84, 79, 74, 69,
    65,  61,  57,  54,  51,  48,  45,  42,  40,  38, 36, 34, 32, 30};
static const uint8_t CROSSING_PERCENT[BALL_SPEED_COUNT] = {
    [BALL_NORMAL] = 100, [BALL_SLOW] = 135, [BALL_FAST] = 80, [BALL_ENDLESS] = 100};

Flight flight_serve(Side to, int points_played, Random *random) {
    Flight flight = {.to = to, .serve = true, .start_y = COURT_HEIGHT / 2};
    flight.pace = (int)min64(points_played / POINTS_PER_SERVE_PACE, SERVE_PACE_LIMIT);
    flight.slope = random_between(random, -SERVE_SLOPE, SERVE_SLOPE);
    return flight;
}

Tick flight_ticks(const Flight *flight) {
    return CROSSING_TICKS[flight->pace] * CROSSING_PERCENT[flight->speed] /
           (flight->serve ? 200 : 100);
}

static Fixed start_x(const Flight *flight) {
    return flight->serve ? COURT_WIDTH / 2 : court_contact_x(side_other(flight->to));
}

static int64_t full_run(const Flight *flight) {
    return abs(court_contact_x(flight->to) - start_x(flight));
}

static int64_t run_after(const Flight *flight, int64_t subticks) {
    return full_run(flight) * subticks / (flight_ticks(flight) * SUBTICKS);
}

static int64_t unfolded_y(const Flight *flight, int64_t run) {
    return flight->start_y + run * flight->slope / SLOPE_ONE;
}

Fixed fold_into_court(int64_t y) {
    const int64_t along = llabs(y - BALL_MIN_Y) % (2 * BALL_SPAN);
    return (Fixed)(BALL_MIN_Y + (along <= BALL_SPAN ? along : 2 * BALL_SPAN - along));
}

static Point point_after(const Flight *flight, int64_t run) {
    return (Point){.x = (Fixed)(start_x(flight) + (flight->to == SIDE_RIGHT ? run : -run)),
                   .y = fold_into_court(unfolded_y(flight, run))};
}

Point flight_position(const Flight *flight, int64_t subticks) {
    return point_after(flight, run_after(flight, subticks));
}

Point flight_end(const Flight *flight) {
    return point_after(flight, full_run(flight));
}

int flight_bounces(const Flight *flight, int64_t subticks) {
    const int64_t y = unfolded_y(flight, run_after(flight, subticks));
    return (int)((y < BALL_MIN_Y ? BALL_MAX_Y - y : y - BALL_MIN_Y) / BALL_SPAN);
}

static int64_t square_root(int64_t square) {
    int64_t root = 0;
    for (int64_t bit = INT64_C(1) << 30; bit > 0; bit >>= 1) {
        if ((root + bit) * (root + bit) <= square) {
            root += bit;
        }
    }
    return root;
}

Fixed flight_speed(const Flight *flight) {
    const int64_t across = full_run(flight) * TICKS_PER_SECOND / flight_ticks(flight);
    const int64_t down = across * flight->slope / SLOPE_ONE;
    return (Fixed)square_root(across * across + down * down);
}

int32_t return_slope(Fixed offset, Move motion) {
    return (int32_t)(clamp64(offset, -PADDLE_REACH, PADDLE_REACH) * EDGE_SLOPE / PADDLE_REACH +
                     motion * MOTION_SLOPE / MOVE_LIMIT);
}

/* A ball that would be drawn through the paddle, if both kept going, counts as a hit. */
static bool would_pass_through(const Flight *flight, Paddle paddle) {
    const int64_t run = full_run(flight);
    for (int64_t past = BALL_RADIUS; past <= BALL_RADIUS + PADDLE_WIDTH; past += UNIT) {
        const int64_t moved = past * flight_ticks(flight) * paddle.motion * PADDLE_STEP / run;
        const int64_t paddle_y = paddle_clamp(paddle.size, paddle.y + moved);
        if (llabs(point_after(flight, run + past).y - paddle_y) <=
            paddle_height(paddle.size) / 2 + UNIT) {
            return true;
        }
    }
    return false;
}

/* The wall scatters the ball, or a player could park in front of a level one. The slope is a hash
 * of the flight, so every machine works out the same. */
static int32_t wall_slope(const Flight *flight) {
    Random hash = {(uint64_t)flight->start_y << 32 | (uint32_t)(flight->slope * 64 + flight->pace)};
    return random_between(&hash, -WALL_SLOPE, WALL_SLOPE);
}

bool flight_return(const Flight *flight, Paddle paddle, Flight *next) {
    const Fixed ball_y = flight_end(flight).y;
    const int64_t offset = ball_y - paddle.y;
    const Fixed reach = paddle_reach(paddle.size);
    if (llabs(offset) > reach && !would_pass_through(flight, paddle)) {
        return false;
    }
    const bool wall = paddle.size == PADDLE_WALL;
    *next = (Flight){.to = side_other(flight->to),
                     .pace = (int)min64(flight->pace + !wall, pace_limit(flight->speed)),
                     .start_y = ball_y,
                     .slope =
                         wall ? wall_slope(flight)
                              : return_slope((Fixed)(offset * PADDLE_REACH / reach), paddle.motion),
                     .speed = flight->speed};
    return true;
}
