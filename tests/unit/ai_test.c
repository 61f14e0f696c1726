/* The computer's fairness and techniques, one scripted ball at a time. It has the left seat. */
#include "tests/tools/bare_match.h"
#include "tests/tools/testing.h"

#include <math.h>
#include <stdlib.h>

enum { MIDDLE = COURT_HEIGHT / 2, TRIES = 200, HUMAN_REACTION_TICKS = 24 };

typedef struct Drill {
    BarePlayer computer;
    Fixed their_y;
    unsigned stances; /* a bit for each that it has shown */
} Drill;

static Drill drill_for(Level level, int seed) {
    return (Drill){.computer = bare_computer(SIDE_LEFT, level, (uint64_t)seed), .their_y = MIDDLE};
}

static void show(Drill *drill, Point ball, Tick ticks) {
    BarePlayer *computer = &drill->computer;
    while (ticks-- > 0) {
        const Sight now = {
            .ball = ball, .paddle_y = {computer->paddle.y, drill->their_y}, .in_play = true};
        const int move = bare_computer_move(computer, &now);
        assert_true(abs(move) <= MOVE_LIMIT);
        computer->paddle = paddle_step(computer->paddle, move);
        drill->stances |= 1U << ai_stance(&computer->ai);
    }
}

static void fly(Drill *drill, const Flight *flight, Tick from, Tick to) {
    for (Tick tick = from; tick < to; tick++) {
        show(drill, flight_position(flight, tick * SUBTICKS), 1);
    }
}

static void fly_all(Drill *drill, Flight flight) {
    fly(drill, &flight, 0, flight_ticks(&flight));
}

static Flight incoming(int32_t slope) {
    return (Flight){.to = SIDE_LEFT, .start_y = MIDDLE, .slope = slope};
}

static const Flight OUTGOING = {.to = SIDE_RIGHT, .start_y = MIDDLE};

static float below_middle(Fixed y) {
    return to_units(y - MIDDLE);
}

TEST(eyes_show_nothing_until_they_fill_and_then_the_past) {
    Eyes eyes = {0};
    for (int tick = 0; tick < 300; tick++) {
        const Sight *seen = eyes_look(&eyes, (Sight){.ball.x = tick, .in_play = true}, 40);
        assert_int_equal(seen->in_play, tick >= 40);
        assert_int_equal(seen->ball.x, max64(tick - 40, 0));
    }
}

TEST(no_skill_sees_sooner_than_a_person_or_further_back_than_its_eyes_keep) {
    for (int tenths = -50; tenths <= 50; tenths++) {
        Ai ai;
        ai_stand_in(&ai, SIDE_LEFT, &(Form){.above_normal = (float)tenths / 10}, 1);
        assert_in_range(ai_sight_delay(&ai), HUMAN_REACTION_TICKS, EYES_MEMORY - 1);
    }
}

TEST(it_cannot_tell_two_balls_apart_for_200_ms) {
    for (Level level = LEVEL_EASY; level < LEVEL_COUNT; level++) {
        Drill drills[2] = {drill_for(level, 1), drill_for(level, 1)};
        const Flight flights[2] = {incoming(-250), incoming(250)};
        for (int each = 0; each < 2; each++) {
            fly_all(&drills[each], OUTGOING);
            fly(&drills[each], &flights[each], 0, HUMAN_REACTION_TICKS + 1);
        }
        assert_int_equal(drills[0].computer.paddle.y, drills[1].computer.paddle.y);
        for (int each = 0; each < 2; each++) {
            fly(&drills[each], &flights[each], HUMAN_REACTION_TICKS + 1, 150);
        }
        assert_true(drills[1].computer.paddle.y - drills[0].computer.paddle.y > 200 * UNIT);
    }
}

TEST(with_time_enough_and_true_judgement_it_never_misses) {
    for (int seed = 0; seed < TRIES; seed++) {
        Drill drill = drill_for((Level)(LEVEL_EASY + seed % 4), seed);
        drill.computer.ai.traits.misjudgement = 0;
        Flight flight = incoming(seed * 13 - 1300);
        fly_all(&drill, flight);
        assert_true(flight_return(&flight, drill.computer.paddle, &flight));
    }
}

TEST(sights_that_jump_about_never_give_a_move_past_the_limit) {
    Random random = {7};
    for (Level level = LEVEL_UNSET; level < LEVEL_COUNT; level++) {
        Drill drill = drill_for(level, 1);
        for (int jump = 0; jump < 2000; jump++) {
            const Flight flight = {.to = (Side)random_between(&random, 0, 1),
                                   .serve = random_between(&random, 0, 1),
                                   .pace = random_between(&random, 0, PACE_LIMIT),
                                   .start_y = random_between(&random, BALL_MIN_Y, BALL_MAX_Y),
                                   .slope = random_between(&random, -SLOPE_LIMIT, SLOPE_LIMIT)};
            const Tick from = random_between(&random, 0, (int32_t)flight_ticks(&flight));
            drill.their_y = random_between(&random, PADDLE_MIN_Y, PADDLE_MAX_Y);
            fly(&drill, &flight, from, from + random_between(&random, 1, 30));
            show(&drill, flight_end(&flight), random_between(&random, 0, 4));
        }
    }
}

