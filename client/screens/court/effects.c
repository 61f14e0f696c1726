#include "client/screens/court/effects.h"

#include "client/screens/court/floor.h"
#include "shared/game/flight.h"

#include <math.h>
#include <string.h>

static const float TRAIL_SECONDS = 0.19F;
static const Micros TRAIL_STEP_US = 3 * MILLISECOND;
/* Further than the ball flies in a frame: it was put back for a serve. */
static const float JUMP_UNITS = 300;
/* Nothing may flash more than three times a second, and the fastest rally has four hits. */
static const Micros FLASH_GAP_US = 340 * MILLISECOND;
static const float PI = (float)M_PI;

static void add_burst(Effects *effects, Burst burst) {
    memmove(effects->bursts + 1, effects->bursts, sizeof effects->bursts - sizeof burst);
    effects->bursts[0] = burst;
}

static void follow_ball(Effects *effects, const RenderState *render) {
    TrailPoint *trail = effects->trail;
    if (!render->ball_visible || fabsf(render->ball_x - trail->at.x) > JUMP_UNITS) {
        effects->trail_count = 0;
    }
    if (effects->trail_count < 2 || trail[0].time_us - trail[1].time_us >= TRAIL_STEP_US) {
        memmove(trail + 1, trail, sizeof effects->trail - sizeof *trail);
        effects->trail_count = SDL_min(effects->trail_count + 1, TRAIL_POINTS);
    }
    trail[0] = (TrailPoint){{render->ball_x, render->ball_y}, render->time_us};
}

static float ball_force(const RenderState *render) {
    return fminf((float)render->pace / PACE_LIMIT, 1);
}

static void add_bursts(Effects *effects, const RenderState *render, Side side) {
    const float inwards = side == SIDE_LEFT ? 0 : PI;
    const float end_x = side == SIDE_LEFT ? 0 : CANVAS_WIDTH;
    const float force = ball_force(render);
    const Micros now = render->time_us;
    if (render->cues & CUE_HIT) {
        const SDL_FPoint face = {end_x - side_sign(side) * PADDLE_INSET / UNIT, render->ball_y};
        add_burst(effects, (Burst){CUE_HIT, now, face, inwards, force, seat_color(render, side)});
    }
    if (render->cues & CUE_WALL) {
        const bool top = render->ball_y < CENTRE_Y;
        const SDL_FPoint wall = {render->ball_x, top ? 0 : CANVAS_HEIGHT};
        add_burst(effects, (Burst){CUE_WALL, now, wall, top ? PI / 2 : -PI / 2, force,
                                   effects_ball_color(effects, render)});
    }
    if (render->cues & CUE_MISS) {
        const SDL_FPoint goal = {end_x, render->ball_y};
        add_burst(effects, (Burst){CUE_MISS, now, goal, inwards, force,
                                   seat_color(render, side_other(side))});
    }
}

void effects_update(Effects *effects, const RenderState *render) {
    const Micros now = render->time_us;
    const Side side = render->contact_side == SIDE_LEFT ? SIDE_LEFT : SIDE_RIGHT;
    if (now != effects->trail[0].time_us) {
        follow_ball(effects, render);
    }
    if (render->cues & CUE_SERVE) {
        effects->striker = SIDE_NONE;
        effects->served_us = now;
    }
    if (render->cues & CUE_HIT) {
        effects->striker = side;
        effects->hit_us[side] = now;
        if (render->pace > effects->pace && now - effects->sped_up_us >= FLASH_GAP_US) {
            effects->sped_up_us = now;
        }
    }
    if (render->cues & CUE_MISS) {
        effects->scored_us[side_other(side)] = now;
    }
    add_bursts(effects, render, side);
    effects->pace = render->pace;
}

float effects_lull(const Effects *effects, const RenderState *render) {
    return render->phase == PHASE_RALLY ? afterglow(effects->served_us, render->time_us, 0.4F) : 1;
}

Color effects_ball_color(const Effects *effects, const RenderState *render) {
    const float heat = ball_force(render);
    const bool served = effects->striker == SIDE_NONE || render->phase == PHASE_COUNTDOWN;
    return color_mix(served ? MUTED : seat_color(render, effects->striker), GOLD, heat * heat);
}

float ball_opacity(float x) {
    const float inset = (float)court_contact_x(SIDE_LEFT) / UNIT;
    return SDL_clamp(fminf(x, CANVAS_WIDTH - x) / inset, 0.0F, 1.0F);
}

float draw_trail_point(Canvas *canvas, SDL_FPoint at, float radius, float share, Color color) {
    /* A few sizes, on half pixels, keep the number of sprites small. */
    const float size = radius * (1.3F - 0.85F * roundf(share * 12) / 12);
    const float opacity = 0.42F * (1 - share) * (1 - share);
    const float grid = 2 * canvas_scale(canvas);
    draw_shape(canvas,
               (Shape){roundf(at.x * grid) / grid, roundf(at.y * grid) / grid, 2 * size, 2 * size,
                       size, .blur = radius / 3},
               color_fade(color, opacity > 0.015F ? opacity : 0));
    return radius * (0.36F - 0.12F * share);
}

