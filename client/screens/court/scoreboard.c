#include "client/screens/court/scoreboard.h"

#include "client/screens/court/court.h"
#include "client/screens/court/face.h"
#include "client/screens/court/pairing.h"
#include "client/screens/court/ring.h"
#include "client/screens/court/tell.h"

#include <math.h>

enum { SCORE_SIZE = 112, SCORE_CELL = 76, FACE_SIZE = 92 };

/* Where one side's things go, in layout units. Text runs from its point, in the direction of
 * `align`; the face is centred. */
typedef struct Places {
    SDL_FPoint name, score, face, state, tell, series;
    Align align, tell_align;
    float zoom, name_width, state_width, tell_width;
} Places;

/* Along the top of a wide court, outwards from the centre line. On an upright court, each side has
 * a band beside the centre line, with its score at the left and its face at the right. If
 * the line of its name is `shared`, the name leaves room there for what the computer is doing. */
static Places places_for(const Ui *ui, Side side, size_t digits, bool shared) {
    const Box court = canvas_court_box(ui->canvas);
    const SDL_FPoint centre = box_centre(court);
    const float zoom = court_zoom(ui->canvas);
    const float scale = floor_scale(ui);
    if (!canvas_is_upright(ui->canvas)) {
        const float out = side_sign(side);
        const float x = centre.x + out * 48 * zoom;
        const float y = court.y + 52 * scale + 58 * zoom;
        const float past_score = x + out * zoom * (SCORE_CELL * (float)digits + 20);
        const Align align = side == SIDE_LEFT ? ALIGN_RIGHT : ALIGN_LEFT;
        /* A finger's way to the menu is in the corner. */
        const float width = 520 * zoom - (ui_by_touch(ui) ? ROW_HEIGHT + GAP : 0.0F);
        /* In a low window the tell is level with the ring, which gives way to whatever touches it.
         */
        const float past_ring = centre.x + out * (GAUGE_RADIUS + 24) * zoom;
        return (Places){.name = {x, court.y + 14 * scale + 24 * zoom},
                        .score = {x, y},
                        .face = {past_score + out * zoom * FACE_SIZE / 2, y},
                        .state = {past_ring, y + 16 * scale + 54 * zoom},
                        .tell = {past_ring, y + 46 * scale + 54 * zoom},
                        .series = {x - out * 20 * zoom, y},
                        align,
                        align,
                        zoom,
                        width,
                        470 * zoom,
                        470 * zoom};
    }
    const float out = side == canvas_bottom(ui->canvas) ? 1 : -1;
    const float left = court.x + 36 * zoom;
    const float right = court.x + court.w - 36 * zoom;
    const float y = centre.y + out * 76 * zoom;
    const float beyond = y + out * (18 * scale + 56 * zoom);
    return (Places){.name = {left, beyond},
                    .score = {left, y},
                    .face = {right - zoom * FACE_SIZE / 2, y},
                    .state = {right, beyond},
                    .tell = {right, beyond + out * 32 * scale},
                    .series = {left + zoom * (SCORE_CELL * (float)digits + 14), y},
                    ALIGN_LEFT,
                    ALIGN_RIGHT,
                    zoom,
                    (shared ? 380.0F : 648.0F) * zoom,
                    250 * zoom,
                    648 * zoom};
}

static float direction(Align align) {
    return align == ALIGN_LEFT ? 1 : -1;
}

/* A line that runs that far from a point, in the direction of `align`. */
static Box line_from(SDL_FPoint point, Align align, float width) {
    return (Box){align == ALIGN_LEFT ? point.x : point.x - width, point.y, width, 0};
}

Text spell_points(int points) {
    Text digits = verbatim("%d", points);
    for (char *zero = digits.chars; (zero = SDL_strchr(zero, '0')) != NULL;) {
        *zero = 'O';
    }
    return digits;
}

