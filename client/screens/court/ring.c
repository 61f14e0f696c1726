#include "client/screens/court/ring.h"

#include "client/screens/court/court.h"
#include "client/storage/records.h"
#include "shared/game/flight.h"

#include <math.h>

static void draw_marks(Canvas *canvas, SDL_FPoint centre, int marks, int lit, Color color) {
    const float zoom = court_zoom(canvas);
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

static void draw_countdown(Ui *ui, Box box, float left_s) {
    const float second = fmaxf(1, ceilf(left_s));
    const float share = 1 - (second - left_s);
    const TextStyle style = {96 * court_zoom(ui->canvas),
                             color_fade(INK, left_s / COUNTDOWN_HANDOVER_S - 1),
                             .align = ALIGN_CENTRE};
    const Label digit = label_line(ui, style, verbatim("%d", (int)second), box.w);
    draw_marks(ui->canvas, box_centre(box), PACE_LIMIT, (int)ceilf(share * PACE_LIMIT), INK);
    ui_label(ui, ROLE_TEXT, "countdown", &digit, box);
}

static Text count_title(const Language *language, bool endless, bool best) {
    if (endless) {
        return tr(language, "km/h");
    }
    /* TRANSLATORS: at most 8 letters, under the number of returns in the rally, when it is the
     * player's longest ever and when it is not. */
    return best ? tr_in(language, "ring", "Best") : tr_in(language, "ring", "Rally");
}

/* On the centre line, but against a wall: every serve and most returns cross the ring. */
static Box count_place(const Canvas *canvas) {
    const Box court = canvas_court_box(canvas);
    const float zoom = court_zoom(canvas);
    const float width = 84 * zoom;
    if (canvas_is_upright(canvas)) {
        return (Box){court.x + court.w - 40 * zoom - width, box_centre(court).y, width, 0};
    }
    return (Box){box_centre(court).x - width / 2, court.y + 36 * zoom, width, 0};
}

/* Endless rally counts its returns on the scoreboard, so this shows its speed. */
static void draw_count(Ui *ui, const RenderState *render, bool best) {
    const float zoom = court_zoom(ui->canvas);
    const bool endless = rules_are_endless(render->rules);
    const Color color = best ? GOLD : MUTED;
    Box box = count_place(ui->canvas);
    const Text count =
        verbatim("%d", endless ? speed_in_kmh((int)render->ball_speed) : render->rally);
    const Label number =
        label_line(ui, (TextStyle){40 * zoom, color, ALIGN_CENTRE, .tabular = true}, count, box.w);
    if (floor_label(ui, ROLE_TEXT, "count", &number, box) && zoom > 0.8F) {
        const Text title =
            text_capitals(ui->language, count_title(ui->language, endless, best).chars);
        const Label unit = label_line(ui, capitals_style(color, ALIGN_CENTRE), title, box.w);
        box.y += 30 * zoom;
        if (!unit.cut) {
            floor_label(ui, ROLE_TEXT, "unit", &unit, box);
        }
    }
}

static void draw_rally(Ui *ui, Box box, const RenderState *render, const Effects *effects,
                       bool calm) {
    const SDL_FPoint centre = box_centre(box);
    const float step = afterglow(effects->sped_up_us, render->time_us, 0.45F);
    draw_marks(ui->canvas, centre, pace_limit(render->rules.speed), render->pace,
               color_fade(GOLD, 0.75F + step));
    if (step > 0 && !calm && !current_theme.plain) {
        const float size =
            court_zoom(ui->canvas) * (2 * GAUGE_RADIUS + 12 + 2 * roundf(28 * (1 - step * step)));
        draw_shape(ui->canvas, (Shape){centre.x, centre.y, size, size, size / 2, .outline = 2},
                   color_fade(GOLD, 0.5F * step));
    }
    if (render->phase == PHASE_RALLY && render->rally > 0) {
        draw_count(ui, render, effects->best_rally);
    }
}

void draw_ring(Ui *ui, const RenderState *render, const Effects *effects, bool reduced_motion) {
    const SDL_FPoint centre = box_centre(canvas_court_box(ui->canvas));
    const float radius = (GAUGE_RADIUS + 3) * court_zoom(ui->canvas);
    const Box box = {centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
    if (!floor_is_clear(ui, box)) {
        return;
    }
    ui_begin_node(ui, ROLE_GROUP, "ring", box, "");
    if (render->phase == PHASE_COUNTDOWN) {
        draw_countdown(ui, box, render->countdown_s);
    } else {
        draw_rally(ui, box, render, effects, reduced_motion);
    }
    ui_end_node(ui);
}
