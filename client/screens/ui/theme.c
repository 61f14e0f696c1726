#include "client/screens/ui/theme.h"

#include <math.h>

static const Theme USUAL = {
    .night = {10, 15, 30, 255},
    .panel = {19, 27, 50, 255},
    .raised = {33, 45, 78, 255},
    .line = {56, 71, 112, 255},
    .muted = {150, 163, 197, 255},
    .ink = {230, 236, 252, 255},
    .white = {255, 255, 255, 255},
    .mint = {77, 227, 208, 255},
    .coral = {255, 138, 92, 255},
    .gold = {255, 209, 102, 255},
    .alarm = {255, 122, 138, 255},
    .lights = 0.11F,
};

static const Theme HIGH_CONTRAST = {
    .night = {0, 0, 0, 255},
    .panel = {14, 14, 18, 255},
    .raised = {44, 44, 52, 255},
    .line = {104, 104, 116, 255},
    .muted = {224, 224, 232, 255},
    .ink = {250, 250, 250, 255},
    .white = {255, 255, 255, 255},
    .mint = {90, 255, 235, 255},
    .coral = {255, 176, 130, 255},
    .gold = {255, 235, 60, 255},
    .alarm = {255, 170, 185, 255},
    .plain = true,
};

/* AA asks for 4.5 to 1. This gives it against the brightest that the court's floor gets. */
static const float LEAST_TEXT_LUMINANCE = 0.34F;

Theme current_theme;

void theme_choose(bool high_contrast) {
    current_theme = high_contrast ? HIGH_CONTRAST : USUAL;
}

static float light(Uint8 channel) {
    const float share = (float)channel / 255;
    return share <= 0.04045F ? share / 12.92F : powf((share + 0.055F) / 1.055F, 2.4F);
}

float color_luminance(Color color) {
    return 0.2126F * light(color.r) + 0.7152F * light(color.g) + 0.0722F * light(color.b);
}

Color color_readable(Color color) {
    const Color opaque = {color.r, color.g, color.b, 255};
    const bool dark_on_light = color_luminance(opaque) <= color_luminance(PANEL);
    if (color.a == 0 || dark_on_light) {
        return color.a == 0 ? color : opaque;
    }
    /* It gets its own colour back first, and then pales towards the ink. */
    float strength = current_theme.plain ? 1 : (float)color.a / 255;
    Color seen = color_mix(NIGHT, opaque, strength);
    while (color_luminance(seen) < LEAST_TEXT_LUMINANCE) {
        strength += 0.05F;
        seen = color_mix(color_mix(NIGHT, opaque, strength), INK, strength - 1);
    }
    return seen;
}
