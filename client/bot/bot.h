/* pong-bot's play: a model of a person who watches the screen. It glances at the ball a few times a
 * flight, and each glance becomes a stroke one reaction time later. It shares only the game's rules
 * with the computer opponent, so that each can judge the other. */
#pragma once

#include "client/session/session.h"
#include "shared/game/random.h"

typedef enum BotSkill { BOT_NOVICE, BOT_CASUAL, BOT_GOOD, BOT_ACE, BOT_SKILL_COUNT } BotSkill;

#define BOT_SKILL_CHOICES "novice, casual, good or ace"

/* One-track ways to play. The levels should punish the first few. The last eight follow the hints
 * about the rivals, in the ladder's order. */
typedef enum BotTrick {
    BOT_NO_TRICK,
    BOT_STANDS_STILL,
    BOT_SAME_EDGE,
    BOT_STEEPEST,
    BOT_MIRRORS,
    BOT_TRUSTS_PADDLE, /* keeps reading the remote paddle, and goes wherever that suggests */
    BOT_AIMS_AWAY,
    BOT_ANGLES,
    BOT_AIMS_LOW,
    BOT_PLAYS_FLAT,
    BOT_BANKS,
    BOT_ALTERNATES,
    BOT_DISTRUSTS_PADDLE,
    BOT_FEINTS,
    BOT_TRICK_COUNT
} BotTrick;

typedef struct BotStroke {
    Micros start_us, end_us;
    float target_y;
} BotStroke;

enum { BOT_STROKES = 8 };

typedef struct Bot {
    BotSkill skill;
    BotTrick trick; /* may be set after bot_start */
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
} Bot;

void bot_start(Bot *bot, BotSkill skill, uint64_t seed);

/* Call once a frame, 30 to 240 times a second, with the last frame that was drawn. */
Steering bot_steer(Bot *bot, const RenderState *render);

const char *bot_skill_name(BotSkill skill);
/* In any letter case. */
bool bot_skill_parse(const char *text, BotSkill *skill);
