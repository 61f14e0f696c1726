/* The computer's levels and rivals, the rating scale that they lie on, and the states that the
 * computer shows under its score. */
#pragma once

#include <stdbool.h>

enum { RIVAL_COUNT = 8 };

typedef enum Level {
    LEVEL_UNSET, /* the server chooses */
    LEVEL_CLASSIC,
    LEVEL_EASY,
    LEVEL_NORMAL,
    LEVEL_HARD,
    LEVEL_EXPERT,
    LEVEL_ADAPTIVE,
    LEVEL_COUNT, /* of those that an option or a setting can name */
    LEVEL_FIRST_RIVAL = LEVEL_COUNT,
    LEVEL_LAST_RIVAL = LEVEL_FIRST_RIVAL + RIVAL_COUNT - 1,
} Level;

/* A rating is the computer's skill scale in whole numbers: `easy` is 1000, and `expert` 1600. */
enum {
    RATING_MIN = 600,
    RATING_EASY = 1000,
    RATING_PER_LEVEL = 200,
    RATING_MAX = 1800,
    RATING_UNKNOWN_PLAYER = 1270, /* a little above `normal` */
};

typedef enum Stance {
    STANCE_NONE,
    STANCE_RECOVERING,
    STANCE_READING,
    STANCE_DEFENDING,
    STANCE_ATTACKING,
    STANCE_COUNT
} Stance;

/* What a rival gives away beside its stance. It is always true, and a level gives none. */
typedef enum Tell {
    TELL_NONE,
    TELL_TOP, /* the return that it is about to play will land in that half of the court */
    TELL_BOTTOM,
    TELL_RATTLED, /* the player's last shot found its weakness, and so would another like it */
    TELL_COUNT
} Tell;

#define LEVEL_CHOICES "classic, easy, normal, hard, expert or adaptive"

/* Gives "" for the unset value. */
const char *level_name(Level level);

/* In any letter case. It takes no rival's name, since rivals are opened in order. */
bool level_parse(const char *text, Level *level);

/* Rungs of the ladder count from 1. */
static inline Level rival_level(int rung) {
    return (Level)(LEVEL_FIRST_RIVAL + rung - 1);
}

/* 0 for a level that is not a rival. */
static inline int level_rung(Level level) {
    return level >= LEVEL_FIRST_RIVAL ? (int)level - LEVEL_FIRST_RIVAL + 1 : 0;
}
