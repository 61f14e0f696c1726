#include "shared/game/flight.h"
#include "shared/game/score.h"
#include "tests/tools/testing.h"

#include <math.h>
#include <stdlib.h>

#define CHECK(condition)                                                                           \
    if (!(condition)) {                                                                            \
        fail_msg("seed %d: %s", seed, #condition);                                                 \
    }

/* Seeds run through every pairing of ball speed and paddle size. */
static BallSpeed speed_of(int seed) {
    return (BallSpeed)(seed % BALL_SPEED_COUNT);
}

static PaddleSize size_of(int seed) {
    return (PaddleSize)(seed / BALL_SPEED_COUNT % PADDLE_SIZE_COUNT);
}

static Flight any_flight(BallSpeed speed, Random *random) {
    return (Flight){.to = (Side)random_between(random, SIDE_LEFT, SIDE_RIGHT),
                    .serve = random_between(random, 0, 7) == 0,
                    .pace = random_between(random, 0, pace_limit(speed)),
                    .start_y = random_between(random, BALL_MIN_Y, BALL_MAX_Y),
                    .slope = random_between(random, -SLOPE_LIMIT, SLOPE_LIMIT),
                    .speed = speed};
}

static Paddle paddle_near(PaddleSize size, Fixed y, Fixed within, Random *random) {
    const int64_t at = paddle_clamp(size, y + random_between(random, -within, within));
    return (Paddle){(Fixed)(at / PADDLE_STEP * PADDLE_STEP),
                    (Move)random_between(random, -MOVE_LIMIT, MOVE_LIMIT), size};
}

static void check_tick(const Flight *flight, Tick tick, int seed) {
    const Point from = flight_position(flight, tick * SUBTICKS);
    const Point to = flight_position(flight, (tick + 1) * SUBTICKS);
    const int across = flight->to == SIDE_RIGHT ? to.x - from.x : from.x - to.x;
    const int down = across * abs(flight->slope) / SLOPE_ONE;
    CHECK(to.y >= BALL_MIN_Y && to.y <= BALL_MAX_Y);
    CHECK(to.x >= court_contact_x(SIDE_LEFT) && to.x <= court_contact_x(SIDE_RIGHT));
    static const int SLOWEST[BALL_SPEED_COUNT] = {6, 5, 8, 6};
    static const int FASTEST[BALL_SPEED_COUNT] = {22, 17, 28, 39};
    CHECK(across > SLOWEST[flight->speed] * UNIT && across < FASTEST[flight->speed] * UNIT);
    /* It covers its whole rise, directly or by way of a wall, so it neither sticks nor jumps. */
    CHECK(abs(abs(to.y - from.y) - down) <= 2 || abs(to.y + from.y - 2 * BALL_MIN_Y - down) <= 2 ||
          abs(2 * BALL_MAX_Y - to.y - from.y - down) <= 2);
}

TEST(over_a_million_flights_the_ball_never_leaves_tunnels_sticks_or_stalls) {
    for (int seed = 0; seed < 1000000; seed++) {
        Random random = {(uint64_t)seed};
        const Flight flight = any_flight(speed_of(seed), &random);
        const Tick length = flight_ticks(&flight);
        /* Every tick of one flight in a hundred, and two ticks of each of the others. */
        for (Tick tick = 0; seed % 101 == 0 && tick < length; tick++) {
            check_tick(&flight, tick, seed);
        }
        check_tick(&flight, random_between(&random, 0, (int32_t)length - 1), seed);
        check_tick(&flight, length - 1, seed);
        const Point end = flight_end(&flight);
        CHECK(end.x == court_contact_x(flight.to));
        CHECK(end.y == flight_position(&flight, length * SUBTICKS).y);

        Flight next;
        CHECK(flight_return(&flight,
                            paddle_near(size_of(seed), end.y,
                                        paddle_height(size_of(seed)) / 2 + BALL_RADIUS, &random),
                            &next));
        const Point start = flight_position(&next, 0);
        CHECK(start.x == end.x && start.y == end.y && next.to != flight.to);
        CHECK(abs(next.slope) <= SLOPE_LIMIT && next.speed == flight.speed);
    }
}

TEST(a_missed_ball_is_never_drawn_through_the_paddle) {
    int misses = 0;
    for (int seed = 0; seed < 40000; seed++) {
        Random random = {(uint64_t)seed};
        const Flight flight = any_flight(speed_of(seed), &random);
        const Point end = flight_end(&flight);
        const Fixed height = paddle_height(size_of(seed));
        const Paddle paddle = paddle_near(size_of(seed), end.y, 3 * height / 2, &random);
        Flight next;
        if (flight_return(&flight, paddle, &next)) {
            CHECK(abs(end.y - paddle.y) < height / 2 + PADDLE_HEIGHT / 2 + BALL_RADIUS);
            continue;
        }
        misses++;
        for (int64_t after = 0; after < 4 * SUBTICKS; after += SUBTICKS / 16) {
            const Point ball = flight_position(&flight, flight_ticks(&flight) * SUBTICKS + after);
            const int64_t paddle_y = paddle_clamp(
                paddle.size, paddle.y + after * paddle.motion * PADDLE_STEP / SUBTICKS);
            const int depth = abs(ball.x - end.x) - BALL_RADIUS;
            CHECK(depth < 0 || depth > PADDLE_WIDTH || llabs(ball.y - paddle_y) > height / 2);
        }
    }
    assert_true(misses > 10000);
}

TEST(the_return_angle_comes_from_where_the_ball_met_the_paddle_and_its_motion) {
    assert_int_equal(return_slope(0, 0), 0);
    assert_true(return_slope(40 * UNIT, 0) > return_slope(20 * UNIT, 0));
    assert_int_equal(return_slope(-20 * UNIT, 0), -return_slope(20 * UNIT, 0));
    assert_true(return_slope(0, MOVE_LIMIT) > 0);
    assert_true(atan2(return_slope(COURT_HEIGHT, MOVE_LIMIT), SLOPE_ONE) <= M_PI / 3);
}

TEST(each_return_is_quicker_down_to_the_limit) {
    Random random = {1};
    Flight flight = flight_serve(SIDE_LEFT, 0, &random);
    Tick before = INT64_MAX;
    for (int returns = 1; returns <= 30; returns++) {
        assert_true(flight_return(
            &flight, paddle_near(PADDLE_NORMAL, flight_end(&flight).y, 0, &random), &flight));
        const Tick ticks = flight_ticks(&flight);
        assert_true(returns <= PACE_LIMIT ? ticks < before : ticks == before);
        assert_true(returns > 1 || ticks_to_us(ticks) == 1300 * MILLISECOND);
        before = ticks;
    }
    assert_int_equal(ticks_to_us(before), 450 * MILLISECOND);
}

TEST(serves_get_faster_as_the_match_goes_on) {
    Random random = {1};
    const Flight first = flight_serve(SIDE_LEFT, 0, &random);
    const Flight late = flight_serve(SIDE_LEFT, 18, &random);
    assert_int_equal(flight_position(&first, 0).x, COURT_WIDTH / 2);
    assert_true(flight_ticks(&late) < flight_ticks(&first));
}

TEST(a_paddle_keeps_to_its_limit_and_the_court) {
    const Paddle fast = paddle_step((Paddle){.y = PADDLE_START_Y}, 100);
    assert_int_equal((fast.y - PADDLE_START_Y) * TICKS_PER_SECOND, 900 * UNIT);
    const Paddle top = paddle_step((Paddle){.y = PADDLE_MIN_Y + UNIT}, -MOVE_LIMIT);
    assert_int_equal(top.y, PADDLE_MIN_Y);
    assert_int_equal(top.motion, -2);
}

TEST(a_match_goes_to_the_target_and_two_clear) {
    assert_int_equal(score_winner((Score){.target = 11, .points = {11, 9}}), SIDE_LEFT);
    assert_int_equal(score_winner((Score){.target = 11, .points = {11, 10}}), SIDE_NONE);
    assert_int_equal(score_winner((Score){.target = 11, .points = {10, 0}}), SIDE_NONE);
    assert_int_equal(score_winner((Score){.target = 11, .points = {13, 15}}), SIDE_RIGHT);
    assert_int_equal(score_winner((Score){.target = 1, .points = {0, 1}}), SIDE_RIGHT);
    assert_true(score_is_match_point((Score){.target = 11, .points = {12, 11}}, SIDE_LEFT));
    assert_false(score_is_match_point((Score){.target = 11, .points = {10, 10}}, SIDE_LEFT));
}

TEST(the_tip_of_every_paddle_gives_the_same_angle) {
    const Flight level = {.to = SIDE_LEFT, .start_y = COURT_HEIGHT / 2};
    for (PaddleSize size = 0; size < PADDLE_WALL; size++) {
        Flight next;
        const Paddle tip = {.y = level.start_y - paddle_reach(size), .size = size};
        assert_true(flight_return(&level, tip, &next));
        assert_int_equal(next.slope, return_slope(PADDLE_REACH, 0));
        assert_false(flight_return(&level, (Paddle){.y = tip.y - UNIT, .size = size}, &next));
    }
}

TEST(the_wall_scatters_the_ball_and_only_the_player_speeds_it_up) {
    const Paddle wall = paddle_step((Paddle){.y = PADDLE_START_Y, .size = PADDLE_WALL}, MOVE_LIMIT);
    assert_int_equal(wall.y, PADDLE_START_Y);
    Flight flight = {.to = SIDE_RIGHT, .start_y = COURT_HEIGHT / 2, .speed = BALL_ENDLESS};
    int steep = 0;
    for (int pace = 0; pace < ENDLESS_PACE_LIMIT; pace++) {
        assert_true(flight_return(&flight, wall, &flight));
        assert_int_equal(flight.pace, pace);
        steep += abs(flight.slope) > SLOPE_ONE / 4;
        assert_true(flight_return(&flight, (Paddle){.y = flight_end(&flight).y}, &flight));
    }
    assert_true(steep > ENDLESS_PACE_LIMIT / 3);
    assert_int_equal(ticks_to_us(flight_ticks(&flight)), 250 * MILLISECOND);
}

TEST(only_rules_that_a_player_can_choose_are_valid) {
    assert_true(rules_valid((Rules){0}) && rules_valid(rules_endless()));
    assert_true(rules_valid((Rules){POINTS_LIMIT, 7, BALL_FAST, {PADDLE_LARGE, PADDLE_SMALL}}));
    assert_false(rules_valid((Rules){.points = POINTS_LIMIT + 1}));
    assert_false(rules_valid((Rules){.best_of = 2}) || rules_valid((Rules){.best_of = 9}));
    assert_false(rules_valid((Rules){.speed = BALL_ENDLESS}));
    assert_false(rules_valid((Rules){.paddles = {PADDLE_WALL, PADDLE_WALL}}));
    assert_true(rules_equal(rules_resolve((Rules){0}, 0), (Rules){.points = 11, .best_of = 1}));
    assert_int_equal(rules_resolve((Rules){0}, 5).points, 5);
    assert_int_equal(rules_resolve((Rules){.points = 3}, 5).points, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(over_a_million_flights_the_ball_never_leaves_tunnels_sticks_or_stalls),
        cmocka_unit_test(a_missed_ball_is_never_drawn_through_the_paddle),
        cmocka_unit_test(the_return_angle_comes_from_where_the_ball_met_the_paddle_and_its_motion),
        cmocka_unit_test(each_return_is_quicker_down_to_the_limit),
        cmocka_unit_test(serves_get_faster_as_the_match_goes_on),
        cmocka_unit_test(a_paddle_keeps_to_its_limit_and_the_court),
        cmocka_unit_test(a_match_goes_to_the_target_and_two_clear),
        cmocka_unit_test(the_tip_of_every_paddle_gives_the_same_angle),
        cmocka_unit_test(the_wall_scatters_the_ball_and_only_the_player_speeds_it_up),
        cmocka_unit_test(only_rules_that_a_player_can_choose_are_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
