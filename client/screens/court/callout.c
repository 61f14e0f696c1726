#include "client/screens/court/callout.h"

#include <math.h>

enum { LINE_DROP = 20 }; /* from the foot of the heading to the middle of the line under it */

bool at_match_point(const RenderState *render) {
    return !render->score.unscored && (score_is_match_point(render->score, SIDE_LEFT) ||
                                       score_is_match_point(render->score, SIDE_RIGHT));
}

Color stakes_color(const RenderState *render) {
    const bool must_save = !render->own_both && render->own != SIDE_NONE &&
                           !score_is_match_point(render->score, render->own);
    return must_save ? ALARM : GOLD;
}

static Callout headline(Color color, const char *heading, const char *line) {
    Callout callout = {.color = color, .large = true};
    SDL_strlcpy(callout.heading, heading, sizeof callout.heading);
    SDL_strlcpy(callout.line, line, sizeof callout.line);
    SDL_strupr(callout.heading);
    return callout;
}

Callout callout_now(const RenderState *render, const Effects *effects) {
    Callout given = effects->callout;
    const float left_s = given.seconds * afterglow(given.since_us, render->time_us, given.seconds);
    const float lull = effects_lull(effects, render);
    const Level level = render->seats[SIDE_RIGHT].level;
    const bool starting = render->phase == PHASE_COUNTDOWN &&
                          render->score.points[SIDE_LEFT] + render->score.points[SIDE_RIGHT] == 0;
    const bool endless = rules_are_endless(render->rules);
    if (render->phase == PHASE_OVER || render->phase == PHASE_PAUSED) {
        return (Callout){0};
    }
    if (starting && endless) {
        return headline(GOLD, "Endless rally", "Three lives. It only gets faster.");
    }
    if (starting && level_rung(level) > 0) {
        const Character *rival = character_of(level);
        return headline(rival->color, rival->title, rival->introduction);
    }
    if (left_s > 0 && !(at_match_point(render) && render->phase == PHASE_POINT)) {
        given.color = color_fade(given.color, fminf(3 * left_s, 1) * (0.7F + 0.3F * lull));
        return given;
    }
    if (at_match_point(render)) {
        return headline(color_fade(stakes_color(render), 0.22F + 0.78F * lull),
                        endless ? "Last life" : "Match point", "");
    }
    return (Callout){0};
}

static float heading_size(const Callout *callout, float zoom) {
    return callout->large ? fmaxf(40, 58 * zoom) : fmaxf(28, 38 * zoom);
}

Box callout_place(const Ui *ui, const Callout *callout, float zoom, float notices_top) {
    const Box court = canvas_court_box(ui->canvas);
    const bool upright = canvas_is_upright(ui->canvas);
    const bool has_line = callout->line[0] != '\0';
    const float centre = box_centre(court).y;
    const float size = heading_size(callout, zoom);
    /* From the centre to the edge of the ring, or of the names on an upright court. */
    const float taken = upright ? 132 * zoom + 30 : GAUGE_RADIUS * zoom + 2;
    Box place = {court.x + 24, centre + (upright ? 310.0F : 146.0F) * zoom - size / 2, court.w - 48,
                 has_line ? size + LINE_DROP + 12 : size};
    place.y = fminf(place.y, notices_top - place.h);
    if (place.y < centre + taken) {
        /* Above the ring there is room for a heading alone. */
        place.y = has_line ? centre + taken : centre - taken - place.h;
    }
    return place;
}

void draw_callout(Ui *ui, const Callout *callout, float zoom, Box place) {
    const float size = heading_size(callout, zoom);
    const float x = box_centre(place).x;
    const Color ink = color_fade(INK, (float)callout->color.a / 255);
    draw_text(&ui->pen, x, place.y + size / 2,
              (TextStyle){size, callout->color, ALIGN_CENTRE, .fit = place.w, .spacing = size / 9},
              callout->heading);
    draw_text(&ui->pen, x, place.y + size + LINE_DROP,
              (TextStyle){fmaxf(SIZE_NOTE, SIZE_BODY * zoom), ink, ALIGN_CENTRE, .fit = place.w},
              callout->line);
}
