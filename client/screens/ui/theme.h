/* The look: a dark court, lit in mint from the left and in coral from the right. Only the ball is
 * pure white, and gold marks what is at stake. */
#pragma once

#include "client/platform/shape.h"
#include "client/platform/text.h"
#include "shared/game/court.h"

typedef struct Theme {
    Color night, panel, raised, line; /* surfaces, from the deepest up */
    Color muted, ink, white;          /* text, and the ball */
    Color mint, coral, gold, alarm;
    float lights; /* the opacity of the colours that light the backdrop */
    bool plain;   /* no glow, scenery or effects, and a bolder ball */
} Theme;

/* Every colour is read from here as it is drawn, so assigning to it changes the next frame. */
extern Theme current_theme;
void theme_choose(bool high_contrast);

/* How much of white's light a colour gives, from 0 to 1, as WCAG reckons it. */
float color_luminance(Color color);
/* The colour in which to draw text that asks for this one. Light text is never dimmer than WCAG AA
 * allows on the court, so text that fades stops there, and then goes at once. */
Color color_readable(Color color);

#define NIGHT (current_theme.night)
#define PANEL (current_theme.panel)
#define RAISED (current_theme.raised)
#define LINE (current_theme.line)
#define MUTED (current_theme.muted)
#define INK (current_theme.ink)
#define WHITE (current_theme.white)
#define MINT (current_theme.mint)
#define CORAL (current_theme.coral)
#define GOLD (current_theme.gold)
#define ALARM (current_theme.alarm)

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
static inline TextStyle capitals_style(Color color, Align align) {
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
