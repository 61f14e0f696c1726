#include "client/screens/court/summary.h"

#include "client/screens/court/pairing.h"
#include "client/screens/court/scoreboard.h"

#include <math.h>

static bool is_low(const Ui *ui) {
    return ui->bounds.h < 600;
}

float summary_width(const Ui *ui) {
    return is_low(ui) ? 820 : 640;
}

Summary summary_of(const Language *language, const RenderState *render, const Scorecard *card,
                   Ending ending) {
    const bool one_player = render->own != SIDE_NONE && !render->own_both;
    const float fastest = one_player ? card->fastest_return[render->own] : render->top_speed;
    const int rally =
        rules_are_endless(render->rules) ? card->best.rally / 2 : render->longest_rally;
    return (Summary){render,
                     card,
                     ending,
                     {rally_figure(language, rally), speed_figure(language, (int)fastest)}};
}

static Notice verdict(const Language *language, const Summary *summary) {
    const RenderState *render = summary->render;
    const bool triumph = summary->ending == ENDING_TRIUMPH;
    if (rules_are_endless(render->rules)) {
        return triumph ? (Notice){GOLD, tr(language, "A new best!")}
                       : (Notice){INK, tr(language, "Out of lives")};
    }
    if (render->winner == SIDE_NONE) {
        return (Notice){INK, tr(language, "Match ended")};
    }
    const Level beaten = render->seats[side_other(render->winner)].level;
    if (triumph && beaten == LEVEL_LAST_RIVAL) {
        return (Notice){GOLD, tr(language, "Champion!")};
    }
    if (triumph) {
        /* TRANSLATORS: a rival's name. */
        return (Notice){GOLD, tr(language, "You beat %s!", level_title(language, beaten).chars)};
    }
    const Color color = seat_color(render, render->winner);
    if (render->winner == render->own && !render->own_both) {
        return (Notice){color, tr(language, "You win!")};
    }
    const SeatRenderState *seat = &render->seats[render->winner];
    if (seat->name.text[0] == '\0' && level_rung(seat->level) == 0) {
        return (Notice){color, tr(language, "The computer wins")};
    }
    const Text name = seat_title(language, &seat->name, seat->level);
    return (Notice){color, summary->ending == ENDING_WIN ? tr(language, "%s wins!", name.chars)
                                                         : tr(language, "%s wins", name.chars)};
}

static void draw_returns(Ui *ui, Box box, float size, int returns) {
    const Text text = tr_plural(ui->language, returns, "%d return", "%d returns", returns);
    ui_begin_node(ui, ROLE_TEXT, "score", box, text.chars);
    ui_caption_line(ui, (TextStyle){size, MINT, .align = ALIGN_CENTRE}, spell_points(returns),
                    box_cut_top(&box, 0.92F * size));
    /* TRANSLATORS: under the number of times that the player hit the ball. */
    ui_caption_line(ui, (TextStyle){SIZE_NOTE, MUTED, .align = ALIGN_CENTRE},
                    tr(ui->language, "Returns"), box);
    ui_end_node(ui);
}

static void draw_final_side(Ui *ui, Box half, float size, const RenderState *render, Side side) {
    const SeatRenderState *seat = &render->seats[side];
    const Align align = side == SIDE_LEFT ? ALIGN_RIGHT : ALIGN_LEFT;
    const bool lost = render->winner == side_other(side);
    const Color color = seat_color(render, side);
    const Box digits =
        ui_caption_line(ui, (TextStyle){size, color_fade(color, lost ? 0.6F : 1), .align = align},
                        spell_points(render->score.points[side]), box_cut_top(&half, 0.92F * size));
    const TextStyle style = {SIZE_NOTE, lost ? MUTED : INK, .align = align};
    const Label name = seat_label(ui, style, &seat->name, seat->level, half.w);
    ui_caption(ui, &name, half);
    if (seat->name.text[0] == '\0' && digits.w + size <= half.w) {
        Face face = face_of(seat->level, lost ? MOOD_BEATEN : MOOD_PLEASED);
        const SDL_FPoint centre = box_centre(digits);
        face.color = color;
        draw_face(
            ui->canvas, face,
            (SDL_FPoint){centre.x + side_sign(side) * (digits.w / 2 + 0.58F * size), centre.y},
            0.82F * size);
    }
}

static void draw_final_score(Ui *ui, const Summary *summary) {
    const RenderState *render = summary->render;
    const float size = fminf(ui_is_small(ui) ? 72 : 96, layout_rest(&ui->layout).w / 3.6F);
    const Box box = layout_block(&ui->layout, 0.92F * size + 30);
    if (rules_are_endless(render->rules)) {
        draw_returns(ui, box, size, summary->card->returns[SIDE_LEFT]);
        return;
    }
    const Pairing pairing = pairing_of(render);
    const float middle = box_centre(box).x;
    const float half = box.w / 2 - 0.3F * size;
    ui_begin_node(ui, ROLE_TEXT, "score", box, pairing_text(ui->language, &pairing).chars);
    canvas_fill(ui->canvas, (Box){middle - size / 9, box.y + 0.48F * size, size / 4.5F, 4}, LINE);
    draw_final_side(ui, (Box){box.x, box.y, half, box.h}, size, render, SIDE_LEFT);
    draw_final_side(ui, (Box){box.x + box.w - half, box.y, half, box.h}, size, render, SIDE_RIGHT);
    ui_end_node(ui);
}

