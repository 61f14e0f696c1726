#include "client/screens/ui/rows.h"

#include <math.h>

enum { PADDING = 8, SWITCH_WIDTH = 52, CHEVRON_WIDTH = 26, CHOICE_WIDTH = 190 };

typedef struct RowLayout {
    Box box, label_box, value_box;
    Label label;
} RowLayout;

float ui_indent(const Ui *ui) {
    return ui->bounds.w < 400 ? 16 : 22;
}

static float inner_width(const Ui *ui) {
    return ui->layout.column.w - 2 * ui_indent(ui);
}

/* Takes the next block of the layout, for a label and a value of that size. */
static RowLayout lay_out(Ui *ui, const Text *text, SDL_FPoint value) {
    const TextStyle style = {ui_is_small(ui) ? SIZE_BODY : SIZE_BODY + 1,
                             .color = color_mix(MUTED, INK, 0.5F)};
    const float whole = inner_width(ui);
    const float beside = value.x > 0 ? whole - value.x - GAP : whole;
    const bool stacked = beside < fminf(150, label_width(ui, style.size, *text));
    RowLayout row = {.label = label_wrapped(ui, style, *text, stacked ? whole : beside)};
    const float label_height = row.label.size.y;
    const float height =
        stacked ? label_height + value.y + 2 * PADDING : fmaxf(label_height + 2 * PADDING, value.y);
    row.box = layout_block(&ui->layout, fmaxf(fmaxf(ROW_HEIGHT, ui->layout.row_height), height));
    Box inside = box_inset(row.box, ui_indent(ui), stacked ? PADDING : 0);
    row.label_box = stacked ? box_cut_top(&inside, label_height) : inside;
    row.value_box = box_cut_right(&inside, fminf(value.x, whole));
    return row;
}

/* The focus is a paddle at the row's left. */
Box ui_begin_row(Ui *ui, Role role, const char *id, Box box, const char *text) {
    const float indent = ui_indent(ui);
    if (ui_begin_control(ui, role, TAKES_FOCUS, id, box, text)) {
        draw_panel(ui->canvas, box, CORNER, 0, RAISED);
        draw_panel(ui->canvas, (Box){box.x + indent / 2 - 3, box.y + 11, 6, box.h - 22}, 3, 0,
                   MINT);
    }
    return box_inset(box, indent, 0);
}

/* Returns the box for its value. */
static Box begin_row(Ui *ui, Role role, const char *id, const Text *label, SDL_FPoint value) {
    RowLayout row = lay_out(ui, label, value);
    ui_begin_row(ui, role, id, row.box, label->chars);
    if (ui_focused(ui)) {
        row.label.style.color = WHITE;
    }
    ui_caption(ui, &row.label, row.label_box);
    return row.value_box;
}

static void draw_value(Ui *ui, Label *value, Box box) {
    value->style.color = ui_focused(ui) ? MINT : MUTED;
    ui->control->value = nodes_keep(ui->nodes, value->text.chars);
    ui_caption(ui, value, box);
}

bool ui_row(Ui *ui, const char *id, Text label, Text value) {
    Label fitted =
        label_wrapped(ui, (TextStyle){SIZE_NOTE, .align = ALIGN_RIGHT}, value, inner_width(ui));
    if (!label_has_one_line(&fitted)) {
        fitted.size.x = inner_width(ui);
    }
    draw_value(ui, &fitted, begin_row(ui, ROLE_BUTTON, id, &label, fitted.size));
    ui_end_node(ui);
    return ui_chosen(ui);
}

int ui_choice(Ui *ui, const char *id, Text label, Text value) {
    /* The width does not depend on the value, so the arrows stay put under a finger. */
    const float width =
        fminf(inner_width(ui), SDL_clamp(0.42F * inner_width(ui), (float)CHOICE_WIDTH, 280.0F));
    Label fitted = label_within(ui, (TextStyle){SIZE_BODY, .align = ALIGN_CENTRE}, value,
                                width - 2 * CHEVRON_WIDTH, ROW_HEIGHT - PADDING);
    const Box box =
        begin_row(ui, ROLE_CHOICE, id, &label, (SDL_FPoint){width, ROW_HEIGHT - PADDING});
    const float y = box_centre(box).y;
    draw_value(ui, &fitted, box);
    draw_chevron(ui->canvas, (SDL_FPoint){box.x + 8, y}, (SDL_FPoint){-7, 0}, fitted.style.color);
    draw_chevron(ui->canvas, (SDL_FPoint){box.x + box.w - 8, y}, (SDL_FPoint){7, 0},
                 fitted.style.color);
    ui_end_node(ui);
    const bool backwards =
        ui->press.action == ACTION_CLICK && fabsf(ui->press.at.x - box.x - 8) < width / 4;
    if (ui_chosen(ui)) {
        return backwards ? -1 : 1;
    }
    return ui_nudged(ui);
}

bool ui_toggle(Ui *ui, const char *id, Text label, bool *on) {
    const Box box = begin_row(ui, ROLE_SWITCH, id, &label, (SDL_FPoint){SWITCH_WIDTH, 34});
    const Box track = box_inset(box, 0, box.h / 2 - 14);
    ui->control->on = *on;
    draw_panel(ui->canvas, track, 14, 0, *on ? MINT : LINE);
    draw_disc(ui->canvas, (SDL_FPoint){track.x + (*on ? 38.0F : 14.0F), box_centre(track).y}, 10,
              *on ? NIGHT : MUTED);
    ui_end_node(ui);
    const bool chosen = ui_chosen(ui);
    *on ^= chosen;
    return chosen;
}

bool ui_slider(Ui *ui, const char *id, Text label, int *percent) {
    const float width = fminf(inner_width(ui), SDL_clamp(0.55F * inner_width(ui), 190.0F, 270.0F));
    Box track = begin_row(ui, ROLE_SLIDER, id, &label, (SDL_FPoint){width, ROW_HEIGHT - PADDING});
    const Box figure = box_cut_left(&track, 44);
    track = box_inset(track, 6, 0);
    const float y = box_centre(track).y;
    const float filled = track.w * (float)*percent / 100;
    Label value = label_line(ui, (TextStyle){SIZE_NOTE, .align = ALIGN_RIGHT, .tabular = true},
                             verbatim("%d", *percent), figure.w);
    draw_value(ui, &value, figure);
    ui->control->number = *percent;
    draw_panel(ui->canvas, (Box){track.x, y - 3, track.w, 6}, 3, 0, LINE);
    draw_panel(ui->canvas, (Box){track.x, y - 3, filled, 6}, 3, 0, MINT);
    draw_disc(ui->canvas, (SDL_FPoint){track.x + filled, y}, 10, INK);
    ui_end_node(ui);
    const int before = *percent;
    float share = 0;
    if (ui_dragged(ui, track, &share)) {
        *percent = 5 * (int)lroundf(share * 20);
    }
    *percent = (int)clamp64(*percent + 5 * ui_nudged(ui), 0, 100);
    return *percent != before;
}

Box ui_begin_labelled(Ui *ui, const char *id, Text label, float width) {
    const RowLayout row =
        lay_out(ui, &label, (SDL_FPoint){fminf(width, inner_width(ui)), ROW_HEIGHT});
    ui_begin_node(ui, ROLE_GROUP, id, row.box, label.chars);
    ui_caption(ui, &row.label, row.label_box);
    return box_inset(row.value_box, 0, (row.value_box.h - ROW_HEIGHT) / 2);
}
