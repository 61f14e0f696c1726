#include "client/screens/court/court.h"

#include "shared/game/flight.h"

#include <math.h>

enum { GAUGE_RADIUS = 76 };

static const SDL_FPoint CENTRE = {CENTRE_X, CENTRE_Y};
/* At the end of a countdown, its digit fades for this long, and then the ball appears there. */
static const float HANDOVER_S = 0.2F;

void draw_halo(Canvas *canvas, Side side, SDL_FPoint centre, float zoom, float flash) {
    const float width = zoom * PADDLE_WIDTH / UNIT + 28 * zoom;
    const float height = zoom * PADDLE_HEIGHT / UNIT + 28 * zoom;
    draw_shape(canvas, (Shape){centre.x, centre.y, width, height, width / 2, .blur = 18 * zoom},
               color_fade(side_color(side), 0.26F + 0.5F * flash));
}

void draw_paddle(Canvas *canvas, Side side, SDL_FPoint centre, float zoom, float flash) {
    const float width = zoom * PADDLE_WIDTH / UNIT;
    const float height = zoom * PADDLE_HEIGHT / UNIT;
    draw_shape(canvas, (Shape){centre.x, centre.y, width, height, .radius = 3 * zoom},
               color_mix(side_color(side), WHITE, 0.8F * flash));
    for (int band = -1; side == SIDE_RIGHT && band <= 1; band += 2) {
        draw_shape(
            canvas,
            (Shape){centre.x, centre.y + (float)band * height * 0.3F, width, .height = 4 * zoom},
            color_fade(NIGHT, 0.7F));
    }
}

void draw_ball(Canvas *canvas, SDL_FPoint centre, float zoom, Color glow, float opacity) {
    const float radius = zoom * BALL_RADIUS / UNIT;
    draw_shape(canvas,
               (Shape){centre.x, centre.y, 5 * radius, 5 * radius, .radius = 2.5F * radius,
                       .blur = 2 * radius},
               color_fade(glow, 0.5F * opacity));
    draw_disc(canvas, centre, radius, color_fade(WHITE, opacity));
}

void draw_gauge(Canvas *canvas, SDL_FPoint centre, float zoom, int lit, Color color) {
    const float radius = GAUGE_RADIUS * zoom;
    for (int i = 0; i < PACE_LIMIT; i++) {
        const float angle = 2 * (float)M_PI * ((float)i + 0.5F) / PACE_LIMIT;
        const float thickness = (i < lit ? 5.0F : 3.0F) * zoom;
        draw_shape(canvas,
                   (Shape){centre.x + radius * sinf(angle), centre.y - radius * cosf(angle),
                           18 * zoom, thickness, .radius = thickness / 2, .angle = angle},
                   i < lit ? color : RAISED);
    }
}

static void draw_lines(Canvas *canvas) {
    enum { DASH = 18, PERIOD = 30 };
    for (int from = GAUGE_RADIUS + 18; from < CENTRE_Y - DASH; from += PERIOD) {
        draw_panel(canvas, (Box){CENTRE_X - 2, (float)(CENTRE_Y + from), 4, DASH}, 2, 0, RAISED);
        draw_panel(canvas, (Box){CENTRE_X - 2, (float)(CENTRE_Y - from - DASH), 4, DASH}, 2, 0,
                   RAISED);
    }
    canvas_fill(canvas, (Box){0, 0, CANVAS_WIDTH, 2}, LINE);
    canvas_fill(canvas, (Box){0, CANVAS_HEIGHT - 2, CANVAS_WIDTH, 2}, LINE);
}

static void draw_countdown(Ui *ui, float left_s) {
    const float second = fmaxf(1, ceilf(left_s));
    const float share = 1 - (second - left_s);
    draw_gauge(ui->canvas, CENTRE, 1, (int)ceilf(share * PACE_LIMIT), INK);
    draw_textf(&ui->pen, CENTRE_X, CENTRE_Y,
               (TextStyle){96, color_fade(INK, left_s / HANDOVER_S - 1), .align = ALIGN_CENTRE},
               "%d", (int)second);
}

