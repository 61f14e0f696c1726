#include "client/screens/menus/masthead.h"

#include "client/screens/court/court.h"

#include <math.h>

/* At full size. */
enum { LOGO_WIDTH = 420, SCENE_WIDTH = 560, FULL_HEIGHT = 270 };

static void draw_logo(Ui *ui, SDL_FPoint left, float zoom) {
    const TextStyle style = {136 * zoom, INK, .spacing = 8 * zoom};
    const float x = left.x + draw_text(&ui->pen, left.x, left.y, style, "P").x + 62 * zoom;
    draw_shape(ui->canvas,
               (Shape){x, left.y, 96 * zoom, 96 * zoom, .radius = 48 * zoom, .outline = 11 * zoom},
               MINT);
    draw_ball(ui->canvas, (SDL_FPoint){x, left.y}, 1.9F * zoom, MINT, 1);
    draw_text(&ui->pen, x + 54 * zoom, left.y, style, "NG");
}

/* A return off the right paddle, whose centre is given, across the speed gauge. */
static void draw_scene(Canvas *canvas, SDL_FPoint paddle, float zoom, float unfinished) {
    const float pieces = 1.6F * zoom;
    const SDL_FPoint start = {paddle.x - 22 * zoom, paddle.y + 50 * zoom};
    const SDL_FPoint heading = {-0.96F, -0.28F};
    const float progress = 1 - unfinished * unfinished * unfinished;
    const float flown = 440 * zoom * progress;
    draw_gauge(canvas, (SDL_FPoint){paddle.x - 250 * zoom, paddle.y}, 1.4F * zoom,
               (int)(11 * progress), color_mix(NIGHT, MINT, 0.45F));
    for (float back = 0; back < flown;) {
        const SDL_FPoint at = {start.x + heading.x * (flown - back),
                               start.y + heading.y * (flown - back)};
        back += draw_trail_point(canvas, at, 8 * pieces, back / (490 * zoom), CORAL);
    }
    draw_halo(canvas, SIDE_RIGHT, paddle, pieces, unfinished);
    draw_paddle(canvas, SIDE_RIGHT, paddle, pieces, unfinished);
    draw_ball(canvas, (SDL_FPoint){start.x + heading.x * flown, start.y + heading.y * flown},
              pieces, CORAL, 1);
}

void draw_masthead(Ui *ui, float unfinished) {
    const float height = ui->bounds.h < 600 ? 96 : ui->bounds.w < 600 ? 120 : FULL_HEIGHT;
    const Box box = layout_block(&ui->layout, height);
    const float middle = box_centre(box).y - 8;
    const float zoom = fminf(1, fminf(height / 160, box.w / (LOGO_WIDTH + 60)));
    const float spare = box.w - LOGO_WIDTH * zoom - 60;
    if (spare < SCENE_WIDTH / 3.0F) {
        draw_logo(ui, (SDL_FPoint){box_centre(box).x - LOGO_WIDTH * zoom / 2, middle}, zoom);
        return;
    }
    draw_logo(ui, (SDL_FPoint){box.x + 20, middle}, zoom);
    draw_scene(ui->canvas, (SDL_FPoint){box.x + box.w - 30, middle},
               fminf(height / FULL_HEIGHT, spare / SCENE_WIDTH), unfinished);
}
