/* The lower layer of a match: walls, floor, and what is written on the floor. */
#include "client/screens/court/court.h"

#include "shared/game/flight.h"

#include <math.h>

enum { GAUGE_RADIUS = 76, WALL_THICKNESS = 5, WALL_SEGMENTS = 16 };

static const SDL_FPoint CENTRE = {CENTRE_X, CENTRE_Y};
static const float HEARTBEAT_S = 0.9F;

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

/* The side that would win the match with the next point, if any. In Endless rally, the wall. */
static Side match_point_side(const RenderState *render) {
    return score_is_match_point(render->score, SIDE_LEFT)    ? SIDE_LEFT
           : score_is_match_point(render->score, SIDE_RIGHT) ? SIDE_RIGHT
                                                             : SIDE_NONE;
}

/* Gold if the match is there to be won, and red if the player must save it. */
static Color stakes_color(const RenderState *render) {
    const bool must_save = !render->own_both && render->own != SIDE_NONE &&
                           !score_is_match_point(render->score, render->own);
    return must_save ? ALARM : GOLD;
}

/* From 0 to 1: two quick beats and a rest. */
static float heartbeat(const RenderState *render, bool calm) {
    const float at = (float)(render->time_us % (Micros)(HEARTBEAT_S * SECOND)) / SECOND;
    return calm ? 0.5F : at < 0.22F ? 1 - 3 * at : fmaxf(0, 0.9F - 2 * (at - 0.22F));
}

/* Each wall is lit from both ends in the players' colours, or all along at match point. */
static void draw_walls(Canvas *canvas, const RenderState *render, bool calm) {
    const bool tense = match_point_side(render) != SIDE_NONE;
    const float beat = tense ? heartbeat(render, calm) : 0;
    const float length = (float)CANVAS_WIDTH / WALL_SEGMENTS;
    for (int i = 0; i < WALL_SEGMENTS; i++) {
        const Color color =
            tense ? stakes_color(render)
                  : color_mix(seat_color(render, SIDE_LEFT), seat_color(render, SIDE_RIGHT),
                              (float)i / (WALL_SEGMENTS - 1));
        for (int wall = 0; wall < 2; wall++) {
            const float x = length * (float)i;
            const float y = wall == 0 ? 0 : CANVAS_HEIGHT - WALL_THICKNESS;
            canvas_fill(canvas, (Box){x, y, length, WALL_THICKNESS},
                        color_mix(NIGHT, color, 0.82F));
        }
    }
    const Color glow = tense ? stakes_color(render) : MUTED;
    for (int wall = 0; wall < 2; wall++) {
        draw_shape(canvas,
                   (Shape){CENTRE_X, wall == 0 ? 0 : CANVAS_HEIGHT, CANVAS_WIDTH, tense ? 70 : 30,
                           .blur = tense ? 35 : 15},
                   color_fade(glow, tense ? 0.16F + 0.24F * beat : 0.2F));
    }
}

static void draw_lines(Canvas *canvas) {
    enum { DASH = 18, PERIOD = 30 };
    for (int from = GAUGE_RADIUS + 18; from < CENTRE_Y - DASH; from += PERIOD) {
        draw_panel(canvas, (Box){CENTRE_X - 2, (float)(CENTRE_Y + from), 4, DASH}, 2, 0, RAISED);
        draw_panel(canvas, (Box){CENTRE_X - 2, (float)(CENTRE_Y - from - DASH), 4, DASH}, 2, 0,
                   RAISED);
    }
}