static void draw_trail(const Effects *effects, Canvas *canvas, const RenderState *render) {
    const Color color =
        color_fade(effects_ball_color(effects, render), ball_opacity(render->ball_x));
    float along = 0;
    for (const TrailPoint *newer = effects->trail;
         newer + 1 < effects->trail + effects->trail_count; newer++) {
        const TrailPoint *older = newer + 1;
        const float length = hypotf(older->at.x - newer->at.x, older->at.y - newer->at.y);
        while (along < length) {
            const float part = along / length;
            const float age_s = seconds_between(newer->time_us, render->time_us) +
                                part * seconds_between(older->time_us, newer->time_us);
            if (age_s >= TRAIL_SECONDS) {
                return;
            }
            const SDL_FPoint at = {newer->at.x + part * (older->at.x - newer->at.x),
                                   newer->at.y + part * (older->at.y - newer->at.y)};
            along += draw_trail_point(canvas, at, (float)BALL_RADIUS / UNIT, age_s / TRAIL_SECONDS,
                                      color);
        }
        along -= length;
    }
}

/* Sparks are far smaller than the ball, and never white, so that none is taken for it. */
static void draw_sparks(Canvas *canvas, const Burst *burst, int count, float reach, float glow) {
    Random random = {(uint64_t)burst->time_us};
    for (int i = 0; i < count; i++) {
        const float angle = burst->heading + (float)random_between(&random, -125, 125) / 100;
        const float distance =
            reach * (float)random_between(&random, 25, 100) / 100 * (1 - glow * glow * glow);
        draw_disc(canvas,
                  (SDL_FPoint){burst->at.x + distance * cosf(angle),
                               burst->at.y + distance * sinf(angle)},
                  i % 2 ? 1.5F : 2.25F, color_fade(burst->color, 1.4F * glow));
    }
}

/* A ring that spreads from a contact. It has few sizes, so that its sprites are reused. */
static void draw_shock_wave(Canvas *canvas, const Burst *burst, float reach, float glow) {
    const float size = 12 * roundf((24 + 2 * reach * (1 - glow * glow)) / 12);
    draw_shape(
        canvas,
        (Shape){roundf(burst->at.x), roundf(burst->at.y), size, size, size / 2, .outline = 3},
        color_fade(burst->color, 0.8F * glow));
}

/* A pool of light would wash out any words that it fell on, so there it is left out. */
static void draw_light(Ui *ui, Shape shape, Color color) {
    const SDL_FPoint reach = {(shape.width + shape.blur) / 2, (shape.height + shape.blur) / 2};
    const SDL_FPoint one =
        canvas_from_court(ui->canvas, (SDL_FPoint){shape.x - reach.x, shape.y - reach.y});
    const SDL_FPoint other =
        canvas_from_court(ui->canvas, (SDL_FPoint){shape.x + reach.x, shape.y + reach.y});
    if (!floor_is_taken(ui, (Box){fminf(one.x, other.x), fminf(one.y, other.y),
                                  fabsf(one.x - other.x), fabsf(one.y - other.y)})) {
        draw_shape(ui->canvas, shape, color);
    }
}

static void draw_burst(Ui *ui, const Burst *burst, Micros now) {
    Canvas *canvas = ui->canvas;
    const float glow = afterglow(burst->time_us, now, burst->cause == CUE_MISS ? 0.8F : 0.38F);
    const SDL_FPoint at = burst->at;
    const float force = burst->force;
    if (glow <= 0) {
        return;
    }
    if (burst->cause == CUE_MISS) {
        canvas_fill(canvas, (Box){at.x > 0 ? at.x - 8 : 0, 0, 8, CANVAS_HEIGHT},
                    color_fade(burst->color, glow));
        draw_light(ui, (Shape){at.x, at.y, 170, 380, .radius = 85, .blur = 90},
                   color_fade(burst->color, glow * glow));
        draw_sparks(canvas, burst, 44, 320, glow);
    } else if (burst->cause == CUE_WALL) {
        draw_light(ui, (Shape){at.x, at.y, 220, 34, .radius = 17, .blur = 22},
                   color_fade(burst->color, glow));
        canvas_fill(canvas, (Box){at.x - 90 * glow, at.y > 0 ? at.y - 6 : 0, 180 * glow, 6},
                    color_mix(burst->color, INK, 0.5F));
        draw_sparks(canvas, burst, 6, 50, glow);
    } else {
        draw_light(ui, (Shape){at.x, at.y, 130, 130, .radius = 65, .blur = 55},
                   color_fade(burst->color, (0.55F + 0.45F * force) * glow * glow));
        draw_shock_wave(canvas, burst, 34 + 60 * force, glow);
        draw_sparks(canvas, burst, 12 + (int)(18 * force), 95 + 130 * force, glow);
    }
}

void effects_draw(const Effects *effects, Ui *ui, const RenderState *render) {
    for (int i = 0; i < BURST_LIMIT; i++) {
        draw_burst(ui, &effects->bursts[i], render->time_us);
    }
    if (render->ball_visible) {
        draw_trail(effects, ui->canvas, render);
    }
}
