#include "client/screens/court/scenery.h"

#include <math.h>

/* The opacity of a line, and of an area. */
static const float LINE_LIGHT = 0.13F;
static const float AREA_LIGHT = 0.045F;

typedef struct Floor {
    Canvas *canvas;
    Color line, area;
    float left, width; /* of the window, in court units */
} Floor;

static void across(const Floor *floor, float x, float y, float length) {
    canvas_fill(floor->canvas, (Box){fminf(x, x + length), y - 1, fabsf(length), 2}, floor->line);
}

static void down(const Floor *floor, float x, float y, float length) {
    canvas_fill(floor->canvas, (Box){x - 1, fminf(y, y + length), 2, fabsf(length)}, floor->line);
}

static void outline(const Floor *floor, float x, float y, float size, float radius) {
    draw_shape(floor->canvas, (Shape){x, y, size, size, radius, .outline = 2}, floor->line);
}

/* Pip is new: a bare circuit board, with tracks that run in from both ends to their pads. */
static void draw_circuit(const Floor *floor) {
    static const struct {
        float y, bend_x, step, end_x;
    } TRACKS[] = {{90, 170, 50, 330},  {190, 110, 60, 440},  {330, 230, -30, 300},
                  {400, 140, 60, 400}, {560, 260, -40, 480}, {640, 190, -40, 250}};
    enum { PAD = 36 };
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const float inwards = -side_sign(side);
        const float edge = side == SIDE_LEFT ? 0 : CANVAS_WIDTH;
        for (size_t i = 0; i < SDL_arraysize(TRACKS); i++) {
            const float y = CENTRE_Y + inwards * (TRACKS[i].y - CENTRE_Y);
            const float step = inwards * TRACKS[i].step;
            const float bend_x = edge + inwards * TRACKS[i].bend_x;
            const float end_x = edge + inwards * TRACKS[i].end_x;
            across(floor, bend_x, y, -inwards * (TRACKS[i].bend_x - floor->left));
            down(floor, bend_x, y, step);
            across(floor, bend_x, y + step, end_x - bend_x);
            outline(floor, end_x + inwards * PAD / 2, y + step, PAD, 6);
        }
    }
}

/* Echo is the arcade machine: scan lines, inside the rounded edge of a picture tube. */
static void draw_scan_lines(const Floor *floor) {
    enum { PITCH = 16, CORNER_RADIUS = 200 };
    for (int y = PITCH; y < CANVAS_HEIGHT; y += PITCH) {
        const float into_corner = fmaxf(0, fabsf((float)y - CENTRE_Y) - (CENTRE_Y - CORNER_RADIUS));
        const float inset =
            CORNER_RADIUS - sqrtf(CORNER_RADIUS * CORNER_RADIUS - into_corner * into_corner);
        canvas_fill(floor->canvas,
                    (Box){floor->left + inset, (float)y - 3, floor->width - 2 * inset, 6},
                    floor->area);
    }
}

/* Moth's lamps hang from the wall that it keeps to, and their light fades before the other. */
static void draw_lamps(const Floor *floor) {
    enum { LAMPS = 4, BANDS = 14, BAND = 36 };
    for (int lamp = 0; lamp < LAMPS; lamp++) {
        const float x = CANVAS_WIDTH * ((float)lamp + 0.5F) / LAMPS;
        canvas_fill(floor->canvas, (Box){x - 30, 0, 60, 22}, floor->line);
        for (int band = 0; band < BANDS; band++) {
            const float half = 34 + 8.5F * (float)band;
            const float light = 0.75F * (1 - (float)band / BANDS);
            canvas_fill(floor->canvas,
                        (Box){x - half, 28 + (float)(BAND * band), 2 * half, BAND - 6},
                        color_fade(floor->line, light));
        }
    }
}

