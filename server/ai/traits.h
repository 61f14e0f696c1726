/* What sets one level or rival apart from another. Skill is one continuous scale, a level to each
 * step. */
#pragma once

#include "server/ai/measure.h"
#include "shared/protocol/level.h"

#include <math.h>

enum { SKILL_MIN = -2, SKILL_EASY = 0, SKILL_NORMAL, SKILL_HARD, SKILL_EXPERT, SKILL_MAX };

/* The kind of ball that a rival misreads. See blind_spot.h. */
typedef enum BlindSpot {
    BLIND_TO_NOTHING,
    BLIND_TO_FAR_END, /* a ball hit towards the half that it is not in */
    BLIND_TO_STEEP,
    BLIND_TO_DOWNWARD,
    BLIND_TO_NEAR_WALL, /* a ball hit towards the wall that is nearer the player */
    BLIND_TO_LEVEL,
    BLIND_TO_CHANGE,   /* a ball hit up after one hit down, or the reverse */
    BLIND_WHEN_CALLED, /* a ball from a player who went the other way than its bluff */
    BLIND_TO_FEINT,    /* a ball hit with the other edge than the player had shown */
} BlindSpot;

/* What gives a rival its style, and its weakness. A level has none: all zero. */
typedef struct Quirks {
    float horizon_ticks;      /* it follows the ball, looking only this far ahead; 0 is no limit */
    float home;               /* how far below the middle it waits */
    float edge_liking;        /* added to what it thinks a steep return is worth */
    float expects_repeat;     /* how far it goes towards a repeat of the player's last shot */
    float bluff;              /* the share of its attacks that first show the opposite edge */
    float blind_misjudgement; /* takes the place of `misjudgement` in its blind spot */
    int composure;            /* how many such balls in a row it copes with */
    BlindSpot blind_spot;
} Quirks;

typedef struct Traits {
    float delay_ms;     /* the age of what it sees */
    float misjudgement; /* in units, of a middling ball a whole court away */
    float speed;        /* the share of the paddle's limit that it uses */
    float recovery;     /* the share of the way back to the middle that it goes after a return */
    float attack;       /* the share of its chances to attack that it takes */
    float reading;      /* how far it trusts the player's paddle and habits, where 1 is fully */
    float deception;    /* the share of its attacks that it disguises */
    Quirks quirks;
} Traits;

Traits traits_at(float skill);

static inline int rating_of_skill(float skill) {
    return RATING_EASY + (int)lroundf(RATING_PER_LEVEL * skill);
}

static inline float skill_of_rating(int rating) {
    return (float)(rating - RATING_EASY) / RATING_PER_LEVEL;
}
