#include "client/screens/menus/emblem.h"

#include "client/screens/court/face.h"
#include "client/screens/ui/layout.h"

enum { PART_LIMIT = 7 };

typedef enum Paint { PAINT_ACCENT, PAINT_FAINT, PAINT_MINT, PAINT_BALL } Paint;

/* In hundredths of the box, from its centre. */
typedef struct Part {
    Shape shape;
    Paint paint;
} Part;

#define BAR(x, y, width, height)                                                                   \
    { x, y, width, height, .radius = 4 }
#define DOT(x, y, size)                                                                            \
    { x, y, size, size, .radius = (size) / 2.0F }

static const Part EMBLEMS[][PART_LIMIT] = {
    [EMBLEM_RALLY] = {{BAR(-42, 14, 9, 48), PAINT_MINT},
                      {BAR(42, -14, 9, 48), PAINT_ACCENT},
                      {DOT(-20, 12, 7), PAINT_FAINT},
                      {DOT(-5, 5, 11), PAINT_FAINT},
                      {DOT(14, -4, 17), PAINT_BALL}},
    [EMBLEM_WALL] = {{BAR(-42, 10, 9, 44), PAINT_MINT},
                     {BAR(36, -30, 22, 26), PAINT_ACCENT},
                     {BAR(36, 0, 22, 26), PAINT_ACCENT},
                     {BAR(36, 30, 22, 26), PAINT_ACCENT},
                     {DOT(-18, 3, 9), PAINT_FAINT},
                     {DOT(0, -6, 16), PAINT_BALL}},
    [EMBLEM_CHAIN] = {{{-16, 16, 62, 36, 18, 8, .angle = -0.785F}, PAINT_MINT},
                      {{16, -16, 62, 36, 18, 8, .angle = -0.785F}, PAINT_ACCENT}},
    [EMBLEM_EYE] = {{{0, 0, 92, 56, 28, .outline = 7}, PAINT_ACCENT}, {DOT(0, 0, 26), PAINT_BALL}},
    [EMBLEM_CODE] = {{BAR(-31, -18, 24, 29), PAINT_ACCENT},
                     {BAR(0, -18, 24, 29), PAINT_ACCENT},
                     {BAR(31, -18, 24, 29), PAINT_ACCENT},
                     {BAR(-31, 18, 24, 29), PAINT_ACCENT},
                     {BAR(0, 18, 24, 29), PAINT_FAINT},
                     {BAR(31, 18, 24, 29), PAINT_FAINT}},
    [EMBLEM_SEARCH] = {{{-9, -9, 64, 64, 32, .outline = 8}, PAINT_ACCENT},
                       {{27, 27, 36, 10, 5, .angle = 0.785F}, PAINT_ACCENT},
                       {DOT(-9, -9, 17), PAINT_BALL}},
    [EMBLEM_SERVER] = {{{0, -21, 84, 34, 9, .outline = 7}, PAINT_ACCENT},
                       {{0, 21, 84, 34, 9, .outline = 7}, PAINT_ACCENT},
                       {DOT(22, -21, 10), PAINT_BALL},
                       {DOT(22, 21, 10), PAINT_BALL}},
};

void draw_emblem(Canvas *canvas, Emblem emblem, Box box, Color color) {
    const Color paints[] = {color, color_fade(color, 0.35F), MINT, INK};
    const SDL_FPoint centre = box_centre(box);
    const float unit = box.w / 100;
    for (const Part *part = EMBLEMS[emblem]; unit > 0 && part->shape.width > 0; part++) {
        const Shape *shape = &part->shape;
        draw_shape(canvas,
                   (Shape){centre.x + unit * shape->x, centre.y + unit * shape->y,
                           unit * shape->width, unit * shape->height, unit * shape->radius,
                           unit * shape->outline, .angle = shape->angle},
                   paints[part->paint]);
    }
}

void draw_face_emblem(Canvas *canvas, Level level, Box box) {
    if (box.w > 0) {
        draw_face(canvas, face_of(level, MOOD_CALM), box_centre(box), box.w);
    }
}
