#include "client/screens/court/summary.h"

#include "client/screens/court/scoreboard.h"
#include "client/storage/records.h"

#include <math.h>

Figure figure(const char *label, const char *format, ...) {
    Figure made = {.label = label};
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(made.value, sizeof made.value, format, arguments);
    va_end(arguments);
    return made;
}

Notice rating_in_words(int rating) {
    const float place = (float)(rating - RATING_EASY) / RATING_PER_LEVEL;
    const int last = LEVEL_EXPERT - LEVEL_EASY;
    const int nearest = SDL_clamp((int)lroundf(place), 0, last);
    const float above = place - (float)nearest;
    return notice(MUTED, "%s %s",
                  above > 0.2F    ? "above"
                  : above < -0.2F ? "below"
                                  : "level with",
                  level_title((Level)(LEVEL_EASY + nearest)));
}

Summary summary_of(const RenderState *render, const Scorecard *card, Ending ending) {
    const bool one_player = render->own != SIDE_NONE && !render->own_both;
    const float fastest = one_player ? card->fastest_return[render->own] : render->top_speed;
    const int rally =
        rules_are_endless(render->rules) ? card->best.rally / 2 : render->longest_rally;
    return (Summary){
        render,
        card,
        ending,
        {figure("BEST RALLY", "%d", rally),
         figure("FASTEST", fastest > 0 ? "%d km/h" : "–", speed_in_kmh((int)fastest))}};
}

static Notice verdict(const Summary *summary) {
    const RenderState *render = summary->render;
    const bool triumph = summary->ending == ENDING_TRIUMPH;
    if (rules_are_endless(render->rules)) {
        return triumph ? notice(GOLD, "A new best!") : notice(INK, "Out of lives");
    }
    if (render->winner == SIDE_NONE) {
        return notice(INK, "Match ended");
    }
    const Level beaten = render->seats[side_other(render->winner)].level;
    if (triumph) {
        return beaten == LEVEL_LAST_RIVAL ? notice(GOLD, "Champion!")
                                          : notice(GOLD, "You beat %s!", level_title(beaten));
    }
    const Color color = seat_color(render, render->winner);
    if (render->winner == render->own && !render->own_both) {
        return notice(color, "You win!");
    }
    const SeatRenderState *seat = &render->seats[render->winner];
    const bool named = seat->name.text[0] != '\0' || level_rung(seat->level) > 0;
    return notice(color, "%s wins%s",
                  named ? seat_title(&seat->name, seat->level).text : "The computer",
                  summary->ending == ENDING_WIN ? "!" : "");
}

static void draw_final_score(Ui *ui, const Summary *summary) {
    const RenderState *render = summary->render;
    const float size = ui_is_small(ui) ? 78 : 104;
    const Box box = layout_block(&ui->layout, size + 34);
    const SDL_FPoint centre = {box_centre(box).x, box.y + 0.44F * size};
    const float name_y = box.y + size + 6;
    char digits[DIGITS_SIZE];
    if (rules_are_endless(render->rules)) {
        spell_points(summary->card->returns[SIDE_LEFT], digits);
        draw_text(&ui->pen, centre.x, centre.y, (TextStyle){size, MINT, .align = ALIGN_CENTRE},
                  digits);
        draw_text(&ui->pen, centre.x, name_y, label_style(MUTED, ALIGN_CENTRE), "RETURNS");
        return;
    }
    canvas_fill(ui->canvas, (Box){centre.x - 10, centre.y - 2, 20, 4}, LINE);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        const SeatRenderState *seat = &render->seats[side];
        const Align align = side == SIDE_LEFT ? ALIGN_RIGHT : ALIGN_LEFT;
        const float x = centre.x + side_sign(side) * 0.3F * size;
        const bool lost = render->winner == side_other(side);
        spell_points(render->score.points[side], digits);
        const Color color = color_fade(seat_color(render, side), lost ? 0.55F : 1);
        const float width =
            draw_text(&ui->pen, x, centre.y, (TextStyle){size, color, .align = align}, digits).x;
        draw_text(&ui->pen, x, name_y,
                  (TextStyle){SIZE_NOTE, lost ? MUTED : INK, align, .fit = box.w / 2 - 0.3F * size},
                  seat_title(&seat->name, seat->level).text);
        if (seat->name.text[0] == '\0') {
            Face face = face_of(seat->level, lost ? MOOD_BEATEN : MOOD_PLEASED);
            face.color = seat_color(render, side);
            draw_face(ui->canvas, face,
                      (SDL_FPoint){x + side_sign(side) * (width + 0.58F * size), centre.y},
                      0.82F * size);
        }
    }
}

