/* The lower layer of a match: walls, floor, and what is written on the floor. */
#include "client/screens/court/court.h"

#include "client/screens/court/callout.h"
#include "client/storage/records.h"
#include "shared/game/flight.h"

#include <math.h>

enum { WALL_THICKNESS = 6, GRID_PITCH = 80, WALL_SEGMENTS = 16 };
/* Of a wall's segments, so that rounding to pixels leaves no gap. */
enum { OVERLAP = 4 };

static const SDL_FPoint CENTRE = {CENTRE_X, CENTRE_Y};
static const float HEARTBEAT_S = 0.9F;
static const float BACKDROP_LIGHT = 0.11F;

static void draw_marks(Canvas *canvas, SDL_FPoint centre, float zoom, int marks, int lit,
                       Color color) {
    const float radius = GAUGE_RADIUS * zoom;
    const float length = 18 * zoom * PACE_LIMIT / (float)marks;
    for (int i = 0; i < marks; i++) {
        const float angle = 2 * (float)M_PI * ((float)i + 0.5F) / (float)marks;
        const float thickness = (i < lit ? 6.0F : 3.0F) * zoom;
        draw_shape(canvas,
                   (Shape){centre.x + radius * sinf(angle), centre.y - radius * cosf(angle), length,
                           thickness, .radius = thickness / 2, .angle = angle},
                   i < lit ? color : RAISED);
    }
}

void draw_gauge(Canvas *canvas, SDL_FPoint centre, float zoom, int lit, Color color) {
    draw_marks(canvas, centre, zoom, PACE_LIMIT, lit, color);
}

/* From 0 to 1: two quick beats and a rest. */
static float heartbeat(const RenderState *render, bool calm) {
    const float at = (float)(render->time_us % (Micros)(HEARTBEAT_S * SECOND)) / SECOND;
    return calm ? 0.5F : at < 0.22F ? 1 - 3 * at : fmaxf(0, 0.9F - 2 * (at - 0.22F));
}

/* How far the window runs on past each end of the court, in court units. The floor and the walls
 * fill it, so that no window has bars. */
static float overhang(const Canvas *canvas) {
    const Box court = canvas_court_box(canvas);
    return (canvas_is_upright(canvas) ? court.y : court.x) / court_zoom(canvas);
}

/* In fading strips, which a software renderer draws several times faster than a blurred shape. */
static void draw_wall_glow(Canvas *canvas, float x, float length, int strips, Color color) {
    /* A whole number of pixels, so that strips neither overlap nor part. */
    const float strip = fmaxf(1, roundf(3 * canvas_scale(canvas))) / canvas_scale(canvas);
    for (int i = 0; i < strips; i++) {
        const float from_wall = WALL_THICKNESS - 0.9F + strip * (float)i;
        const float left = 1 - (float)i / (float)strips;
        const Color faded = color_fade(color, left * left);
        canvas_fill(canvas, (Box){x, from_wall, length, strip}, faded);
        canvas_fill(canvas, (Box){x, CANVAS_HEIGHT - from_wall - strip, length, strip}, faded);
    }
}

/* Each wall is lit from both ends in the players' colours, or all along at match point. */
static void draw_walls(Canvas *canvas, const RenderState *render, bool calm) {
    const bool tense = at_match_point(render);
    const float beat = tense ? heartbeat(render, calm) : 0;
    const float beyond = overhang(canvas);
    const float half = CENTRE_X + beyond;
    const float length = 2 * half / WALL_SEGMENTS;
    for (int i = 0; i < WALL_SEGMENTS; i++) {
        const Color color =
            tense ? stakes_color(render)
                  : color_mix(seat_color(render, SIDE_LEFT), seat_color(render, SIDE_RIGHT),
                              (float)i / (WALL_SEGMENTS - 1));
        for (int wall = 0; wall < 2; wall++) {
            const float x = length * (float)i - beyond;
            const float y = wall == 0 ? 0 : CANVAS_HEIGHT - WALL_THICKNESS;
            canvas_fill(canvas, (Box){x, y, length + OVERLAP, WALL_THICKNESS},
                        color_mix(NIGHT, color, 0.88F));
        }
    }
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        draw_wall_glow(canvas, side == SIDE_LEFT ? -beyond : CENTRE_X, half, tense ? 14 : 5,
                       tense ? color_fade(stakes_color(render), 0.14F + 0.2F * beat)
                             : color_fade(seat_color(render, side), 0.2F));
    }
}

/* A faint grid, and the goal lines. Each hit lights the hitter's end of it, more brightly the
 * faster the ball. */
static void draw_grid(Canvas *canvas, const RenderState *render, const Effects *effects,
                      bool calm) {
    const float force = 0.35F + 0.65F * fminf((float)render->pace / PACE_LIMIT, 1);
    const float beyond = overhang(canvas);
    for (int y = GRID_PITCH / 2; y < CANVAS_HEIGHT; y += GRID_PITCH) {
        canvas_fill(canvas, (Box){-beyond, (float)y, CANVAS_WIDTH + 2 * beyond, 1},
                    color_fade(LINE, 0.2F));
    }
    if (beyond >= 1) {
        canvas_fill(canvas, (Box){-2, 0, 2, CANVAS_HEIGHT}, color_fade(LINE, 0.7F));
        canvas_fill(canvas, (Box){CANVAS_WIDTH, 0, 2, CANVAS_HEIGHT}, color_fade(LINE, 0.7F));
    }
    for (int x = GRID_PITCH; x < CENTRE_X; x += GRID_PITCH) {
        for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
            /* The light runs from the paddle towards the centre line, fading as it goes. */
            const float share = (float)x / CENTRE_X;
            const Micros reached_us = effects->hit_us[side] + (Micros)(share * 0.3F * SECOND);
            const float lit =
                calm || effects->hit_us[side] == 0
                    ? 0
                    : force * (1 - share) * afterglow(reached_us, render->time_us, 0.3F);
            const Color color = color_mix(LINE, seat_color(render, side), fminf(3 * lit, 1));
            canvas_fill(
                canvas,
                (Box){(float)(side == SIDE_LEFT ? x : CANVAS_WIDTH - x), 0, 1, CANVAS_HEIGHT},
                color_fade(color, 0.2F + 0.3F * lit));
        }
    }
}

