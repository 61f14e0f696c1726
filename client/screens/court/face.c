#include "client/screens/court/face.h"

#include <math.h>

enum { PART_LIMIT = 9 };

typedef enum Paint { PAINT_BODY, PAINT_SHADE, PAINT_LIGHT, PAINT_DARK } Paint;

/* A rounded box, on a grid of 100 with the origin in the middle. One that is off the middle line is
 * drawn on both sides. */
typedef struct Part {
    float x, y, width, height, radius, degrees;
    Paint paint;
} Part;

typedef struct Design {
    float eye_x, eye_y, eye_width, eye_height;
    float mouth_y, mouth_width; /* no mouth if that is 0 */
    Paint features;
    Part parts[PART_LIMIT]; /* from the back */
} Design;

/* By rung, after the levels' own. */
static const Design DESIGNS[RIVAL_COUNT + 1] = {
    {16,
     -2,
     10,
     16,
     20,
     26,
     PAINT_DARK,
     {{42, 4, 12, 26, 4, 0, PAINT_SHADE}, {0, 4, 76, 68, 16, 0, PAINT_BODY}}},
    {14,
     8,
     11,
     15,
     27,
     18,
     PAINT_DARK,
     {{0, -26, 4, 24, 2, 0, PAINT_SHADE},
      {0, -39, 14, 14, 7, 0, PAINT_LIGHT},
      {0, 14, 72, 66, 33, 0, PAINT_BODY},
      {25, 22, 11, 7, 4, 0, PAINT_LIGHT}}},
    {14,
     1,
     10,
     10,
     18,
     22,
     PAINT_LIGHT,
     {{12, -35, 4, 28, 2, 38, PAINT_SHADE},
      {24, 42, 14, 10, 2, 0, PAINT_SHADE},
      {0, 7, 88, 66, 10, 0, PAINT_BODY},
      {0, 7, 70, 50, 12, 0, PAINT_DARK}}},
    {10,
     2,
     11,
     17,
     22,
     12,
     PAINT_DARK,
     {{29, -6, 36, 54, 17, 32, PAINT_SHADE},
      {25, 26, 26, 38, 13, -38, PAINT_SHADE},
      {35, -13, 11, 11, 6, 0, PAINT_LIGHT},
      {11, -33, 4, 30, 2, 24, PAINT_LIGHT},
      {0, 9, 48, 62, 24, 0, PAINT_BODY}}},
    {15,
     -3,
     16,
     8,
     17,
     22,
     PAINT_DARK,
     {{30, -26, 7, 42, 1, 40, PAINT_LIGHT},
      {0, 2, 68, 68, 4, 45, PAINT_BODY},
      {15, -12, 26, 5, 1, -22, PAINT_DARK}}},
    {20,
     0,
     16,
     8,
     17,
     30,
     PAINT_DARK,
     {{0, 2, 94, 74, 5, 0, PAINT_BODY},
      {0, -14, 94, 3, 0, 0, PAINT_SHADE},
      {0, 27, 94, 3, 0, 0, PAINT_SHADE},
      {16, -24, 3, 21, 0, 0, PAINT_SHADE},
      {37, 6, 3, 40, 0, 0, PAINT_SHADE},
      {0, 33, 3, 12, 0, 0, PAINT_SHADE}}},
    {19,
     0,
     14,
     14,
     0,
     0,
     PAINT_DARK,
     {{29, -28, 17, 34, 3, 28, PAINT_SHADE},
      {0, 7, 84, 76, 34, 0, PAINT_BODY},
      {19, 0, 38, 38, 19, 0, PAINT_SHADE},
      {19, 0, 30, 30, 15, 0, PAINT_LIGHT},
      {0, 21, 13, 13, 2, 45, PAINT_DARK}}},
    {13,
     8,
     8,
     15,
     26,
     34,
     PAINT_DARK,
     {{23, -23, 19, 46, 9, 52, PAINT_SHADE},
      {0, -26, 17, 36, 8, 0, PAINT_SHADE},
      {43, -33, 12, 12, 6, 0, PAINT_LIGHT},
      {0, -44, 12, 12, 6, 0, PAINT_LIGHT},
      {0, 16, 64, 62, 28, 0, PAINT_BODY}}},
    {14,
     5,
     15,
     6,
     30,
     16,
     PAINT_LIGHT,
     {{25, -25, 19, 19, 1, 45, PAINT_LIGHT},
      {0, -29, 27, 27, 1, 45, PAINT_LIGHT},
      {0, 24, 40, 40, 6, 45, PAINT_BODY},
      {0, 3, 76, 54, 8, 0, PAINT_BODY},
      {0, 5, 64, 22, 11, 0, PAINT_DARK}}},
};