/* Razor's walls have the teeth of a saw. */
static void draw_teeth(const Floor *floor) {
    enum { TOOTH = 80, DEPTH = 110 };
    for (int x = 0; x < CANVAS_WIDTH; x += TOOTH) {
        const float from = (float)x;
        draw_line(floor->canvas, (SDL_FPoint){from, 0}, (SDL_FPoint){from + TOOTH, DEPTH}, 2,
                  floor->line);
        down(floor, from + TOOTH, 0, DEPTH);
        draw_line(floor->canvas, (SDL_FPoint){from, CANVAS_HEIGHT - DEPTH},
                  (SDL_FPoint){from + TOOTH, CANVAS_HEIGHT}, 2, floor->line);
        down(floor, from, CANVAS_HEIGHT, -DEPTH);
    }
}

static void draw_bricks(const Floor *floor) {
    enum { LENGTH = 160, COURSE = 80 };
    for (int y = 0; y < CANVAS_HEIGHT; y += COURSE) {
        across(floor, floor->left, (float)y, floor->width);
        for (int x = y / COURSE % 2 == 0 ? LENGTH / 4 : 3 * LENGTH / 4; x < CANVAS_WIDTH;
             x += LENGTH) {
            down(floor, (float)x, (float)y + 1, COURSE - 2);
        }
    }
}

/* Owl watches from the floor, with an eye in each half. */
static void draw_eyes(const Floor *floor) {
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const float x = CENTRE_X + side_sign(side) * 310;
        outline(floor, x, CENTRE_Y, 420, 210);
        outline(floor, x, CENTRE_Y, 300, 150);
        draw_disc(floor->canvas, (SDL_FPoint){x, CENTRE_Y}, 84, floor->area);
    }
}

/* Jinx wears a harlequin's diamonds. */
static void draw_diamonds(const Floor *floor) {
    enum { PITCH = 160, ROW = 120, SIZE = 72 };
    for (int row = 0; row * ROW <= CANVAS_HEIGHT; row++) {
        for (int x = row % 2 == 0 ? 0 : PITCH / 2; x <= CANVAS_WIDTH; x += PITCH) {
            const Shape diamond = {(float)x,
                                   (float)(row * ROW),
                                   SIZE,
                                   SIZE,
                                   4,
                                   .outline = row % 2 == 0 ? 0 : 2,
                                   .angle = (float)M_PI / 4};
            draw_shape(floor->canvas, diamond, row % 2 == 0 ? floor->area : floor->line);
        }
    }
}

/* Apex has the court in its sights: cross hairs with a scale, and a bracket in each corner. */
static void draw_sights(const Floor *floor) {
    enum { NEAREST = 120, TICK = 40, ARM = 110, BRACKET_X = 500, BRACKET_Y = 270 };
    for (int way = -1; way <= 1; way += 2) {
        across(floor, (float)(CENTRE_X + way * NEAREST), CENTRE_Y,
               (float)way * (floor->width / 2 - NEAREST));
        for (int out = NEAREST; out < CENTRE_X - 2 * TICK; out += TICK) {
            const float length = out % (3 * TICK) == 0 ? 72 : 28;
            down(floor, (float)(CENTRE_X + way * out), CENTRE_Y - length / 2, length);
        }
        for (int up = -1; up <= 1; up += 2) {
            for (int ring = 1; ring <= 2; ring++) {
                const float x = CENTRE_X + (float)(way * ring * BRACKET_X) / 2;
                const float y = CENTRE_Y + (float)(up * ring * BRACKET_Y) / 2;
                across(floor, x, y, (float)(-way * ring * ARM) / 2);
                down(floor, x, y, (float)(-up * ring * ARM) / 2);
            }
        }
    }
}

void draw_rival_floor(Canvas *canvas, Level rival, float beyond) {
    static void (*const FLOORS[RIVAL_COUNT])(const Floor *) = {
        draw_circuit, draw_scan_lines, draw_lamps,    draw_teeth,
        draw_bricks,  draw_eyes,       draw_diamonds, draw_sights};
    const Color color = character_of(rival)->color;
    const Floor floor = {canvas, color_fade(color, LINE_LIGHT), color_fade(color, AREA_LIGHT),
                         -beyond, CANVAS_WIDTH + 2 * beyond};
    FLOORS[rival - LEVEL_FIRST_RIVAL](&floor);
}
