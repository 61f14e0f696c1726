#include "client/screens/menus/rules_preview.h"

#include "client/screens/court/court.h"
#include "client/screens/court/rules_text.h"
#include "shared/game/paddle.h"

/* The pieces are drawn larger than life, so that their differences show on so small a court. */
static const float MAGNIFIED = 2.4F;

static void draw_ball_in_flight(Canvas *canvas, Box court, BallSpeed speed) {
    static const float TRAILS[BALL_SPEED_COUNT] = {
        [BALL_SLOW] = 0.12F, [BALL_NORMAL] = 0.3F, [BALL_FAST] = 0.56F};
    const float zoom = MAGNIFIED * court.h / CANVAS_HEIGHT;
    const float length = TRAILS[speed] * court.w;
    const SDL_FPoint ball = {court.x + 0.7F * court.w, court.y + 0.5F * court.h};
    const Color color = speed == BALL_FAST ? GOLD : MINT;
    for (float back = 0; back < length;) {
        const SDL_FPoint at = {ball.x - back, ball.y + 0.3F * back * court.h / court.w};
        back += draw_trail_point(canvas, at, 8 * zoom, back / length, color);
    }
    draw_ball(canvas, ball, zoom, color, 1);
}

static void draw_side(Ui *ui, Box court, Side side, PaddleSize size, const Text *name) {
    const float zoom = MAGNIFIED * court.h / CANVAS_HEIGHT;
    const SDL_FPoint centre = box_centre(court);
    const float length = zoom * (float)paddle_height(size) / UNIT;
    draw_shape(ui->canvas,
               (Shape){centre.x + side_sign(side) * (court.w / 2 - 24), centre.y + 0.06F * court.h,
                       10 * zoom, length, .radius = 3 * zoom},
               side_color(side));
    const Box line = {side == SIDE_LEFT ? court.x + 18 : centre.x + GAP, court.y + 8,
                      court.w / 2 - 18 - GAP, 32};
    const Align align = side == SIDE_LEFT ? ALIGN_LEFT : ALIGN_RIGHT;
    ui_caption_line(ui, (TextStyle){SIZE_NOTE, side_color(side), .align = align}, *name, line);
}

void draw_rules_preview(Ui *ui, Rules rules, const Text names[2], float height) {
    enum { DASHES = 9 };
    const Box court = layout_block(&ui->layout, height);
    ui_begin_node(ui, ROLE_IMAGE, "preview", court, rules_text(ui->language, rules).chars);
    draw_panel(ui->canvas, court, CORNER, 0, NIGHT);
    draw_panel(ui->canvas, court, CORNER, 2, LINE);
    const float pitch = court.h / DASHES;
    for (int i = 0; i < DASHES; i++) {
        const float y = court.y + pitch * ((float)i + 0.25F);
        canvas_fill(ui->canvas, (Box){box_centre(court).x - 1, y, 2, pitch / 2}, RAISED);
    }
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        draw_side(ui, court, side, rules.paddles[side], &names[side]);
    }
    draw_ball_in_flight(ui->canvas, court, rules.speed);
    ui_end_node(ui);
}