static void draw_rally(Ui *ui, const RenderState *render, const Effects *effects, bool calm) {
    const float step = afterglow(effects->sped_up_us, render->time_us, 0.45F);
    const Color color = color_mix(MUTED, INK, step);
    draw_gauge(ui->canvas, CENTRE, 1, render->pace, color_fade(GOLD, 0.85F + step));
    if (step > 0 && !calm) {
        const float size = 2 * GAUGE_RADIUS + 12 + 2 * roundf(28 * (1 - step * step));
        draw_shape(ui->canvas, (Shape){CENTRE_X, CENTRE_Y, size, size, size / 2, .outline = 2},
                   color_fade(GOLD, 0.5F * step));
    }
    if (render->phase == PHASE_RALLY && render->rally > 0) {
        draw_textf(&ui->pen, CENTRE_X, CENTRE_Y - 10,
                   (TextStyle){52, color_fade(color, 0.7F), ALIGN_CENTRE, .tabular = true}, "%d",
                   render->rally);
        draw_text(&ui->pen, CENTRE_X, CENTRE_Y + 30,
                  label_style(color_fade(MUTED, 0.6F), ALIGN_CENTRE), "RALLY");
    }
}

void draw_court(Ui *ui, const RenderState *render, const Effects *effects, bool reduced_motion) {
    draw_lines(ui->canvas);
    if (render->phase == PHASE_COUNTDOWN) {
        draw_countdown(ui, render->countdown_s);
    } else {
        draw_rally(ui, render, effects, reduced_motion);
    }
}

static SDL_FPoint paddle_centre(const RenderState *render, Side side) {
    const float from_end = (PADDLE_INSET - PADDLE_WIDTH / 2.0F) / UNIT;
    return (SDL_FPoint){CENTRE_X + side_sign(side) * (CENTRE_X - from_end),
                        render->seats[side].paddle_y};
}

/* An arrow behind the player's own paddle, and a word beside it while the ball is not in play. */
static void mark_local_paddle(Ui *ui, const RenderState *render) {
    const Side own = render->own;
    const SDL_FPoint paddle = paddle_centre(render, own);
    const float out = side_sign(own);
    draw_chevron(ui->canvas, (SDL_FPoint){paddle.x + 24 * out, paddle.y}, (SDL_FPoint){-8 * out, 0},
                 side_color(own));
    if (render->phase == PHASE_COUNTDOWN) {
        ui_chip(ui, paddle.x - 24 * out, paddle.y, own == SIDE_LEFT ? ALIGN_LEFT : ALIGN_RIGHT,
                side_color(own), "YOU");
    }
}

void draw_pieces(Ui *ui, const RenderState *render, const Effects *effects, bool reduced_motion) {
    if (!reduced_motion) {
        effects_draw(effects, ui->canvas, render);
    }
    float flashes[2];
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        flashes[side] =
            reduced_motion ? 0 : afterglow(effects->hit_us[side], render->time_us, 0.25F);
        draw_halo(ui->canvas, side, paddle_centre(render, side), 1, flashes[side]);
    }
    if (render->own != SIDE_NONE) {
        mark_local_paddle(ui, render);
    }
    const bool behind_digit = render->phase == PHASE_COUNTDOWN &&
                              render->countdown_s > HANDOVER_S && render->ball_x == CENTRE_X &&
                              render->ball_y == CENTRE_Y;
    if (render->ball_visible && !behind_digit) {
        draw_ball(ui->canvas, (SDL_FPoint){render->ball_x, render->ball_y}, 1,
                  effects_ball_color(effects, render), ball_opacity(render->ball_x));
    }
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        draw_paddle(ui->canvas, side, paddle_centre(render, side), 1, flashes[side]);
    }
}
