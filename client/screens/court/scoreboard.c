#include "client/screens/court/scoreboard.h"

#include "client/screens/court/court.h"
#include "client/screens/court/face.h"

#include <math.h>

enum { SCORE_SIZE = 112, SCORE_CELL = 76, FACE_SIZE = 92 };

/* Where one side's things go, in layout units. Text runs from its point, in the direction of
 * `align`; the face is centred. */
typedef struct Places {
    SDL_FPoint name, score, face, tell, series;
    Align align, tell_align;
    float zoom, name_width;
} Places;

/* Along the top of a wide court, outwards from the centre line. On an upright court, each side has
 * a band beside the centre line, with its score at the left and its face at the right. */
static Places places_for(const Ui *ui, Side side, int digits) {
    const Box court = canvas_court_box(ui->canvas);
    const SDL_FPoint centre = box_centre(court);
    const float zoom = court_zoom(ui->canvas);
    if (!canvas_is_upright(ui->canvas)) {
        const float out = side_sign(side);
        const float x = centre.x + out * 48 * zoom;
        const float y = court.y + 52 + 58 * zoom;
        const float past_score = x + out * zoom * (SCORE_CELL * (float)digits + 20);
        const Align align = side == SIDE_LEFT ? ALIGN_RIGHT : ALIGN_LEFT;
        return (Places){.name = {x, court.y + 14 + 24 * zoom},
                        .score = {x, y},
                        .face = {past_score + out * zoom * FACE_SIZE / 2, y},
                        .tell = {x, y + 14 + 52 * zoom},
                        .series = {x - out * 20 * zoom, y},
                        align,
                        align,
                        zoom,
                        320 * zoom};
    }
    const float out = side == canvas_bottom(ui->canvas) ? 1 : -1;
    const float left = court.x + 36 * zoom;
    const float right = court.x + court.w - 36 * zoom;
    const float y = centre.y + out * 76 * zoom;
    const float beyond = y + out * (16 + 56 * zoom);
    return (Places){.name = {left, beyond},
                    .score = {left, y},
                    .face = {right - zoom * FACE_SIZE / 2, y},
                    .tell = {right, beyond},
                    .series = {left + zoom * (SCORE_CELL * (float)digits + 14), y},
                    ALIGN_LEFT,
                    ALIGN_RIGHT,
                    zoom,
                    250 * zoom};
}

static float direction(Align align) {
    return align == ALIGN_LEFT ? 1 : -1;
}

int spell_points(int points, char digits[DIGITS_SIZE]) {
    const int count = SDL_snprintf(digits, DIGITS_SIZE, "%d", points);
    for (char *zero = digits; (zero = SDL_strchr(zero, '0')) != NULL;) {
        *zero = 'O';
    }
    return count;
}

/* In cells of one width, so that a digit stays put when its neighbour changes. */
static void draw_points(Ui *ui, const Places *places, const char *digits, Color color) {
    const float cell = SCORE_CELL * places->zoom;
    const size_t count = SDL_strlen(digits);
    const float left = places->score.x - (places->align == ALIGN_RIGHT ? (float)count * cell : 0);
    for (size_t i = 0; i < count; i++) {
        draw_text(&ui->pen, left + ((float)i + 0.5F) * cell, places->score.y,
                  (TextStyle){SCORE_SIZE * places->zoom, color, .align = ALIGN_CENTRE},
                  (char[]){digits[i], '\0'});
    }
}

static void draw_name(Ui *ui, const Places *places, const char *name, const char *label,
                      Color label_color, float strength) {
    const TextStyle style = {fmaxf(SIZE_NOTE, SIZE_BODY * places->zoom), color_fade(INK, strength),
                             places->align, .fit = places->name_width};
    const float width = draw_text(&ui->pen, places->name.x, places->name.y, style, name).x;
    char capitals[32];
    SDL_strlcpy(capitals, label, sizeof capitals);
    draw_text(&ui->pen, places->name.x + direction(places->align) * (width + 12), places->name.y,
              label_style(color_fade(label_color, strength), places->align), SDL_strupr(capitals));
}

static void draw_seat_name(Ui *ui, const Places *places, const RenderState *render, Side side,
                           float strength) {
    const SeatRenderState *seat = &render->seats[side];
    if (seat->name.text[0] != '\0') {
        const bool own = side == render->own && !render->own_both;
        draw_name(ui, places, seat->name.text,
                  seat->computer ? "Stand-in"
                  : own          ? "You"
                                 : "",
                  seat->computer ? GOLD : side_color(side), seat->computer ? 1 : strength);
    } else {
        const bool rival = level_rung(seat->level) > 0;
        const bool roomy = !canvas_is_upright(ui->canvas);
        draw_name(ui, places, rival || !roomy ? level_title(seat->level) : "Computer",
                  rival || !roomy ? "" : level_title(seat->level), side_color(side), strength);
    }
}

static Mood mood_of(const RenderState *render, const Effects *effects, Side side) {
    const Micros won_us = effects->scored_us[side];
    const Micros lost_us = effects->scored_us[side_other(side)];
    if (render->phase == PHASE_OVER) {
        return render->winner == side_other(side) ? MOOD_BEATEN : MOOD_PLEASED;
    }
    if (render->phase == PHASE_POINT && won_us != lost_us) {
        return won_us > lost_us ? MOOD_PLEASED : MOOD_UPSET;
    }
    const bool attacking = render->seats[side].stance == STANCE_ATTACKING;
    return attacking && render->phase == PHASE_RALLY ? MOOD_FIERCE : MOOD_CALM;
}

