/* The computer's levels, and the states that it shows under its score. */
#pragma once

#include <stdbool.h>

typedef enum Level {
    LEVEL_UNSET, /* the server chooses */
    LEVEL_CLASSIC,
    LEVEL_EASY,
    LEVEL_NORMAL,
    LEVEL_HARD,
    LEVEL_EXPERT,
    LEVEL_ADAPTIVE,
    LEVEL_COUNT
} Level;

typedef enum Stance {
    STANCE_NONE,
    STANCE_RECOVERING,
    STANCE_READING,
    STANCE_DEFENDING,
    STANCE_ATTACKING,
    STANCE_COUNT
} Stance;

#define LEVEL_CHOICES "classic, easy, normal, hard, expert or adaptive"

/* Both give "" for the unset value. */
const char *level_name(Level level);
const char *stance_name(Stance stance);

/* In any letter case. */
bool level_parse(const char *text, Level *level);
