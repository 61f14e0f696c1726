#include "client/screens/court/callout.h"

#include "client/screens/court/floor.h"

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

static Callout headline(Color color, Text heading, Text line) {
    return (Callout){heading, line, color, .large = true};
}

/* With its opacity in its colour. The heading is empty if there is none. */
static Callout callout_now(const Language *language, const RenderState *render,
                           const Effects *effects) {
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
        return headline(GOLD, tr(language, "Endless rally"),
                        tr(language, "Three lives. It only gets faster."));
    }
    if (starting && level_rung(level) > 0) {
        const Character *rival = character_of(level);
        return headline(rival->color, tr_msgid(language, rival->title),
                        tr_msgid(language, rival->introduction));
    }
    if (left_s > 0 && !(at_match_point(render) && render->phase == PHASE_POINT)) {
        given.color = color_fade(given.color, fminf(3 * left_s, 1) * (0.7F + 0.3F * lull));
        return given;
    }
    if (at_match_point(render)) {
        return headline(color_fade(stakes_color(render), 0.22F + 0.78F * lull),
                        endless ? tr(language, "Last life") : tr(language, "Match point"), NO_TEXT);
    }
    if (effects->gives_hint) {
        return (Callout){tr(language, "Try this"), tr_msgid(language, character_of(level)->hint),
                         .color = color_fade(GOLD, 0.4F + 0.6F * lull)};
    }
    return (Callout){0};
}

/* Below the ring if it can be, and otherwise above. */
static bool find_place(const Ui *ui, Box *box) {
    const float zoom = court_zoom(ui->canvas);
    const float drop = (canvas_is_upright(ui->canvas) ? 280.0F : 116.0F) * zoom;
    box->y = box_centre(canvas_court_box(ui->canvas)).y + drop;
    return floor_slide(ui, box, -1);
}

/* False if it has no room at that share of its size. */
static bool place_callout(Ui *ui, const Callout *callout, float share) {
    const Box area = box_inset(floor_area(ui), GAP, 0);
    const float zoom = share * court_zoom(ui->canvas);
    const float scale = share * floor_scale(ui);
    const float size = callout->large ? fmaxf(38 * scale, 58 * zoom) : fmaxf(28 * scale, 38 * zoom);
    const Label heading =
        label_within(ui, (TextStyle){size, callout->color, ALIGN_CENTRE, .spacing = size / 9},
                     text_capitals(ui->language, callout->heading.chars), area.w, 1.3F * size);
    const TextStyle style = {fmaxf(SIZE_NOTE * scale, SIZE_BODY * zoom),
                             color_fade(INK, (float)callout->color.a / 255), .align = ALIGN_CENTRE};
    const Label line = label_wrapped(ui, style, callout->line, area.w);
    const float width = fmaxf(heading.size.x, line.size.x);
    Box box = {box_centre(area).x - width / 2, 0, width, heading.size.y + line.size.y};
    if (!find_place(ui, &box)) {
        return false;
    }
    Node *node = ui_begin_node(ui, ROLE_STATUS, "callout", box, callout->heading.chars);
    node->value = nodes_keep(ui->nodes, callout->line.chars);
    ui_caption(ui, &heading, box_cut_top(&box, heading.size.y));
    ui_caption(ui, &line, box);
    ui_end_node(ui);
    return true;
}

void draw_callout(Ui *ui, const RenderState *render, const Effects *effects) {
    static const float SHARES[] = {1, 0.8F, 0.6F};
    const Callout callout = callout_now(ui->language, render, effects);
    bool done = text_is_empty(&callout.heading);
    for (size_t i = 0; i < SDL_arraysize(SHARES) && !done; i++) {
        done = place_callout(ui, &callout, SHARES[i]);
    }
}