static void draw_computer(Ui *ui, const Places *places, const RenderState *render,
                          const Effects *effects, Side side, float strength, bool calm) {
    const SeatRenderState *seat = &render->seats[side];
    const Color color = seat_color(render, side);
    Face face = {seat->level, mood_of(render, effects, side),
                 .color = color_mix(NIGHT, color, fminf(1, strength + 0.1F))};
    if (render->ball_visible && !calm) {
        const SDL_FPoint ball =
            canvas_from_court(ui->canvas, (SDL_FPoint){render->ball_x, render->ball_y});
        const SDL_FPoint way = {ball.x - places->face.x, ball.y - places->face.y};
        const float distance = fmaxf(hypotf(way.x, way.y), 1);
        face.gaze = (SDL_FPoint){way.x / distance, way.y / distance};
    }
    draw_face(ui->canvas, face, places->face, FACE_SIZE * places->zoom);
    if (render->phase == PHASE_RALLY) {
        const bool attacking = face.mood == MOOD_FIERCE;
        draw_text(&ui->pen, places->tell.x, places->tell.y,
                  (TextStyle){SIZE_NOTE, color_fade(color, attacking ? 0.95F : 0.55F),
                              places->tell_align, .fit = 300 * places->zoom},
                  character_of(seat->level)->tells[seat->stance]);
    }
}

/* A square for each match that it takes to win the series, filled for each that has been won. */
static void draw_series(Ui *ui, const Places *places, const RenderState *render, Side side,
                        Color color) {
    const int needed = render->rules.best_of > 1 && render->room.own_id != 0
                           ? rules_wins_needed(render->rules)
                           : 0;
    const float size = fmaxf(10, 14 * places->zoom);
    for (int i = 0; i < needed; i++) {
        const float y = places->series.y + 1.4F * size * ((float)i - (float)(needed - 1) / 2);
        draw_shape(ui->canvas,
                   (Shape){places->series.x, y, size, size, 2,
                           .outline = i < render->room.series[side] ? 0 : 1.5F},
                   color);
    }
}

static void draw_side(Ui *ui, const RenderState *render, const Effects *effects, Side side,
                      float strength, bool calm) {
    const bool endless = rules_are_endless(render->rules);
    char digits[DIGITS_SIZE];
    const int count =
        spell_points(endless ? effects->endless_score : render->score.points[side], digits);
    const Places places = places_for(ui, side, count);
    const float scored = afterglow(effects->scored_us[side], render->time_us, 1);
    const Color color = seat_color(render, side);
    if (!calm) {
        const float size = 200 * places.zoom;
        draw_shape(ui->canvas,
                   (Shape){places.score.x + direction(places.align) * 44 * places.zoom,
                           places.score.y, size, size, size / 2, .blur = 0.35F * size},
                   color_fade(color, 0.5F * scored * scored));
    }
    draw_seat_name(ui, &places, render, side, strength);
    if (render->score.unscored) {
        draw_points(ui, &places, digits, color_fade(LINE, strength));
    } else {
        draw_points(ui, &places, digits,
                    color_mix(color_fade(color, 0.85F * strength), INK, scored * scored));
    }
    draw_series(ui, &places, render, side, color_fade(color, strength));
    if (render->seats[side].computer) {
        draw_computer(ui, &places, render, effects, side, strength, calm);
    }
}

/* In place of the wall's score: the lives that are left, as paddles, and the score to beat. */
static void draw_lives(Ui *ui, const RenderState *render, const Effects *effects, float strength) {
    const Places places = places_for(ui, SIDE_RIGHT, 1);
    const float zoom = places.zoom;
    const int left = ENDLESS_LIVES - render->score.points[SIDE_RIGHT];
    for (int life = 0; life < ENDLESS_LIVES; life++) {
        draw_shape(ui->canvas,
                   (Shape){places.score.x + (10 + 34 * (float)life) * zoom, places.score.y,
                           16 * zoom, 72 * zoom, 5 * zoom, .outline = life < left ? 0 : 2},
                   life < left ? color_fade(MINT, 0.85F * strength) : LINE);
    }
    const bool beaten = effects->endless_score > effects->endless_best;
    char best[32] = "";
    if (effects->endless_best > 0) {
        SDL_snprintf(best, sizeof best, beaten ? "New best" : "Best %d", effects->endless_best);
    }
    draw_name(ui, &places, "Lives", best, GOLD, strength);
}

void draw_scoreboard(Ui *ui, const RenderState *render, const Effects *effects,
                     bool reduced_motion) {
    const float strength = 0.48F + 0.52F * effects_lull(effects, render);
    draw_side(ui, render, effects, SIDE_LEFT, strength, reduced_motion);
    if (rules_are_endless(render->rules)) {
        draw_lives(ui, render, effects, strength);
    } else {
        draw_side(ui, render, effects, SIDE_RIGHT, strength, reduced_motion);
    }
}
