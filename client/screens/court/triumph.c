#include "client/screens/court/triumph.h"

#include "client/screens/ui/theme.h"

#include <math.h>

enum { WALL = 10, DOTS = 44, DOT_SIZE = 7, BALL_SIZE = 18 };

static const float START_S = 0.3F;
static const float STAGGER_S = 0.25F; /* from one pair of balls to the next */
static const float FLIGHT_S = 2.4F;

/* Each is flown to both sides. `climb` is how many times it crosses from wall to wall, upwards when
 * negative, and `reach` is its share of the way to the window's side. */
static const struct {
    float climb, reach;
} PATHS[] = {{-1.15F, 0.95F}, {1.15F, 0.95F}, {-2.3F, 0.88F}, {2.3F, 0.88F}};

/* From 0 at the top wall to 1 at the bottom, for a ball that has gone `down` from the middle. */
static float between_walls(float down) {
    const float along = fmodf(fabsf(down + 0.5F), 2);
    return along <= 1 ? along : 2 - along;
}

/* The volley is laid out for a wide window. An upright one turns it, as it does the court. */
static Box turned(const Canvas *canvas, Box box) {
    return canvas_is_upright(canvas) ? (Box){box.y, box.x, box.h, box.w} : box;
}

/* Square, as the first Pong's ball was. A plain rectangle is also the cheapest thing to draw. */
static void draw_square(Canvas *canvas, SDL_FPoint centre, float size, Color color) {
    const Box box = {centre.x - size / 2, centre.y - size / 2, size, size};
    canvas_fill(canvas, turned(canvas, box), color);
}

static SDL_FPoint path_point(Box window, float climb, float reach, float share) {
    const float top = WALL + (float)BALL_SIZE / 2;
    return (SDL_FPoint){window.w / 2 * (1 + reach * share),
                        top + (window.h - 2 * top) * between_walls(climb * share)};
}

static void draw_path(Canvas *canvas, float climb, float reach, float flown, Color color) {
    const Box window = turned(canvas, canvas_bounds(canvas));
    for (int dot = 1; (float)dot < flown * DOTS; dot++) {
        const float share = (float)dot / DOTS;
        draw_square(canvas, path_point(window, climb, reach, share), DOT_SIZE,
                    color_fade(color, 0.25F + 0.75F * share));
    }
    draw_square(canvas, path_point(window, climb, reach, flown), BALL_SIZE, GOLD);
}

void draw_triumph(Canvas *canvas, Color winner, Color loser, float seconds) {
    const Box window = turned(canvas, canvas_bounds(canvas));
    const float risen = SDL_clamp((seconds - 0.2F) / 0.5F, 0.0F, 1.0F);
    canvas_fill(canvas, canvas_bounds(canvas),
                color_fade(color_mix(NIGHT, winner, 0.12F), 0.94F * risen));
    const float lit = window.w * risen;
    if (risen > 0) {
        canvas_fill(canvas, turned(canvas, (Box){(window.w - lit) / 2, 0, lit, WALL}), GOLD);
        canvas_fill(canvas, turned(canvas, (Box){(window.w - lit) / 2, window.h - WALL, lit, WALL}),
                    GOLD);
    }
    for (int i = 0; i < (int)SDL_arraysize(PATHS); i++) {
        const float age = fminf((seconds - START_S - STAGGER_S * (float)i) / FLIGHT_S, 1);
        const float flown = 1 - (1 - age) * (1 - age);
        for (int way = -1; way <= 1 && age > 0; way += 2) {
            draw_path(canvas, PATHS[i].climb, (float)way * PATHS[i].reach, flown,
                      i < 2 ? loser : winner);
        }
    }
}