TEST(classic_sleeps_until_a_line_that_differs_for_each_approach) {
    Drill drill = drill_for(LEVEL_CLASSIC, 1);
    Tick earliest = INT64_MAX;
    Tick latest = 0;
    for (int approach = 0; approach < 30; approach++) {
        const Flight flight = {.to = SIDE_LEFT, .start_y = 100 * UNIT};
        Tick tick = 0;
        fly_all(&drill, OUTGOING);
        drill.computer.paddle = (Paddle){.y = MIDDLE};
        for (; drill.computer.paddle.y == MIDDLE && tick < flight_ticks(&flight); tick++) {
            fly(&drill, &flight, tick, tick + 1);
        }
        earliest = min64(earliest, tick);
        latest = max64(latest, tick);
    }
    assert_in_range(earliest, 15, 40);
    assert_in_range(latest, 80, 110);
    assert_int_equal(drill.stances, 1U << STANCE_NONE);
}

TEST(classic_rests_while_the_ball_is_in_its_dead_zone) {
    Drill drill = drill_for(LEVEL_CLASSIC, 1);
    fly_all(&drill, (Flight){.to = SIDE_LEFT, .start_y = MIDDLE + 20 * UNIT});
    assert_int_equal(drill.computer.paddle.y, MIDDLE);
}

TEST(it_recovers_reads_and_defends_in_turn_and_reads_on_while_a_verdict_is_late) {
    Drill drill = drill_for(LEVEL_NORMAL, 1);
    const Flight flight = incoming(300);
    fly(&drill, &OUTGOING, 0, 80);
    assert_int_equal(ai_stance(&drill.computer.ai), STANCE_RECOVERING);
    fly(&drill, &OUTGOING, 80, flight_ticks(&OUTGOING));
    show(&drill, flight_end(&OUTGOING), TICKS_PER_SECOND);
    assert_int_equal(ai_stance(&drill.computer.ai), STANCE_READING);
    fly(&drill, &flight, 0, 50);
    assert_int_equal(ai_stance(&drill.computer.ai), STANCE_DEFENDING);
    fly(&drill, &flight, 50, flight_ticks(&flight) + 10);
    assert_int_equal(ai_stance(&drill.computer.ai), STANCE_RECOVERING);
}

/* Over the level balls that it attacks: where its paddle promised, 250 ms early, to send them, and
 * where they went. Both are means, in units below the middle. */
typedef struct Attacks {
    int count;
    float promised, landed;
} Attacks;

static Attacks attacks_on(Fixed their_y, float deception) {
    Attacks attacks = {0};
    for (int seed = 0; seed < TRIES; seed++) {
        Drill drill = drill_for(LEVEL_EXPERT, seed);
        drill.their_y = their_y;
        drill.computer.ai.traits.deception = deception;
        fly_all(&drill, OUTGOING);
        const Flight flight = incoming(0);
        const Tick contact = flight_ticks(&flight);
        Flight promised;
        Flight real;
        fly(&drill, &flight, 0, contact - 30);
        const Paddle early = {.y = drill.computer.paddle.y};
        fly(&drill, &flight, contact - 30, contact);
        if (drill.stances & 1U << STANCE_ATTACKING) {
            assert_true(flight_return(&flight, early, &promised));
            assert_true(flight_return(&flight, drill.computer.paddle, &real));
            attacks.count++;
            attacks.promised += below_middle(flight_end(&promised).y);
            attacks.landed += below_middle(flight_end(&real).y);
        }
    }
    attacks.promised /= (float)attacks.count;
    attacks.landed /= (float)attacks.count;
    return attacks;
}

TEST(it_sometimes_attacks_and_sends_the_ball_where_the_player_is_not) {
    const Attacks on_high = attacks_on(150 * UNIT, 0);
    assert_in_range(on_high.count, TRIES / 4, TRIES * 3 / 4);
    assert_true(on_high.landed > 150);
    assert_true(attacks_on(570 * UNIT, 0).landed < -150);
}

TEST(a_disguised_attack_promises_the_other_end_of_the_court) {
    assert_true(attacks_on(150 * UNIT, 0).promised > 100);
    const Attacks disguised = attacks_on(150 * UNIT, 1);
    assert_true(disguised.landed > 150);
    assert_true(disguised.promised < -100);
}

/* Where it stands by the time it could first see the return. */
static float lean(Drill drill, Fixed their_y) {
    drill.their_y = their_y;
    fly_all(&drill, OUTGOING);
    show(&drill, flight_end(&OUTGOING), HUMAN_REACTION_TICKS);
    return below_middle(drill.computer.paddle.y);
}

