/* The computer as the player meets it: a name, a colour and a few lines for each rival and level.
 * How each one plays is in server/ai. */
#pragma once

#include "client/screens/ui/theme.h"
#include "client/session/render_state.h"

typedef struct Character {
    const char *title;
    Color color;
    const char *introduction;
    const char *hint;                /* at a rival's weakness; NULL for a level */
    const char *tells[STANCE_COUNT]; /* what it seems to be doing in each state */
} Character;

/* An unset level is adaptive. */
const Character *character_of(Level level);
const char *level_title(Level level);
/* The player's name or, for the computer's own seat, what it is. */
Name seat_title(const Name *name, Level level);
/* The side's colour, or the rival's. */
Color seat_color(const RenderState *render, Side side);

/* Steps through the levels that the player may choose, wrapping round. */
Level level_after(Level level, int step);