/* A bar for each point, as tall as its rally: upwards for the left, and downwards for the right. */
static void draw_bars(Ui *ui, Box box, const Summary *summary) {
    const Scorecard *card = summary->card;
    const SDL_FPoint centre = box_centre(box);
    const float pitch = fminf(30, box.w / (float)card->point_count);
    const float left = centre.x - pitch * (float)card->point_count / 2;
    canvas_fill(ui->canvas, (Box){box.x, centre.y - 1, box.w, 2}, RAISED);
    for (int i = 0; i < card->point_count; i++) {
        const PlayedPoint *point = &card->points[i];
        const float share = (float)point->rally / (float)SDL_max(card->best.rally, 1);
        const float height = 6 + (box.h / 2 - 16) * share;
        const bool up = point->winner == SIDE_LEFT;
        const Box bar = {left + pitch * ((float)i + 0.14F),
                         up ? centre.y - 3 - height : centre.y + 3, 0.72F * pitch, height};
        canvas_fill(ui->canvas, bar, seat_color(summary->render, point->winner));
        if (point->end_us == card->best.end_us && point->rally > 0) {
            canvas_fill(ui->canvas, (Box){bar.x, up ? bar.y - 6 : bar.y + bar.h + 2, bar.w, 4},
                        GOLD);
        }
    }
}

static void draw_chart(Ui *ui, const Summary *summary) {
    const Text text = summary->card->best.rally > 0
                          ? tr(ui->language, "Point by point. A taller bar was a longer rally.")
                          : tr(ui->language, "Point by point.");
    const TextStyle style = {SIZE_LABEL - (ui_is_small(ui) ? 2.0F : 0), MUTED,
                             .align = ALIGN_CENTRE};
    const Label label = label_compact(ui, style, text, layout_rest(&ui->layout).w);
    const float height = ui_is_small(ui) ? 64 : 76;
    Box box = layout_block(&ui->layout, height + label.size.y);
    ui_begin_node(ui, ROLE_IMAGE, "chart", box, text.chars);
    draw_bars(ui, box_cut_top(&box, height), summary);
    ui_caption(ui, &label, box);
    ui_end_node(ui);
}

void draw_summary(Ui *ui, const Summary *summary) {
    Columns columns = layout_columns(&ui->layout, is_low(ui) ? 2 : 1, 300);
    layout_next_column(&ui->layout, &columns);
    const Notice title = verdict(ui->language, summary);
    const TextStyle style = {ui_is_small(ui) ? SIZE_TITLE - 6 : SIZE_TITLE + 4, title.color,
                             .align = ALIGN_CENTRE};
    const Label heading =
        label_within(ui, style, title.text, ui->layout.column.w, 1.8F * style.size);
    ui_label(ui, ROLE_ALERT, "verdict", &heading, layout_block(&ui->layout, heading.size.y));
    draw_final_score(ui, summary);
    if (is_low(ui)) {
        layout_next_column(&ui->layout, &columns);
    }
    if (!rules_are_endless(summary->render->rules) && summary->card->point_count > 0) {
        draw_chart(ui, summary);
    }
    ui_gap(ui, GAP);
    draw_figures(ui, summary->figures, summary->figures[2].id != NULL ? 3 : 2);
    layout_end_columns(&ui->layout, &columns);
}

void draw_quote(Ui *ui, Face face, Notice heading, Text text) {
    const float whole = layout_rest(&ui->layout).w;
    const float size = whole >= 280 ? 60 : 0;
    const float width = whole - size - (size > 0 ? 3.0F : 2.0F) * GAP;
    const Label title = label_wrapped(ui, capitals_style(heading.color, ALIGN_LEFT),
                                      text_capitals(ui->language, heading.text.chars), width);
    const Label words = label_wrapped(ui, (TextStyle){SIZE_NOTE, .color = INK}, text, width);
    const float height = title.size.y + words.size.y;
    const Box box = layout_block(&ui->layout, fmaxf(size, height) + 18);
    draw_panel(ui->canvas, box, CORNER, 0, color_fade(NIGHT, 0.6F));
    Box inside = box_inset(box, GAP, (box.h - height) / 2);
    if (size > 0) {
        draw_face(ui->canvas, face, box_centre(box_cut_left(&inside, size)), size);
    }
    ui_label(ui, ROLE_HEADING, "quote.heading", &title, box_cut_top(&inside, title.size.y));
    ui_label(ui, ROLE_TEXT, "quote", &words, inside);
    ui_gap(ui, GAP);
}