/* Where the face is, and how large a step of its grid is. */
typedef struct Grid {
    Canvas *canvas;
    SDL_FPoint centre;
    float step;
} Grid;

static Color paint_color(Color body, Paint paint) {
    /* Scaled, and not mixed with white, so that a dimmed face has dim highlights. */
    const Uint8 brightest = SDL_max(body.r, SDL_max(body.g, body.b));
    const Color light = color_mix(body, (Color){brightest, brightest, brightest, 255}, 0.6F);
    const Color colors[] = {body, color_mix(body, NIGHT, 0.38F), light, NIGHT};
    return colors[paint];
}

static void draw_part(Grid grid, Part part, Color color) {
    const float step = grid.step;
    draw_shape(grid.canvas,
               (Shape){grid.centre.x + part.x * step, grid.centre.y + part.y * step,
                       part.width * step, part.height * step, part.radius * step,
                       .angle = part.degrees * (float)M_PI / 180},
               color);
}

static void draw_stroke(Grid grid, float x, float y, float length, float degrees, Color color) {
    draw_part(grid, (Part){x, y, length, 5, 2.5F, .degrees = degrees}, color);
}

static void draw_eye(Grid grid, const Design *design, Face face, float side) {
    const Color color = paint_color(face.color, design->features);
    const float x = side * design->eye_x;
    const float y = design->eye_y;
    if (face.mood == MOOD_BEATEN) {
        draw_stroke(grid, x, y, 18, 45, color);
        draw_stroke(grid, x, y, 18, -45, color);
    } else if (face.mood == MOOD_PLEASED) {
        draw_stroke(grid, x - 3.5F, y, 13, -42, color);
        draw_stroke(grid, x + 3.5F, y, 13, 42, color);
    } else if (face.mood == MOOD_CALM) {
        const float radius = fminf(design->eye_width, design->eye_height) / 2;
        draw_part(grid,
                  (Part){x + roundf(4 * face.gaze.x), y + roundf(4 * face.gaze.y),
                         design->eye_width, design->eye_height, .radius = radius},
                  color);
    } else {
        const float slant = side * (face.mood == MOOD_FIERCE ? -24.0F : 20.0F);
        draw_part(grid, (Part){x, y, 18, 7, 3.5F, .degrees = slant}, color);
    }
}

static void draw_mouth(Grid grid, const Design *design, Face face) {
    static const float SMILES[] = {[MOOD_CALM] = 14,
                                   [MOOD_FIERCE] = 0,
                                   [MOOD_PLEASED] = 36,
                                   [MOOD_UPSET] = -26,
                                   [MOOD_BEATEN] = -36};
    const bool on_body = design->mouth_y > design->eye_y + 20;
    const Color color = paint_color(face.color, on_body ? PAINT_DARK : design->features);
    const float degrees = SMILES[face.mood];
    const float third = design->mouth_width / 3;
    const float lift = third / 2 * sinf(degrees * (float)M_PI / 180);
    draw_stroke(grid, 0, design->mouth_y + lift, third + 5, 0, color);
    draw_stroke(grid, -0.93F * third, design->mouth_y, third + 5, degrees, color);
    draw_stroke(grid, 0.93F * third, design->mouth_y, third + 5, -degrees, color);
}

void draw_face(Canvas *canvas, Face face, SDL_FPoint centre, float size) {
    const Design *design = &DESIGNS[level_rung(face.level)];
    const Grid grid = {canvas, centre, size / 100};
    for (int i = 0; i < PART_LIMIT && design->parts[i].width > 0; i++) {
        Part part = design->parts[i];
        const Color color =
            paint_color(face.color, face.mood == MOOD_HIDDEN ? PAINT_BODY : part.paint);
        draw_part(grid, part, color);
        if (part.x != 0) {
            part.x = -part.x;
            part.degrees = -part.degrees;
            draw_part(grid, part, color);
        }
    }
    if (face.mood != MOOD_HIDDEN) {
        draw_eye(grid, design, face, -1);
        draw_eye(grid, design, face, 1);
        if (design->mouth_width > 0) {
            draw_mouth(grid, design, face);
        }
    }
}
