/* The lower layer of a match: walls, floor, and what is written on the floor. */
#include "client/screens/court/court.h"

#include "client/screens/court/callout.h"
#include "client/screens/court/scenery.h"
#include "client/screens/court/tell.h"
#include "shared/game/flight.h"

#include <math.h>

enum { WALL_THICKNESS = 6, GRID_PITCH = 80, WALL_SEGMENTS = 16 };
/* Of a wall's segments, so that rounding to pixels leaves no gap. */
enum { OVERLAP = 4 };

static const float HEARTBEAT_S = 0.9F;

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
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT && !current_theme.plain; side++) {
        draw_wall_glow(canvas, side == SIDE_LEFT ? -beyond : CENTRE_X, half, tense ? 14 : 5,
                       tense ? color_fade(stakes_color(render), 0.14F + 0.2F * beat)
                             : color_fade(seat_color(render, side), 0.2F));
    }
}

/* A faint grid. Each hit lights the hitter's end of it, more brightly the
 * faster the ball. */
static void draw_grid(Canvas *canvas, const RenderState *render, const Effects *effects,
                      bool calm) {
    const float force = 0.35F + 0.65F * fminf((float)render->pace / PACE_LIMIT, 1);
    const float beyond = overhang(canvas);
    for (int y = GRID_PITCH / 2; y < CANVAS_HEIGHT; y += GRID_PITCH) {
        canvas_fill(canvas, (Box){-beyond, (float)y, CANVAS_WIDTH + 2 * beyond, 1},
                    color_fade(LINE, 0.2F));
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

static void draw_floor(Canvas *canvas, const RenderState *render, const Effects *effects,
                       bool calm) {
    const float beyond = overhang(canvas);
    const Level level = render->seats[render->own == SIDE_RIGHT ? SIDE_LEFT : SIDE_RIGHT].level;
    if (!current_theme.plain && level_rung(level) > 0) {
        draw_rival_floor(canvas, level, beyond);
    } else if (!current_theme.plain) {
        draw_grid(canvas, render, effects, calm);
    }
    /* The goal lines. */
    if (beyond >= 1) {
        canvas_fill(canvas, (Box){-2, 0, 2, CANVAS_HEIGHT}, color_fade(LINE, 0.7F));
        canvas_fill(canvas, (Box){CANVAS_WIDTH, 0, 2, CANVAS_HEIGHT}, color_fade(LINE, 0.7F));
    }
    draw_told_half(canvas, render);
}

/* It leaves a gap for any words that cross it. */
static void draw_centre_line(Ui *ui) {
    enum { DASH = 18, PERIOD = 30, THICKNESS = 4 };
    const SDL_FPoint centre = box_centre(canvas_court_box(ui->canvas));
    const float zoom = court_zoom(ui->canvas);
    const bool upright = canvas_is_upright(ui->canvas);
    for (int from = GAUGE_RADIUS + 18; from < CENTRE_Y - DASH; from += PERIOD) {
        for (int half = 0; half < 2; half++) {
            const float along = zoom * (float)(half == 0 ? from : -from - DASH);
            const float across = -zoom * THICKNESS / 2;
            const Box dash =
                upright ? (Box){centre.x + along, centre.y + across, zoom * DASH, zoom * THICKNESS}
                        : (Box){centre.x + across, centre.y + along, zoom * THICKNESS, zoom * DASH};
            if (!floor_is_taken(ui, box_inset(dash, -6 * zoom, -6 * zoom))) {
                draw_panel(ui->canvas, dash, 2 * zoom, 0, RAISED);
            }
        }
    }
}

void draw_court(Ui *ui, const RenderState *render, const Effects *effects, bool reduced_motion) {
    Canvas *canvas = ui->canvas;
    canvas_set_bottom(canvas, render->own);
    /* The court is the first thing in a frame, so it can begin it again under its own lights. */
    canvas_begin(canvas);
    draw_backdrop(canvas, NIGHT, color_fade(seat_color(render, SIDE_LEFT), current_theme.lights),
                  color_fade(seat_color(render, SIDE_RIGHT), current_theme.lights));
    canvas_set_clip(canvas, ui->view);
    canvas_set_view(canvas, VIEW_COURT);
    draw_floor(canvas, render, effects, reduced_motion);
    draw_walls(canvas, render, reduced_motion);
    canvas_set_view(canvas, VIEW_LAYOUT);
}

void draw_messages(Ui *ui, const RenderState *render, const Effects *effects) {
    /* A first notice that is news comes before the callout, and a standing hint after it. */
    const bool urgent = ui->posted_count > 0 && ui->posted[0].role != ROLE_TEXT;
    if (urgent) {
        floor_notice(ui, 0);
    }
    draw_callout(ui, render, effects);
    for (int i = urgent ? 1 : 0; i < ui->posted_count; i++) {
        floor_notice(ui, i);
    }
    draw_centre_line(ui);
}
