/* The upper layer of a match: the paddles and the ball. */
#include "client/screens/court/court.h"

#include <math.h>

static const float PADDLE_THICKNESS = (float)PADDLE_WIDTH / UNIT;

static void draw_glow(Canvas *canvas, SDL_FPoint centre, float length, float zoom, Color color,
                      float flash) {
    if (current_theme.plain) {
        return;
    }
    const float width = zoom * (PADDLE_THICKNESS + 28);
    draw_shape(
        canvas,
        (Shape){centre.x, centre.y, width, zoom * (length + 28), width / 2, .blur = 18 * zoom},
        color_fade(color, 0.3F + 0.7F * flash));
}

static void draw_bar(Canvas *canvas, Side side, SDL_FPoint centre, float length, float zoom,
                     Color color) {
    const float width = zoom * PADDLE_THICKNESS;
    draw_shape(canvas, (Shape){centre.x, centre.y, width, zoom * length, .radius = 3 * zoom},
               color);
    for (int band = -1; side == SIDE_RIGHT && band <= 1; band += 2) {
        const float y = centre.y + (float)band * zoom * length * 0.3F;
        draw_shape(canvas, (Shape){centre.x, y, width, .height = 4 * zoom},
                   color_fade(NIGHT, 0.7F));
    }
}

void draw_halo(Canvas *canvas, Side side, SDL_FPoint centre, float zoom, float flash) {
    draw_glow(canvas, centre, (float)PADDLE_HEIGHT / UNIT, zoom, side_color(side), flash);
}

void draw_paddle(Canvas *canvas, Side side, SDL_FPoint centre, float zoom, float flash) {
    draw_bar(canvas, side, centre, (float)PADDLE_HEIGHT / UNIT, zoom,
             color_mix(side_color(side), WHITE, 0.8F * flash));
}

/* The dark rim keeps the ball distinct over a name, a score or its own trail. The bold ball has a
 * ring around that, and its white is still the size that counts. */
void draw_ball(Canvas *canvas, SDL_FPoint centre, float zoom, Color glow, float opacity) {
    const float radius = zoom * BALL_RADIUS / UNIT;
    if (current_theme.plain) {
        draw_disc(canvas, centre, 2.7F * radius, color_fade(NIGHT, opacity));
        draw_disc(canvas, centre, 2.1F * radius, color_fade(GOLD, opacity));
    } else {
        draw_shape(canvas,
                   (Shape){centre.x, centre.y, 6.5F * radius, 6.5F * radius,
                           .radius = 3.25F * radius, .blur = 2.5F * radius},
                   color_fade(glow, 0.6F * opacity));
    }
    draw_disc(canvas, centre, 1.45F * radius, color_fade(NIGHT, 0.85F * opacity));
    draw_disc(canvas, centre, radius, color_fade(WHITE, opacity));
}

static SDL_FPoint paddle_centre(const RenderState *render, Side side) {
    const float from_end = (PADDLE_INSET - PADDLE_WIDTH / 2.0F) / UNIT;
    return (SDL_FPoint){CENTRE_X + side_sign(side) * (CENTRE_X - from_end),
                        render->seats[side].paddle_y};
}

static float paddle_length(const RenderState *render, Side side) {
    return (float)paddle_height(render->rules.paddles[side]) / UNIT;
}

/* Endless rally's wall: three courses of bricks, from the paddle's face to the end of the court. */
static void draw_wall(Canvas *canvas, Color color, float flash) {
    enum { BRICK = 60, COURSE = PADDLE_INSET / UNIT / 3, MORTAR = 3 };
    for (int course = 0; course < 3; course++) {
        const float x = (float)(CANVAS_WIDTH - (3 - course) * COURSE);
        const float lit = (0.75F + 0.25F * flash) / (float)(course + 1);
        for (int top = -(course % 2) * BRICK / 2; top < CANVAS_HEIGHT; top += BRICK) {
            const float y = (float)SDL_max(top, 0);
            const float height = (float)SDL_min(top + BRICK - MORTAR, CANVAS_HEIGHT) - y;
            canvas_fill(canvas, (Box){x, y, COURSE - MORTAR, height}, color_mix(NIGHT, color, lit));
        }
    }
}

/* Arrows that show how each end of the paddle sends the ball. */
static void mark_edges(Canvas *canvas, const RenderState *render) {
    const SDL_FPoint paddle = paddle_centre(render, render->own);
    const float inwards = -side_sign(render->own);
    for (int end = -1; end <= 1; end++) {
        const SDL_FPoint way = {inwards * (end == 0 ? 1 : 0.75F), 0.66F * (float)end};
        const SDL_FPoint from = {paddle.x + 18 * inwards,
                                 paddle.y +
                                     0.45F * paddle_length(render, render->own) * (float)end};
        const SDL_FPoint to = {from.x + 46 * way.x, from.y + 46 * way.y};
        const Color color = color_mix(NIGHT, GOLD, 0.6F);
        draw_line(canvas, from, to, 3, color);
        draw_chevron(canvas, to, (SDL_FPoint){7 * way.x, 7 * way.y}, color);
    }
}