/* Darkens whatever part of the window the court does not fill. */
static void shade_surround(Ui *ui) {
    const Box court = canvas_court_box(ui->canvas);
    const Color shade = {0, 0, 0, 120};
    if (court.x >= 1) {
        canvas_fill(ui->canvas, (Box){0, 0, court.x, ui->bounds.h}, shade);
        canvas_fill(ui->canvas, (Box){court.x + court.w, 0, court.x + 1, ui->bounds.h}, shade);
    } else if (court.y >= 1) {
        canvas_fill(ui->canvas, (Box){0, 0, ui->bounds.w, court.y}, shade);
        canvas_fill(ui->canvas, (Box){0, court.y + court.h, ui->bounds.w, court.y + 1}, shade);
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
    if (render->phase == PHASE_RALLY && render->rally > 0 && !rules_are_endless(render->rules)) {
        const Color color = effects->best_rally ? GOLD : MUTED;
        const bool labelled = zoom > 0.8F;
        draw_textf(&ui->pen, centre.x, centre.y - (labelled ? 10 * zoom : 0),
                   (TextStyle){56 * zoom, color_fade(color, 0.6F + 0.4F * step), ALIGN_CENTRE,
                               .tabular = true},
                   "%d", render->rally);
        if (labelled) {
            draw_text(&ui->pen, centre.x, centre.y + 32 * zoom,
                      label_style(color_fade(color, 0.55F), ALIGN_CENTRE),
                      effects->best_rally ? "BEST" : "RALLY");
        }
    }
}

static void draw_words(Ui *ui, SDL_FPoint at, float zoom, Color color, const char *heading,
                       const char *line) {
    const float width = canvas_court_box(ui->canvas).w - 24;
    const float size = fmaxf(34, 54 * zoom);
    draw_text(&ui->pen, at.x, at.y,
              (TextStyle){size, color, ALIGN_CENTRE, .fit = width, .spacing = size / 9}, heading);
    draw_text(&ui->pen, at.x, at.y + 0.5F * size + 20,
              (TextStyle){fmaxf(SIZE_NOTE, SIZE_BODY * zoom), color_fade(INK, (float)color.a / 255),
                          ALIGN_CENTRE, .fit = width},
              line);
}

/* One at a time: the screen's callout, then a rival's introduction, then match point. */
static void draw_callout(Ui *ui, SDL_FPoint at, float zoom, const RenderState *render,
                         const Effects *effects) {
    const Callout *callout = &effects->callout;
    const float left = afterglow(callout->since_us, render->time_us, callout->seconds);
    const float lull = effects_lull(effects, render);
    const Level level = render->seats[SIDE_RIGHT].level;
    const bool starting = render->phase == PHASE_COUNTDOWN &&
                          render->score.points[SIDE_LEFT] + render->score.points[SIDE_RIGHT] == 0;
    const bool endless = rules_are_endless(render->rules);
    if (left > 0) {
        const float opacity = fminf(3 * left * callout->seconds, 1) * (0.7F + 0.3F * lull);
        draw_words(ui, at, 0.7F * zoom, color_fade(callout->color, opacity), callout->heading,
                   callout->line);
    } else if (starting && endless) {
        draw_words(ui, at, zoom, GOLD, "ENDLESS RALLY", "Three lives. It only gets faster.");
    } else if (starting && level_rung(level) > 0) {
        char name[NAME_SIZE];
        SDL_strlcpy(name, level_title(level), sizeof name);
        draw_words(ui, at, zoom, character_of(level)->color, SDL_strupr(name),
                   character_of(level)->introduction);
    } else if (match_point_side(render) != SIDE_NONE) {
        draw_words(ui, at, zoom, color_fade(stakes_color(render), 0.22F + 0.78F * lull),
                   endless ? "LAST LIFE" : "MATCH POINT", "");
    }
}

float court_zoom(const Canvas *canvas) {
    const Box court = canvas_court_box(canvas);
    return fminf(court.w, court.h) / CANVAS_HEIGHT;
}

void draw_court(Ui *ui, const RenderState *render, const Effects *effects, bool reduced_motion) {
    Canvas *canvas = ui->canvas;
    canvas_set_bottom(canvas, render->own);
    canvas_set_view(canvas, VIEW_COURT);
    draw_lines(canvas);
    draw_walls(canvas, render, reduced_motion);
    canvas_set_view(canvas, VIEW_LAYOUT);
    shade_surround(ui);

    const SDL_FPoint centre = canvas_from_court(canvas, CENTRE);
    const float zoom = court_zoom(canvas);
    if (render->phase == PHASE_COUNTDOWN) {
        draw_countdown(ui, centre, zoom, render->countdown_s);
    } else {
        draw_rally(ui, centre, zoom, render, effects, reduced_motion);
    }
    if (render->phase != PHASE_OVER) {
        const float below = (canvas_is_upright(canvas) ? 310.0F : 146.0F) * zoom;
        draw_callout(ui, (SDL_FPoint){centre.x, centre.y + below}, zoom, render, effects);
    }
}