/* It leaves a gap for any words that cross it, whose box is in layout units. */
static void draw_centre_line(Canvas *canvas, Box words) {
    enum { DASH = 18, PERIOD = 30, CLEARANCE = 8 };
    const float gap_from = canvas_to_court(canvas, (SDL_FPoint){0, words.y}).y - CLEARANCE;
    const float gap_to = canvas_to_court(canvas, (SDL_FPoint){0, words.y + words.h}).y + CLEARANCE;
    for (int from = GAUGE_RADIUS + 18; from < CENTRE_Y - DASH; from += PERIOD) {
        for (int half = 0; half < 2; half++) {
            const float y = (float)(half == 0 ? CENTRE_Y + from : CENTRE_Y - from - DASH);
            if (words.h == 0 || y + DASH < gap_from || y > gap_to) {
                draw_panel(canvas, (Box){CENTRE_X - 2, y, 4, DASH}, 2, 0, RAISED);
            }
        }
    }
}

static void draw_countdown(Ui *ui, SDL_FPoint centre, float zoom, float left_s) {
    const float second = fmaxf(1, ceilf(left_s));
    const float share = 1 - (second - left_s);
    draw_gauge(ui->canvas, centre, zoom, (int)ceilf(share * PACE_LIMIT), INK);
    draw_textf(&ui->pen, centre.x, centre.y,
               (TextStyle){96 * zoom, color_fade(INK, left_s / COUNTDOWN_HANDOVER_S - 1),
                           .align = ALIGN_CENTRE},
               "%d", (int)second);
}

static void draw_rally(Ui *ui, SDL_FPoint centre, float zoom, const RenderState *render,
                       const Effects *effects, bool calm) {
    const float step = afterglow(effects->sped_up_us, render->time_us, 0.45F);
    draw_marks(ui->canvas, centre, zoom, pace_limit(render->rules.speed), render->pace,
               color_fade(GOLD, 0.75F + step));
    if (step > 0 && !calm) {
        const float size = zoom * (2 * GAUGE_RADIUS + 12 + 2 * roundf(28 * (1 - step * step)));
        draw_shape(ui->canvas, (Shape){centre.x, centre.y, size, size, size / 2, .outline = 2},
                   color_fade(GOLD, 0.5F * step));
    }
    if (render->phase != PHASE_RALLY || render->rally == 0) {
        return;
    }
    /* Endless rally counts its returns on the scoreboard, so its ring shows the speed. */
    const bool endless = rules_are_endless(render->rules);
    const Color color = effects->best_rally ? GOLD : MUTED;
    const bool labelled = zoom > 0.8F;
    draw_textf(&ui->pen, centre.x, centre.y - (labelled ? 10 * zoom : 0),
               (TextStyle){(endless ? 48.0F : 56.0F) * zoom, color_fade(color, 0.6F + 0.4F * step),
                           ALIGN_CENTRE, .tabular = true},
               "%d", endless ? speed_in_kmh((int)render->ball_speed) : render->rally);
    if (labelled) {
        draw_text(&ui->pen, centre.x, centre.y + 32 * zoom,
                  label_style(color_fade(color, 0.55F), ALIGN_CENTRE),
                  endless               ? "KM/H"
                  : effects->best_rally ? "BEST"
                                        : "RALLY");
    }
}

float court_zoom(const Canvas *canvas) {
    const Box court = canvas_court_box(canvas);
    return fminf(court.w, court.h) / CANVAS_HEIGHT;
}

void draw_court(Ui *ui, const RenderState *render, const Effects *effects, float notices_top,
                bool reduced_motion) {
    Canvas *canvas = ui->canvas;
    const Callout callout = callout_now(render, effects);
    canvas_set_bottom(canvas, render->own);
    /* The court is the first thing in a frame, so it can begin it again under its own lights. */
    canvas_begin(canvas);
    draw_backdrop(canvas, NIGHT, color_fade(seat_color(render, SIDE_LEFT), BACKDROP_LIGHT),
                  color_fade(seat_color(render, SIDE_RIGHT), BACKDROP_LIGHT));
    const float zoom = court_zoom(canvas);
    const Box place = callout_place(ui, &callout, zoom, notices_top);
    const bool crosses_line = callout.heading[0] != '\0' && !canvas_is_upright(canvas);
    canvas_set_view(canvas, VIEW_COURT);
    draw_grid(canvas, render, effects, reduced_motion);
    draw_centre_line(canvas, crosses_line ? place : (Box){0});
    draw_walls(canvas, render, reduced_motion);
    canvas_set_view(canvas, VIEW_LAYOUT);

    const SDL_FPoint centre = canvas_from_court(canvas, CENTRE);
    if (render->phase == PHASE_COUNTDOWN) {
        draw_countdown(ui, centre, zoom, render->countdown_s);
    } else {
        draw_rally(ui, centre, zoom, render, effects, reduced_motion);
    }
    draw_callout(ui, &callout, zoom, place);
}
