/* pong-bot's play: a model of a person who watches the screen. It glances at the ball a few times a
 * flight, and each glance becomes a stroke one reaction time later. It shares only the game's rules
 * with the computer opponent, so that each can judge the other. */
#pragma once

#include "client/session/session.h"
#include "shared/game/random.h"

typedef enum BotSkill { BOT_NOVICE, BOT_CASUAL, BOT_GOOD, BOT_ACE, BOT_SKILL_COUNT } BotSkill;

#define BOT_SKILL_CHOICES "novice, casual, good or ace"

typedef struct Bot Bot;

/* The ball, as one glance takes it in. */
typedef struct BotGlance {
    Micros time_us;
    float run, seconds; /* until the paddle that it is heading for */
    float landing_y;    /* as judged */
    float error;        /* to be expected in that */
} BotGlance;

/* The bot's decisions, apart from its eye and its hand. bot_start fills them in, and any may then
 * be replaced, to see how the same person would fare with another idea. */
typedef struct BotTactics {
    /* Takes in each new frame. */
    void (*watch)(Bot *bot, const RenderState *render);
    /* Gives Bot.offset, once for each ball that comes. */
    float (*choose_shot)(Bot *bot, BotGlance ball, float their_y);
    /* Plans the strokes that bring the paddle to `target_y` for the contact. */
    void (*swing)(Bot *bot, Micros start_us, Micros contact_us, float target_y);
    /* The opponent is about to hit the ball. */
    void (*anticipate)(Bot *bot, BotGlance ball, float their_y);
} BotTactics;

typedef struct BotStroke {
    Micros start_us, end_us;
    float target_y;
} BotStroke;

enum { BOT_STROKES = 8, BOT_GLANCE_US = 130 * MILLISECOND };

struct Bot {
    BotSkill skill;
    BotTactics tactics;
    Random random;
    PaddleSize size, their_size;
    float home_y;         /* its habits: where it likes to wait, */
    float favourite_edge; /* and whether it likes to hit up (-1) or down (1) */

    Micros seen_us; /* the frame before */
    float ball_x, ball_y, across, slope;
    int direction; /* of this flight: 1 towards it, -1 away, 0 when there is none */
    Micros glance_us;
    float crossing_s; /* of the last ball that came, so at true speed */
    float misreading; /* of this flight, in standard deviations */
    float offset;     /* how far below a normal paddle's centre it means to take this ball */
    bool decided;     /* on this flight's shot */

    BotStroke strokes[BOT_STROKES]; /* decided but not yet begun, oldest first */
    int stroke_count;
    float intended_y; /* where the last of them ends */
    Steering steering;
};

void bot_start(Bot *bot, BotSkill skill, uint64_t seed);

/* Call once a frame, 30 to 240 times a second, with the last frame that was drawn. */
Steering bot_steer(Bot *bot, const RenderState *render);

/* What tactics are made of. The first two are the usual `watch` and `swing`. */
void bot_watch(Bot *bot, const RenderState *render);
void bot_swing(Bot *bot, Micros start_us, Micros contact_us, float target_y);
/* A later decision replaces any stroke that would have begun after it. */
void bot_plan_stroke(Bot *bot, Micros start_us, Micros end_us, float target_y);
/* Goes `share` of the way to where the ball will land if the remote paddle stands at `their_y`. */
void bot_lean(Bot *bot, BotGlance ball, float their_y, float share);
Micros bot_reaction_us(const Bot *bot);

const char *bot_skill_name(BotSkill skill);
/* In any letter case. */
bool bot_skill_parse(const char *text, BotSkill *skill);
