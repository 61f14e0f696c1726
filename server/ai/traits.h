/* What sets one level apart from another. Skill is one continuous scale, a level to each step. */
#pragma once

#include "server/ai/measure.h"

enum { SKILL_MIN = -2, SKILL_EASY = 0, SKILL_NORMAL, SKILL_HARD, SKILL_EXPERT, SKILL_MAX };

typedef struct Traits {
    float delay_ms;     /* the age of what it sees */
    float misjudgement; /* in units, of a middling ball a whole court away */
    float speed;        /* the share of the paddle's limit that it uses */
    float recovery;     /* the share of the way back to the middle that it goes after a return */
    float attack;       /* the share of its chances to attack that it takes */
    float reading;      /* how far it trusts the player's paddle and habits, from 0 to 1 */
    float deception;    /* the share of its attacks that it disguises */
} Traits;

Traits traits_at(float skill);
