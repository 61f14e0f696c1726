#include "tests/tools/tricks.h"

#include "server/ai/measure.h"

#include <math.h>

/* Like the bots themselves, these are a yardstick: never tune them to suit a rival. */
enum { GENTLE_OFFSET = 16, ANGLED_OFFSET = 24, FEINT_US = 190 * MILLISECOND };

static void stand_still(Bot *bot, const RenderState *render) {
    (void)render;
    bot->stroke_count = 0;
    bot->steering = (Steering){0};
}

static void mirror(Bot *bot, const RenderState *render) {
    if (render->time_us >= bot->glance_us) {
        const Micros start_us = render->time_us + bot_reaction_us(bot);
        bot_plan_stroke(bot, start_us, start_us, render->ball_y);
        bot->glance_us = render->time_us + 50 * MILLISECOND;
    }
}

/* While a rival's words say what kind of shot has rattled it, the bot plays that kind. When they
 * name a half of the court, it makes for the middle of that half, and ignores other clues. */
static void read_tell(Bot *bot, const RenderState *render) {
    const SeatRenderState *rival = &render->seats[side_other(render->own)];
    const Tell tell = rival->tell;
    const BotTactics usual = bot->tactics;
    if (tell == TELL_RATTLED) {
        teach_trick(bot, hint_trick(level_rung(rival->level)));
    }
    bot_watch(bot, render);
    bot->tactics = usual;
    if (bot->direction < 0 && bot->glance_us != NEVER &&
        (tell == TELL_TOP || tell == TELL_BOTTOM)) {
        const Micros start_us = render->time_us + bot_reaction_us(bot);
        bot_plan_stroke(bot, start_us, start_us + SECOND / 4,
                        MIDDLE_Y * (tell == TELL_TOP ? 0.5F : 1.5F));
        bot->glance_us = NEVER;
    }
}

static float same_edge(Bot *bot, BotGlance ball, float their_y) {
    (void)ball, (void)their_y;
    return 32 * bot->favourite_edge;
}

static float steepest(Bot *bot, BotGlance ball, float their_y) {
    (void)bot, (void)their_y;
    return ball.landing_y < MIDDLE_Y ? -44 : 44;
}

static float aim_away(Bot *bot, BotGlance ball, float their_y) {
    (void)bot, (void)ball;
    return copysignf(GENTLE_OFFSET, MIDDLE_Y - their_y);
}

static float angle(Bot *bot, BotGlance ball, float their_y) {
    (void)ball, (void)their_y;
    return ANGLED_OFFSET * bot->favourite_edge;
}

static float aim_low(Bot *bot, BotGlance ball, float their_y) {
    (void)bot, (void)ball, (void)their_y;
    return GENTLE_OFFSET;
}

static float play_flat(Bot *bot, BotGlance ball, float their_y) {
    (void)bot, (void)ball, (void)their_y;
    return 0;
}

static float bank(Bot *bot, BotGlance ball, float their_y) {
    (void)bot, (void)their_y;
    return copysignf(GENTLE_OFFSET, ball.landing_y - MIDDLE_Y);
}

static float alternate(Bot *bot, BotGlance ball, float their_y) {
    (void)ball, (void)their_y;
    return copysignf(ANGLED_OFFSET, -bot->offset);
}

static float cross_court(Bot *bot, BotGlance ball, float their_y) {
    return -bank(bot, ball, their_y);
}

/* Stands with the other edge to the ball, and changes at the last moment. */
static void feint(Bot *bot, Micros start_us, Micros contact_us, float target_y) {
    const Micros switch_us = contact_us - FEINT_US;
    if (start_us < switch_us) {
        bot_plan_stroke(bot, start_us, (start_us + switch_us) / 2, target_y + 2 * bot->offset);
        start_us = switch_us;
    }
    bot_swing(bot, start_us, contact_us, target_y);
}

static void trust_paddle(Bot *bot, BotGlance ball, float their_y) {
    bot->glance_us = ball.time_us + BOT_GLANCE_US;
    bot_lean(bot, ball, their_y, 1);
}

static void distrust_paddle(Bot *bot, BotGlance ball, float their_y) {
    bot_lean(bot, ball, 2 * ball.landing_y - their_y, 1);
}

void teach_trick(Bot *bot, BotTrick trick) {
    static const BotTactics TRICKS[BOT_TRICK_COUNT] = {
        [BOT_STANDS_STILL] = {.watch = stand_still},
        [BOT_SAME_EDGE] = {.choose_shot = same_edge},
        [BOT_STEEPEST] = {.choose_shot = steepest},
        [BOT_MIRRORS] = {.watch = mirror},
        [BOT_TRUSTS_PADDLE] = {.anticipate = trust_paddle},
        [BOT_READS_TELL] = {.watch = read_tell},
        [BOT_AIMS_AWAY] = {.choose_shot = aim_away},
        [BOT_ANGLES] = {.choose_shot = angle},
        [BOT_AIMS_LOW] = {.choose_shot = aim_low},
        [BOT_PLAYS_FLAT] = {.choose_shot = play_flat},
        [BOT_BANKS] = {.choose_shot = bank},
        [BOT_ALTERNATES] = {.choose_shot = alternate},
        [BOT_DISTRUSTS_PADDLE] = {.anticipate = distrust_paddle},
        [BOT_FEINTS] = {.choose_shot = cross_court, .swing = feint},
    };
    const BotTactics *taught = &TRICKS[trick];
    BotTactics *own = &bot->tactics;
    own->watch = taught->watch != NULL ? taught->watch : own->watch;
    own->choose_shot = taught->choose_shot != NULL ? taught->choose_shot : own->choose_shot;
    own->swing = taught->swing != NULL ? taught->swing : own->swing;
    own->anticipate = taught->anticipate != NULL ? taught->anticipate : own->anticipate;
}

BotTrick hint_trick(int rung) {
    return (BotTrick)(BOT_AIMS_AWAY + rung - 1);
}