/* In cells of one width, so that a digit stays put when its neighbour changes. */
static void draw_points(Ui *ui, const Places *places, const char *digits, Color color) {
    const float cell = SCORE_CELL * places->zoom;
    const size_t count = SDL_strlen(digits);
    const Box whole = line_from(places->score, places->align, (float)count * cell);
    if (!floor_is_clear(ui, box_inset(whole, 0, -0.45F * SCORE_SIZE * places->zoom))) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const TextStyle style = {SCORE_SIZE * places->zoom, color, .align = ALIGN_CENTRE};
        const Label digit = label_line(ui, style, verbatim("%.1s", digits + i), 2 * cell);
        ui_caption(ui, &digit, (Box){whole.x + (float)i * cell, whole.y, cell, 0});
    }
}

static TextStyle name_style(const Ui *ui, const Places *places, float strength) {
    return (TextStyle){fmaxf(SIZE_NOTE * floor_scale(ui), SIZE_BODY * places->zoom),
                       color_fade(INK, strength), .align = places->align};
}

/* A word in capitals that follows a name. It is left out if it would crowd the name. */
static Label tag_label(const Ui *ui, const Places *places, Text text, Color color) {
    TextStyle style = capitals_style(color, places->align);
    style.size *= floor_scale(ui);
    const Label label =
        label_line(ui, style, text_capitals(ui->language, text.chars), 0.55F * places->name_width);
    return label.cut ? (Label){0} : label;
}

static float room_for_name(const Ui *ui, const Places *places, const Label *tag) {
    return places->name_width - (tag->size.x > 0 ? tag->size.x + GAP * floor_scale(ui) : 0);
}

static void draw_name(Ui *ui, const Places *places, const Label *name, const Label *tag) {
    Box line = line_from(places->name, places->align, places->name_width);
    if (floor_label(ui, ROLE_TEXT, "name", name, line)) {
        line.x += direction(places->align) * (name->size.x + GAP * floor_scale(ui));
        floor_label(ui, ROLE_TEXT, "tag", tag, line);
    }
}

static bool seat_has_bot(const RenderState *render, Side side) {
    for (int i = 0; i < render->room.people_count; i++) {
        const RoomPerson *person = &render->room.people[i];
        if (person->place == side &&
            SDL_strcmp(person->name.text, render->seats[side].name.text) == 0) {
            return person->bot;
        }
    }
    return false;
}

