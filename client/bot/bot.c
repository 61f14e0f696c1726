#include "client/bot/bot.h"

#include "shared/game/flight.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct Person {
    const char *name;
    int reaction_ms;
    float eye;     /* error, as a share of the way left to a ball that crosses in a second */
    float hand;    /* error at the end of any stroke, in units; a long one adds to it */
    float speed;   /* share of the paddle's limit */
    float placing; /* share of balls that it tries to place */
    float leaning; /* how far it goes towards the return that the remote paddle suggests */
    float habit;   /* how far from the middle it may like to wait */
} Person;

/* A yardstick: the computer's levels are tuned against these, so never tune these to suit them. */
static const Person PEOPLE[BOT_SKILL_COUNT] = {
    [BOT_NOVICE] = {"novice", 350, 0.066F, 11, 0.80F, 0.00F, 0.0F, 110},
    [BOT_CASUAL] = {"casual", 300, 0.048F, 8, 0.88F, 0.20F, 0.0F, 80},
    [BOT_GOOD] = {"good", 250, 0.035F, 6, 0.95F, 0.45F, 0.35F, 55},
    [BOT_ACE] = {"ace", 200, 0.027F, 4, 1.00F, 0.70F, 0.6F, 35},
};

static const float HEIGHT = (float)COURT_HEIGHT / UNIT;
static const float WIDTH = (float)(COURT_WIDTH - 2 * (PADDLE_INSET + BALL_RADIUS)) / UNIT;
static const float TOP_SPEED = (float)(MOVE_LIMIT * PADDLE_STEP * TICKS_PER_SECOND) / UNIT;
static const float LONG_STROKE_ERROR = 0.05F;
static const float SHORTEST_SHUFFLE = 55;
static const float CLUE_S = 0.28F; /* before the remote contact, it looks at the remote paddle */

static float uniform(Bot *bot, float low, float high) {
    return low + (high - low) * (float)(random_next(&bot->random) >> 40) / (1 << 24);
}

static float gaussian(Bot *bot) {
    const float radius = sqrtf(-2 * logf(uniform(bot, 1e-6F, 1)));
    return radius * cosf(uniform(bot, 0, 2 * (float)M_PI));
}

static Micros to_us(float seconds) {
    return (Micros)(seconds * SECOND);
}

static float bounced(float y) {
    return (float)fold_into_court((int64_t)(y * UNIT)) / UNIT;
}

static float return_lands(float ball_y, float offset) {
    return bounced(ball_y + WIDTH * (float)return_slope((Fixed)(offset * UNIT), 0) / SLOPE_ONE);
}

/* A paddle's reach, as a share of a normal one's. */
static float reach_share(PaddleSize size) {
    return (float)paddle_reach(size) / PADDLE_REACH;
}

Micros bot_reaction_us(const Bot *bot) {
    return PEOPLE[bot->skill].reaction_ms * MILLISECOND;
}

void bot_plan_stroke(Bot *bot, Micros start_us, Micros end_us, float target_y) {
    while (bot->stroke_count == BOT_STROKES ||
           (bot->stroke_count > 0 && bot->strokes[bot->stroke_count - 1].start_us > start_us)) {
        bot->stroke_count--;
    }
    bot->intended_y = (float)paddle_clamp_units(bot->size, target_y);
    bot->strokes[bot->stroke_count++] = (BotStroke){start_us, end_us, bot->intended_y};
}

static void begin_due_strokes(Bot *bot, Micros now, float paddle_y) {
    while (bot->stroke_count > 0 && bot->strokes[0].start_us <= now) {
        const BotStroke stroke = bot->strokes[0];
        memmove(bot->strokes, bot->strokes + 1, (size_t)--bot->stroke_count * sizeof stroke);
        const float seconds = (float)max64(stroke.end_us - now, MILLISECOND) / SECOND;
        const float speed = fabsf(stroke.target_y - paddle_y) / seconds / TOP_SPEED;
        /* Rounded up to whole steps a tick, so that it is never late through rounding. */
        const float steps = fmaxf(ceilf(speed * MOVE_LIMIT), 1);
        bot->steering =
            (Steering){stroke.target_y, fminf(steps / MOVE_LIMIT, PEOPLE[bot->skill].speed)};
    }
}

