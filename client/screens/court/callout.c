#include "client/screens/court/callout.h"

#include <math.h>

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

void draw_callout(Ui *ui, const Callout *callout, float zoom) {
    const Box court = canvas_court_box(ui->canvas);
    const SDL_FPoint centre = box_centre(court);
    const float y = centre.y + (canvas_is_upright(ui->canvas) ? 310.0F : 146.0F) * zoom;
    const float width = court.w - 48;
    const float size = callout->large ? fmaxf(40, 58 * zoom) : fmaxf(28, 38 * zoom);
    const Color ink = color_fade(INK, (float)callout->color.a / 255);
    draw_text(&ui->pen, centre.x, y,
              (TextStyle){size, callout->color, ALIGN_CENTRE, .fit = width, .spacing = size / 9},
              callout->heading);
    draw_text(&ui->pen, centre.x, y + 0.5F * size + 20,
              (TextStyle){fmaxf(SIZE_NOTE, SIZE_BODY * zoom), ink, ALIGN_CENTRE, .fit = width},
              callout->line);
}