static void draw_seat_name(Ui *ui, const Places *places, const RenderState *render, Side side,
                           float strength) {
    const SeatRenderState *seat = &render->seats[side];
    Label tag = {0};
    if (seat->name.text[0] != '\0' && seat->computer) {
        strength = 1;
        /* TRANSLATORS: beside the name of a player for whom the computer is playing. */
        tag = tag_label(ui, places, tr(ui->language, "Stand-in"), GOLD);
    } else if (side == render->own && !render->own_both) {
        /* TRANSLATORS: beside the player's own name. */
        tag =
            tag_label(ui, places, tr(ui->language, "You"), color_fade(side_color(side), strength));
    } else if (seat_has_bot(render, side)) {
        /* TRANSLATORS: beside the name of a player that is somebody's program. */
        tag =
            tag_label(ui, places, tr(ui->language, "Bot"), color_fade(side_color(side), strength));
    }
    const Label name = seat_label(ui, name_style(ui, places, strength), &seat->name, seat->level,
                                  room_for_name(ui, places, &tag));
    draw_name(ui, places, &name, &tag);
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
    if (render->seats[side].tell == TELL_RATTLED) {
        return MOOD_UPSET;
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
    const float size = FACE_SIZE * places->zoom;
    const Box box = {places->face.x - size / 2, places->face.y - size / 2, size, size};
    if (floor_is_clear(ui, box)) {
        ui_node(ui, ROLE_IMAGE, "face", box, "");
        draw_face(ui->canvas, face, places->face, size);
    }
    if (render->phase == PHASE_RALLY) {
        /* A rival's name is short, and leaves more of its line. */
        const float width = level_rung(seat->level) > 0 ? places->tell_width : places->state_width;
        draw_tell(ui, render, side, places->tell_align,
                  line_from(places->state, places->tell_align, width),
                  line_from(places->tell, places->tell_align, places->tell_width));
    }
}

/* A square for each match that it takes to win the series, filled for each that has been won. */
static void draw_series(Ui *ui, const Places *places, const RenderState *render, Side side,
                        Color color) {
    const int needed = render->rules.best_of > 1 && render->room.own_id != 0
                           ? rules_wins_needed(render->rules)
                           : 0;
    const float size = fmaxf(10 * floor_scale(ui), 14 * places->zoom);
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
    const Text digits = spell_points(endless ? effects->endless_score : render->score.points[side]);
    const Places places =
        places_for(ui, side, SDL_strlen(digits.chars), render->seats[side].computer);
    const float scored = afterglow(effects->scored_us[side], render->time_us, 1);
    const Color color = seat_color(render, side);
    if (!calm && !current_theme.plain) {
        const float size = 200 * places.zoom;
        draw_shape(ui->canvas,
                   (Shape){places.score.x + direction(places.align) * 44 * places.zoom,
                           places.score.y, size, size, size / 2, .blur = 0.35F * size},
                   color_fade(color, 0.3F * scored * scored));
    }
    ui_begin_node(ui, ROLE_GROUP, side == SIDE_LEFT ? "left" : "right", (Box){0}, "");
    draw_seat_name(ui, &places, render, side, strength);
    if (render->score.unscored) {
        draw_points(ui, &places, digits.chars, color_fade(LINE, strength));
    } else {
        draw_points(ui, &places, digits.chars,
                    color_mix(color_fade(color, 0.85F * strength), INK, scored * scored));
    }
    draw_series(ui, &places, render, side, color_fade(color, strength));
    if (render->seats[side].computer) {
        draw_computer(ui, &places, render, effects, side, strength, calm);
    }
    ui_end_node(ui);
}

/* In place of the wall's score: the lives that are left, as paddles, and the score to beat. */
static void draw_lives(Ui *ui, const RenderState *render, const Effects *effects, float strength) {
    const Places places = places_for(ui, SIDE_RIGHT, 1, false);
    const float zoom = places.zoom;
    const int left = ENDLESS_LIVES - render->score.points[SIDE_RIGHT];
    for (int life = 0; life < ENDLESS_LIVES; life++) {
        draw_shape(ui->canvas,
                   (Shape){places.score.x + (10 + 34 * (float)life) * zoom, places.score.y,
                           16 * zoom, 72 * zoom, 5 * zoom, .outline = life < left ? 0 : 2},
                   life < left ? color_fade(MINT, 0.85F * strength) : LINE);
    }
    const int best = effects->endless_best;
    Label tag = {0};
    if (best > 0) {
        tag = tag_label(ui, &places,
                        effects->endless_score > best ? tr(ui->language, "New best")
                                                      : tr(ui->language, "Best %d", best),
                        color_fade(GOLD, strength));
    }
    const Box box = {places.score.x, places.score.y - 36 * zoom, 34 * zoom * ENDLESS_LIVES,
                     72 * zoom};
    ui_node(ui, ROLE_IMAGE, "lives", box,
            tr_plural(ui->language, left, "%d life", "%d lives", left).chars);
    const Label name = label_line(ui, name_style(ui, &places, strength), tr(ui->language, "Lives"),
                                  room_for_name(ui, &places, &tag));
    draw_name(ui, &places, &name, &tag);
}

void draw_scoreboard(Ui *ui, const RenderState *render, const Effects *effects,
                     bool reduced_motion) {
    const float strength = 0.48F + 0.52F * effects_lull(effects, render);
    const Pairing pairing = pairing_of(render);
    ui_node(ui, ROLE_STATUS, "score", (Box){0}, pairing_text(ui->language, &pairing).chars);
    draw_side(ui, render, effects, SIDE_LEFT, strength, reduced_motion);
    if (pairing.endless) {
        draw_lives(ui, render, effects, strength);
    } else {
        draw_side(ui, render, effects, SIDE_RIGHT, strength, reduced_motion);
    }
    draw_ring(ui, render, effects, reduced_motion);
}