static float choose_shot(Bot *bot, BotGlance ball, float their_y) {
    if (uniform(bot, 0, 1) >= PEOPLE[bot->skill].placing) {
        return 0;
    }
    /* The faster the ball, the less it dares. It needs a reason to leave its favourite edge. */
    const float offset =
        bot->favourite_edge * uniform(bot, 20, 42) * fminf(bot->crossing_s + 0.2F, 1);
    const float favourite = fabsf(return_lands(ball.landing_y, offset) - their_y);
    const float other = fabsf(return_lands(ball.landing_y, -offset) - their_y);
    return other > favourite + 100 ? -offset : offset;
}

void bot_swing(Bot *bot, Micros start_us, Micros contact_us, float target_y) {
    bot_plan_stroke(bot, start_us, start_us + (contact_us - start_us) * 3 / 4, target_y);
}

static void meet_ball(Bot *bot, BotGlance ball, float their_y) {
    const Person *person = &PEOPLE[bot->skill];
    const Micros start_us = bot->glance_us + bot_reaction_us(bot);
    const Micros contact_us = ball.time_us + to_us(ball.seconds);
    const bool first = !bot->decided;
    if (first) {
        bot->offset = bot->tactics.choose_shot(bot, ball, their_y);
        bot->decided = true;
    }
    const float target_y = ball.landing_y - bot->offset * reach_share(bot->size);
    const float change = fabsf(target_y - bot->intended_y);
    if (start_us < contact_us && (first || change > person->hand + ball.error / 2)) {
        const float slip = gaussian(bot) * (person->hand + LONG_STROKE_ERROR * change);
        bot->tactics.swing(bot, start_us, contact_us, target_y + slip);
    }
}

/* Timed by the last incoming ball, so that the bot gains nothing when lag slows the outgoing one.
 */
static void go_home(Bot *bot, Micros start_us, float paddle_y) {
    float target_y = bot->home_y + uniform(bot, -30, 30);
    if (fabsf(target_y - paddle_y) < SHORTEST_SHUFFLE) {
        target_y = paddle_y + copysignf(SHORTEST_SHUFFLE, target_y - paddle_y);
    }
    bot_plan_stroke(bot, start_us, start_us + to_us(0.85F * bot->crossing_s), target_y);
}

void bot_lean(Bot *bot, BotGlance ball, float their_y, float share) {
    const float offset = (ball.landing_y - their_y) / reach_share(bot->their_size);
    if (share > 0 && fabsf(offset) < (float)PADDLE_REACH / UNIT) {
        const float towards = return_lands(ball.landing_y, offset) - bot->intended_y;
        const Micros start_us = ball.time_us + bot_reaction_us(bot);
        bot_plan_stroke(bot, start_us, start_us + to_us(0.25F), bot->intended_y + share * towards);
    }
}

static void anticipate(Bot *bot, BotGlance ball, float their_y) {
    bot_lean(bot, ball, their_y, PEOPLE[bot->skill].leaning);
}

static BotGlance take_glance(const Bot *bot, const RenderState *render, float run, float speed) {
    const float unfolded = render->ball_y + bot->slope * run;
    const float walls = fabsf(floorf(unfolded / HEIGHT));
    const float way = run * (0.6F + fabsf(bot->slope)) * (1 + 0.5F * walls);
    /* Its own shot is easier to follow, since it knows how it hit it. */
    const float error = PEOPLE[bot->skill].eye * (bot->direction > 0 ? way / bot->crossing_s : 100);
    return (BotGlance){render->time_us, run, run / speed,
                       bounced(unfolded + bot->misreading * error), error};
}