TEST(it_leans_the_way_that_the_players_paddle_is_meeting_the_ball) {
    for (int seed = 0; seed < 20; seed++) {
        const Drill drill = drill_for(LEVEL_EXPERT, seed);
        assert_true(lean(drill, MIDDLE - 15 * UNIT) - lean(drill, MIDDLE + 15 * UNIT) > 100);
    }
}

TEST(it_learns_where_a_player_waits_and_hits_and_forgets_for_a_new_match) {
    Drill drill = drill_for(LEVEL_EXPERT, 1);
    const Habits *habits = &drill.computer.ai.habits;
    drill.their_y = 200 * UNIT;
    for (int shot = 0; shot < 12; shot++) {
        fly_all(&drill, OUTGOING);
        fly_all(&drill, incoming(250));
    }
    assert_true(fabsf(habits->waits_below_middle - below_middle(drill.their_y)) < 15);
    assert_true(habits_best_stand(habits, MIDDLE_Y, MIDDLE_Y, 1000) > MIDDLE_Y + 100);
    ai_match_started(&drill.computer.ai);
    assert_true(fabsf(habits_best_stand(habits, MIDDLE_Y, MIDDLE_Y, 1000) - MIDDLE_Y) < 1);
}

TEST(adaptive_steps_a_little_between_points_and_keeps_what_it_has_found) {
    Drill drill = drill_for(LEVEL_ADAPTIVE, 1);
    Ai *ai = &drill.computer.ai;
    for (int point = 0; point < 60; point++) {
        const Ai before = *ai;
        const bool won = point % 7 < 3;
        fly_all(&drill, incoming(500));
        ai_match_started(ai);
        assert_memory_equal(&ai->traits, &before.traits, sizeof(Traits));
        ai_point_ended(ai, won);
        const float step = (ai->adaptive.skill - before.adaptive.skill) * (won ? -1.0F : 1.0F);
        assert_true(step > 0 && step < 1.0F / 3);
        assert_true((ai->traits.delay_ms > before.traits.delay_ms) == won);
    }
}

TEST(a_fixed_level_ignores_the_score) {
    Drill drill = drill_for(LEVEL_HARD, 1);
    const Traits before = drill.computer.ai.traits;
    ai_point_ended(&drill.computer.ai, false);
    assert_memory_equal(&drill.computer.ai.traits, &before, sizeof before);
}

TEST(a_stand_in_holds_still_until_it_can_see_and_then_plays_the_ball) {
    Drill drill = {.computer.paddle.y = 600 * UNIT};
    Flight flight = {.to = SIDE_LEFT, .start_y = 500 * UNIT};
    ai_stand_in(&drill.computer.ai, SIDE_LEFT, &(Form){0}, 1);
    fly(&drill, &flight, 70, 70 + ai_sight_delay(&drill.computer.ai));
    assert_int_equal(drill.computer.paddle.y, 600 * UNIT);
    fly(&drill, &flight, 70 + ai_sight_delay(&drill.computer.ai), flight_ticks(&flight));
    assert_true(flight_return(&flight, drill.computer.paddle, &flight));
}

TEST(form_places_each_bot_near_the_level_that_is_its_even_match) {
    for (BotSkill skill = 0; skill < BOT_SKILL_COUNT; skill++) {
        BareMatch match =
            bare_match(bare_bot(skill, BOT_NO_TRICK, 1), bare_bot(skill, BOT_NO_TRICK, 2), 3);
        while (match.tally.points < 60) {
            bare_play_point(&match);
        }
        assert_true(fabsf(form_skill(&match.players[SIDE_LEFT].form) - (float)skill) < 0.5F);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eyes_show_nothing_until_they_fill_and_then_the_past),
        cmocka_unit_test(no_skill_sees_sooner_than_a_person_or_further_back_than_its_eyes_keep),
        cmocka_unit_test(it_cannot_tell_two_balls_apart_for_200_ms),
        cmocka_unit_test(with_time_enough_and_true_judgement_it_never_misses),
        cmocka_unit_test(sights_that_jump_about_never_give_a_move_past_the_limit),
        cmocka_unit_test(classic_sleeps_until_a_line_that_differs_for_each_approach),
        cmocka_unit_test(classic_rests_while_the_ball_is_in_its_dead_zone),
        cmocka_unit_test(
            it_recovers_reads_and_defends_in_turn_and_reads_on_while_a_verdict_is_late),
        cmocka_unit_test(it_sometimes_attacks_and_sends_the_ball_where_the_player_is_not),
        cmocka_unit_test(a_disguised_attack_promises_the_other_end_of_the_court),
        cmocka_unit_test(it_leans_the_way_that_the_players_paddle_is_meeting_the_ball),
        cmocka_unit_test(it_learns_where_a_player_waits_and_hits_and_forgets_for_a_new_match),
        cmocka_unit_test(adaptive_steps_a_little_between_points_and_keeps_what_it_has_found),
        cmocka_unit_test(a_fixed_level_ignores_the_score),
        cmocka_unit_test(a_stand_in_holds_still_until_it_can_see_and_then_plays_the_ball),
        cmocka_unit_test(form_places_each_bot_near_the_level_that_is_its_even_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
