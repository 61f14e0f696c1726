#include "server/ai/shot.h"

#include <math.h>

enum { SHOTS = 16 };

static const float SLIGHTEST_OFFSET = 12;
static const float WIDEST_OFFSET = 54;
static const float SAFETY = 1.6F; /* expected errors between its aim and the widest offset */
static const float LAST_STROKE_TICKS = 10;
static const float TRUST_IN_HABIT = 0.7F;

/* A shot's worth is in units of distance from the player. */
static const float WORTH_OF_EDGE = 6;  /* a steep ball is harder to judge, wherever it lands */
static const float WHIM = 70;          /* how much worse a shot it may pick, for variety */
static const float COST_OF_STROKE = 8; /* from a feint to the real shot */

/* A tell must hold even if the ball meets the paddle this far from where it was meant to, on top of
 * the error in its forecast. Past the limit, the return could land anywhere. */
static const float TELL_SLIP = 3;
static const float TELL_SLIP_LIMIT = 12;

/* The error that will be left when it is too late to act on a better forecast. */
static float last_doubt(const Ai *ai, Forecast ball) {
    const float delay = (float)ai->delay;
    const float doubt = ball.doubt * (delay + LAST_STROKE_TICKS) / (delay + ball.ticks);
    return doubt / reach_scale(ai->hand.size);
}

static float widest_safe(const Ai *ai, Forecast ball) {
    return fmaxf(WIDEST_OFFSET - SAFETY * last_doubt(ai, ball), SLIGHTEST_OFFSET);
}

static float landing(Forecast ball, float offset) {
    return after_walls(ball.y + slope_off(offset) * CROSSING);
}

/* Worth is distance from `avoid_y`, plus `stretch` for each unit of offset away from `from`. */
static float best_shot(Ai *ai, Forecast ball, float avoid_y, float from, float stretch) {
    const float widest = widest_safe(ai, ball);
    float best = from;
    float best_worth = 0;
    for (int shot = 0; shot < SHOTS; shot++) {
        const float offset = between(-widest, widest, (float)shot / (SHOTS - 1));
        const bool on_court = fabsf(ball.y - offset * reach_scale(ai->hand.size) - MIDDLE_Y) <=
                              MIDDLE_Y - to_units(paddle_height(ai->hand.size)) / 2;
        const float worth = fabsf(landing(ball, offset) - avoid_y) +
                            stretch * fabsf(offset - from) +
                            WHIM * ai->traits.deception * draw_share(&ai->random);
        if (on_court && worth > best_worth) {
            best = offset;
            best_worth = worth;
        }
    }
    return best;
}

float shot_choose(Ai *ai, Forecast ball) {
    const float usual_y = MIDDLE_Y + ai->habits.waits_below_middle;
    const float their_y = between(ai->their_y, usual_y, TRUST_IN_HABIT * ai->traits.reading);
    return best_shot(ai, ball, their_y, 0, WORTH_OF_EDGE + ai->traits.quirks.edge_liking);
}

float shot_disguise(Ai *ai, Forecast ball, float real) {
    if (ai->traits.quirks.bluff > 0 && draw_share(&ai->random) < ai->traits.quirks.bluff) {
        return -real;
    }
    return draw_share(&ai->random) < ai->traits.deception
               ? best_shot(ai, ball, landing(ball, real), real, -COST_OF_STROKE)
               : real;
}

Tell shot_tell(const Ai *ai, Forecast ball, float offset) {
    const float slip = TELL_SLIP + SAFETY * last_doubt(ai, ball);
    const float early = landing(ball, offset - slip) - MIDDLE_Y;
    const float meant = landing(ball, offset) - MIDDLE_Y;
    const float late = landing(ball, offset + slip) - MIDDLE_Y;
    if (ball.ticks < LAST_STROKE_TICKS || slip > TELL_SLIP_LIMIT || early * meant <= 0 ||
        late * meant <= 0) {
        return TELL_NONE;
    }
    return meant < 0 ? TELL_TOP : TELL_BOTTOM;
}
