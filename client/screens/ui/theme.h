/* The look: a dark court, lit in mint from the left and in coral from the right. Only the ball is
 * pure white, and gold marks what is at stake. */
#pragma once

#include "client/platform/shape.h"
#include "client/platform/text.h"
#include "shared/game/court.h"

#define NIGHT ((Color){10, 15, 30, 255})
#define PANEL ((Color){19, 27, 50, 255})
#define RAISED ((Color){33, 45, 78, 255})
#define LINE ((Color){56, 71, 112, 255})
#define MUTED ((Color){150, 163, 197, 255})
#define INK ((Color){230, 236, 252, 255})
#define WHITE ((Color){255, 255, 255, 255})
#define MINT ((Color){77, 227, 208, 255})
#define CORAL ((Color){255, 138, 92, 255})
#define GOLD ((Color){255, 209, 102, 255})
#define ALARM ((Color){255, 122, 138, 255})

/* Sizes of text, in canvas units. */
enum { SIZE_LABEL = 18, SIZE_NOTE = 21, SIZE_BODY = 25, SIZE_ITEM = 28, SIZE_TITLE = 44 };
enum { CENTRE_X = CANVAS_WIDTH / 2, CENTRE_Y = CANVAS_HEIGHT / 2, CORNER = 10 };
/* Of the ring at the centre of the court, in court units. */
enum { GAUGE_RADIUS = 76 };

static inline Color side_color(Side side) {
    return side == SIDE_LEFT ? MINT : CORAL;
}

/* -1 for the left, and 1 for the right. */
static inline float side_sign(Side side) {
    return side == SIDE_LEFT ? -1 : 1;
}

/* For short words in capitals. */
static inline TextStyle label_style(Color color, Align align) {
    return (TextStyle){SIZE_LABEL, color, align, .spacing = 2};
}

static inline float seconds_between(Micros then_us, Micros now) {
    return (float)(now - then_us) / (float)SECOND;
}

/* Falls from 1, when something happened, to 0 that many seconds later. */
static inline float afterglow(Micros then_us, Micros now, float seconds) {
    return then_us == 0 || now < then_us ? 0
                                         : SDL_max(0, 1 - seconds_between(then_us, now) / seconds);
}