/* It goes with the paddle, so it is left out while it would cover other words. */
static void label_own_paddle(Ui *ui, SDL_FPoint paddle, Side own) {
    const float scale = floor_scale(ui);
    TextStyle style = capitals_style(NIGHT, ALIGN_CENTRE);
    style.size *= scale;
    const Text text = text_capitals(ui->language, tr(ui->language, "You").chars);
    const Label label = label_line(ui, style, text, 120 * scale);
    const SDL_FPoint size = {label.size.x + 18 * scale, 26 * scale};
    const float half = (canvas_is_upright(ui->canvas) ? size.y : size.x) / 2;
    const float clear = 18 + (half + 4) / court_zoom(ui->canvas);
    const SDL_FPoint at =
        canvas_from_court(ui->canvas, (SDL_FPoint){paddle.x - clear * side_sign(own), paddle.y});
    const Box chip = {at.x - size.x / 2, at.y - size.y / 2, size.x, size.y};
    if (floor_is_clear(ui, chip)) {
        draw_panel(ui->canvas, chip, 6, 0, side_color(own));
        ui_caption(ui, &label, chip);
    }
}

/* An arrow behind the player's own paddle, and a word beside it during the countdown. */
static void mark_own_paddle(Ui *ui, const RenderState *render, const Effects *effects) {
    Canvas *canvas = ui->canvas;
    const Side own = render->own;
    const SDL_FPoint paddle = paddle_centre(render, own);
    const float out = side_sign(own);
    draw_chevron(canvas, (SDL_FPoint){paddle.x + 24 * out, paddle.y}, (SDL_FPoint){-8 * out, 0},
                 side_color(own));
    if (effects->marks_edges) {
        mark_edges(canvas, render);
    } else if (render->phase == PHASE_COUNTDOWN) {
        canvas_set_view(canvas, VIEW_LAYOUT);
        label_own_paddle(ui, paddle, own);
        canvas_set_view(canvas, VIEW_COURT);
    }
}

/* While the ball waits for a late verdict, a ring closes in on it like a breath drawn in, and then
 * swells gently. A wait of a frame or two is routine, and shows nothing. */
static void draw_held_breath(Canvas *canvas, const RenderState *render, Color color, bool calm) {
    const float held_s = render->ball_held_s - 0.035F;
    if (held_s > 0) {
        const float drawn_in = 1 - expf(-held_s / 0.12F);
        const float size =
            calm ? 48 : 2 * roundf(56 - 32 * drawn_in + 3 * drawn_in * sinf(9 * held_s));
        draw_shape(canvas,
                   (Shape){render->ball_x, render->ball_y, size, size, size / 2, .outline = 3},
                   color_fade(color, 0.85F * drawn_in));
    }
}

void draw_pieces(Ui *ui, const RenderState *render, const Effects *effects, bool reduced_motion) {
    Canvas *canvas = ui->canvas;
    canvas_set_view(canvas, VIEW_COURT);
    const bool calm = reduced_motion || current_theme.plain;
    float flashes[2];
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        flashes[side] = calm ? 0 : afterglow(effects->hit_us[side], render->time_us, 0.25F);
        if (render->rules.paddles[side] == PADDLE_WALL) {
            draw_wall(canvas, seat_color(render, side), flashes[side]);
        } else {
            draw_glow(canvas, paddle_centre(render, side), paddle_length(render, side), 1,
                      seat_color(render, side), flashes[side]);
        }
    }
    if (!calm) {
        effects_draw(effects, ui, render);
    }
    if (render->own != SIDE_NONE && !render->own_both) {
        mark_own_paddle(ui, render, effects);
    }
    const bool behind_digit = render->phase == PHASE_COUNTDOWN &&
                              render->countdown_s > COUNTDOWN_HANDOVER_S &&
                              render->ball_x == CENTRE_X && render->ball_y == CENTRE_Y;
    if (render->ball_visible && !behind_digit) {
        draw_held_breath(canvas, render, effects_ball_color(effects, render), reduced_motion);
        draw_ball(canvas, (SDL_FPoint){render->ball_x, render->ball_y}, 1,
                  effects_ball_color(effects, render), ball_opacity(render->ball_x));
    }
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        if (render->rules.paddles[side] != PADDLE_WALL) {
            draw_bar(canvas, side, paddle_centre(render, side), paddle_length(render, side), 1,
                     color_mix(seat_color(render, side), WHITE, 0.8F * flashes[side]));
        }
    }
    canvas_set_view(canvas, VIEW_LAYOUT);
}