/* A bar for each point, as tall as its rally: upwards for the left, and downwards for the right. */
static void draw_points(Ui *ui, const Summary *summary) {
    const Scorecard *card = summary->card;
    const Box box = layout_block(&ui->layout, ui_is_small(ui) ? 72 : 84);
    const SDL_FPoint centre = box_centre(box);
    const float pitch = fminf(30, box.w / (float)SDL_max(card->point_count, 1));
    const float left = centre.x - pitch * (float)card->point_count / 2;
    canvas_fill(ui->canvas, (Box){box.x, centre.y - 1, box.w, 2}, RAISED);
    for (int i = 0; i < card->point_count; i++) {
        const PlayedPoint *point = &card->points[i];
        const float share = (float)point->rally / (float)SDL_max(card->best.rally, 1);
        const float height = 6 + (box.h / 2 - 14) * share;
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

void draw_figures(Ui *ui, const Figure *figures, int count) {
    bool has_news = false;
    for (int i = 0; i < count; i++) {
        has_news |= figures[i].news[0] != '\0';
    }
    const Box box = layout_block(&ui->layout, has_news ? 98 : 76);
    const float width = box.w / (float)count;
    for (int i = 0; i < count; i++) {
        const Figure *each = &figures[i];
        const float x = box.x + width * ((float)i + 0.5F);
        const float fit = width - 10;
        draw_text(&ui->pen, x, box.y + 14, (TextStyle){SIZE_LABEL, MUTED, ALIGN_CENTRE, .fit = fit},
                  each->label);
        draw_text(&ui->pen, x, box.y + 44,
                  (TextStyle){SIZE_ITEM + 4, INK, ALIGN_CENTRE, .fit = fit}, each->value);
        draw_text(&ui->pen, x, box.y + 74,
                  (TextStyle){SIZE_NOTE, each->news_color, ALIGN_CENTRE, .fit = fit}, each->news);
    }
}

void draw_summary(Ui *ui, const Summary *summary) {
    const bool low = ui->bounds.h < SUMMARY_LOW_WINDOW;
    Columns columns = layout_columns(&ui->layout, low ? 2 : 1, 300);
    layout_next_column(&ui->layout, &columns);
    const Notice title = verdict(summary);
    const Box heading = layout_block(&ui->layout, ui_is_small(ui) ? 52 : 62);
    draw_text(&ui->pen, box_centre(heading).x, heading.y + 20,
              (TextStyle){ui_is_small(ui) ? SIZE_TITLE - 4 : SIZE_TITLE + 8, title.color,
                          ALIGN_CENTRE, .fit = heading.w},
              title.text);
    draw_final_score(ui, summary);
    if (low) {
        layout_next_column(&ui->layout, &columns);
    }
    if (!rules_are_endless(summary->render->rules)) {
        draw_points(ui, summary);
    }
    ui_gap(ui, 6);
    draw_figures(ui, summary->figures, summary->figures[2].label != NULL ? 3 : 2);
    layout_end_columns(&ui->layout, &columns);
}

void draw_quote(Ui *ui, Face face, Notice heading, const char *text) {
    const float size = 60;
    const float indent = size + 30;
    const TextStyle style = {SIZE_NOTE, INK, .wrap = layout_rest(&ui->layout).w - indent - 12};
    const Box box =
        layout_block(&ui->layout, fmaxf(size + 16, text_size(&ui->pen, style, text).y + 46));
    draw_panel(ui->canvas, box, CORNER, 0, color_fade(NIGHT, 0.6F));
    draw_face(ui->canvas, face, (SDL_FPoint){box.x + 14 + size / 2, box_centre(box).y}, size);
    draw_text(&ui->pen, box.x + indent, box.y + 22,
              (TextStyle){SIZE_LABEL, heading.color, .fit = style.wrap, .spacing = 2},
              heading.text);
    draw_text(&ui->pen, box.x + indent, box.y + 49, style, text);
    ui_gap(ui, GAP);
}