/* `speed` is across the court, towards the bot when positive. */
static void watch_flight(Bot *bot, const RenderState *render, float speed) {
    const int direction = speed > 0 ? 1 : -1;
    const Side to = direction > 0 ? render->own : side_other(render->own);
    const float run = fabsf((float)court_contact_x(to) / UNIT - render->ball_x);
    const float their_y = render->seats[side_other(render->own)].paddle_y;
    speed = fabsf(speed);
    if (direction != bot->direction) {
        /* Reactions run from when the flight began, however many frames it took to make out. */
        const float flown = (bot->direction == 0 && run < WIDTH / 2 ? WIDTH / 2 : WIDTH) - run;
        const Micros began_us = render->time_us - to_us(fminf(flown / speed, 0.1F));
        bot->direction = direction;
        bot->glance_us = began_us;
        bot->misreading = gaussian(bot);
        bot->decided = false;
        if (direction < 0) {
            go_home(bot, began_us + 100 * MILLISECOND, render->seats[render->own].paddle_y);
        }
    }
    if (direction > 0 && render->time_us >= bot->glance_us) {
        bot->crossing_s = WIDTH / speed;
        meet_ball(bot, take_glance(bot, render, run, speed), their_y);
        bot->glance_us = max64(bot->glance_us + BOT_GLANCE_US, render->time_us);
    } else if (render->time_us >= bot->glance_us && run / speed < CLUE_S) {
        bot->glance_us = NEVER;
        bot->tactics.anticipate(bot, take_glance(bot, render, run, speed), their_y);
    }
}

/* It makes out a flight from three frames in a line, which cannot span a bounce. */
void bot_watch(Bot *bot, const RenderState *render) {
    const float across = render->ball_x - bot->ball_x;
    if (render->phase != PHASE_RALLY || !render->ball_visible) {
        if (bot->direction != 0) {
            bot->direction = 0;
            const Micros start_us = render->time_us + bot_reaction_us(bot);
            bot_plan_stroke(bot, start_us, start_us + SECOND / 2,
                            HEIGHT / 2 + uniform(bot, -25, 25));
        }
        bot->slope = INFINITY;
    } else if (fabsf(across) > 0.5F) {
        const float slope = (render->ball_y - bot->ball_y) / fabsf(across);
        const bool straight = fabsf(slope - bot->slope) < 0.02F && across * bot->across > 0;
        const float speed = across * SECOND / (float)(render->time_us - bot->seen_us);
        bot->slope = slope;
        if (straight) {
            watch_flight(bot, render, render->own == SIDE_RIGHT ? speed : -speed);
        }
    }
    bot->across = across;
}

void bot_start(Bot *bot, BotSkill skill, uint64_t seed) {
    *bot = (Bot){.skill = skill,
                 .tactics = {bot_watch, choose_shot, bot_swing, anticipate},
                 .random = {seed},
                 .crossing_s = 1,
                 .intended_y = HEIGHT / 2};
    bot->home_y = HEIGHT / 2 + PEOPLE[skill].habit * uniform(bot, -1, 1);
    bot->favourite_edge = copysignf(1, uniform(bot, -1, 1));
}

Steering bot_steer(Bot *bot, const RenderState *render) {
    if (render->own == SIDE_NONE) {
        return (Steering){0};
    }
    if (render->time_us > bot->seen_us) {
        bot->size = render->rules.paddles[render->own];
        bot->their_size = render->rules.paddles[side_other(render->own)];
        bot->tactics.watch(bot, render);
        /* The steering holds until the next frame, so a stroke begins on the nearest one. */
        const Micros half_frame = min64(render->time_us - bot->seen_us, SECOND / 30) / 2;
        begin_due_strokes(bot, render->time_us + half_frame, render->seats[render->own].paddle_y);
        bot->seen_us = render->time_us;
        bot->ball_x = render->ball_x;
        bot->ball_y = render->ball_y;
    }
    return bot->steering;
}

const char *bot_skill_name(BotSkill skill) {
    return PEOPLE[skill].name;
}

bool bot_skill_parse(const char *text, BotSkill *skill) {
    for (BotSkill each = BOT_NOVICE; each < BOT_SKILL_COUNT; each++) {
        if (strcasecmp(text, PEOPLE[each].name) == 0) {
            *skill = each;
            return true;
        }
    }
    return false;
}
