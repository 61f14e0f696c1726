/* The computer as the player meets it: a name, a colour and a few lines for each rival and level.
 * How each one plays is in server/ai. */
#pragma once

#include "client/screens/ui/notice.h"
#include "client/session/render_state.h"

typedef struct Character {
    Msgid title;
    Color color;
    Msgid introduction;
    Msgid hint;    /* at a rival's weakness; none for a level */
    Msgid rattled; /* names the kind of shot that has found that weakness */
} Character;

/* An unset level is adaptive. */
const Character *character_of(Level level);
Text level_title(const Language *language, Level level);
/* The player's name or, for the computer's own seat, what it is. */
Text seat_title(const Language *language, const Name *name, Level level);
/* The side's colour, or the rival's. */
Color seat_color(const RenderState *render, Side side);

/* Steps through the levels that the player may choose, wrapping round. */
Level level_after(Level level, int step);
