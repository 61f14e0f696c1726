/* The bot is a yardstick, so its strength must not depend on how it is shown the game. */
#include "tests/tools/bare_match.h"
#include "tests/tools/testing.h"

#include <math.h>

/* A ball that leaves the remote paddle at 1 s and crosses in 1 s, heading for the bottom. */
static RenderState state_at(double seconds) {
    const float flown = (float)fabs(seconds - 1);
    return (RenderState){.time_us = (Micros)((seconds + 5) * SECOND),
                         .phase = PHASE_RALLY,
                         .own = SIDE_LEFT,
                         .seats = {{.paddle_y = 360}, {.paddle_y = 100}},
                         .ball_visible = true,
                         .ball_x = 1224 - 1168 * flown,
                         .ball_y = seconds > 1 ? 360 + 300 * flown : 360};
}

static double reaction_s(BotSkill skill, int frames_per_s) {
    Bot bot;
    bot_start(&bot, skill, 1);
    for (int frame = 0; frame < 2 * frames_per_s; frame++) {
        const double seconds = (frame + 0.3) / frames_per_s;
        const RenderState render = state_at(seconds);
        if (bot_steer(&bot, &render).target_y > 540) {
            return seconds - 1;
        }
    }
    return INFINITY;
}

TEST(each_skill_reacts_in_its_own_time_at_any_frame_rate) {
    for (BotSkill skill = 0; skill < BOT_SKILL_COUNT; skill++) {
        for (int frames_per_s = 30; frames_per_s <= 240; frames_per_s += 21) {
            const double error_s = reaction_s(skill, frames_per_s) - (0.35 - 0.05 * (int)skill);
            assert_true(fabs(error_s) < 0.51 / frames_per_s);
        }
    }
}

TEST(each_skill_beats_the_one_below_in_a_few_deliberate_strokes) {
    for (BotSkill skill = BOT_CASUAL; skill < BOT_SKILL_COUNT; skill++) {
        BareMatch match =
            bare_match(bare_bot(skill, BOT_NO_TRICK, 1), bare_bot(skill - 1, BOT_NO_TRICK, 2), 3);
        while (match.tally.points < 400) {
            bare_play_point(&match);
        }
        assert_in_range(tally_percent_won(&match.tally), 58, 80);
        assert_true(tally_percent_moving(&match.tally) >= 50);
        assert_true(tally_turns_per_second(&match.tally) < 2);
    }
}

TEST(a_spectator_does_not_steer) {
    Bot bot;
    bot_start(&bot, BOT_ACE, 1);
    for (int frame = 0; frame < 120; frame++) {
        RenderState render = state_at(frame / 60.0);
        render.own = SIDE_NONE;
        assert_true(bot_steer(&bot, &render).speed == 0);
    }
}

TEST(skills_are_named_in_any_letter_case) {
    BotSkill skill = BOT_NOVICE;
    assert_true(bot_skill_parse("Good", &skill));
    assert_false(bot_skill_parse("expert", &skill));
    assert_string_equal(bot_skill_name(skill), "good");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_skill_reacts_in_its_own_time_at_any_frame_rate),
        cmocka_unit_test(each_skill_beats_the_one_below_in_a_few_deliberate_strokes),
        cmocka_unit_test(a_spectator_does_not_steer),
        cmocka_unit_test(skills_are_named_in_any_letter_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
