#include "client/screens/court/pairing.h"

/* A name gives way to the score if it would have less room than this. */
enum { LEAST_NAME_WIDTH = 40, LINE_HEIGHT = 40 };

Pairing pairing_of(const RenderState *render) {
    const SeatRenderState *seats = render->seats;
    return (Pairing){{&seats[SIDE_LEFT].name, &seats[SIDE_RIGHT].name},
                     {seats[SIDE_LEFT].level, seats[SIDE_RIGHT].level},
                     render->score,
                     rules_are_endless(render->rules)};
}

Text pairing_text(const Language *language, const Pairing *pairing) {
    if (pairing->endless) {
        return tr(language, "Endless rally");
    }
    /* TRANSLATORS: the score, read aloud: a name and its points, and then the other's. */
    return tr(language, "%s %d, %s %d",
              seat_title(language, pairing->names[SIDE_LEFT], pairing->levels[SIDE_LEFT]).chars,
              pairing->score.points[SIDE_LEFT],
              seat_title(language, pairing->names[SIDE_RIGHT], pairing->levels[SIDE_RIGHT]).chars,
              pairing->score.points[SIDE_RIGHT]);
}

Label seat_label(const Ui *ui, TextStyle style, const Name *name, Level level, float width) {
    const Text title = seat_title(ui->language, name, level);
    const bool too_long = name->text[0] == '\0' && label_width(ui, style.size, title) > width;
    return label_line(ui, style, too_long ? level_title(ui->language, level) : title, width);
}

static void draw_side(Ui *ui, Box half, const Pairing *pairing, Side side, bool narrow) {
    const Align align = side == SIDE_LEFT ? ALIGN_RIGHT : ALIGN_LEFT;
    const float points_width = 1.3F * SIZE_ITEM;
    const Box points =
        side == SIDE_LEFT ? box_cut_right(&half, points_width) : box_cut_left(&half, points_width);
    ui_caption_line(ui, (TextStyle){SIZE_ITEM, side_color(side), align, .tabular = true},
                    verbatim("%d", pairing->score.points[side]), points);
    if (half.w < LEAST_NAME_WIDTH) {
        return;
    }
    const Color color = score_winner(pairing->score) == side_other(side) ? MUTED : INK;
    const TextStyle style = {narrow ? SIZE_NOTE : SIZE_BODY, color, .align = align};
    const Label name = seat_label(ui, style, pairing->names[side], pairing->levels[side], half.w);
    ui_caption(ui, &name, half);
}

void draw_pairing(Ui *ui, Box box, const Pairing *pairing) {
    enum { DASH_ROOM = 12 };
    if (pairing->endless) {
        ui_caption_line(ui, (TextStyle){SIZE_BODY, GOLD, .align = ALIGN_CENTRE},
                        pairing_text(ui->language, pairing), box);
        return;
    }
    const SDL_FPoint centre = box_centre(box);
    const float half = box.w / 2 - DASH_ROOM;
    canvas_fill(ui->canvas, (Box){centre.x - 5, centre.y - 1, 10, 2}, MUTED);
    draw_side(ui, (Box){box.x, box.y, half, box.h}, pairing, SIDE_LEFT, box.w < 500);
    draw_side(ui, (Box){centre.x + DASH_ROOM, box.y, half, box.h}, pairing, SIDE_RIGHT,
              box.w < 500);
}

void ui_pairing(Ui *ui, const Pairing *pairing) {
    const Box box = layout_block(&ui->layout, LINE_HEIGHT + 4);
    draw_panel(ui->canvas, box, CORNER, 0, color_fade(NIGHT, 0.6F));
    ui_begin_node(ui, ROLE_STATUS, "score", box, pairing_text(ui->language, pairing).chars);
    draw_pairing(ui, box_inset(box, 6, 0), pairing);
    ui_end_node(ui);
    layout_block(&ui->layout, GAP);
}
