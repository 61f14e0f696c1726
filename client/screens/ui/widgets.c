#include "client/screens/ui/widgets.h"

#include <math.h>

enum { INDENT = 22 };

static float middle(Box box) {
    return box.y + box.h / 2;
}

void ui_gap(Ui *ui, float height) {
    layout_block(&ui->layout, height);
}

void ui_heading(Ui *ui, const char *title) {
    const Box box = layout_block(&ui->layout, ui_is_small(ui) ? 52 : 60);
    const float size = ui_is_small(ui) ? SIZE_TITLE - 8 : SIZE_TITLE;
    ui->title = title;
    draw_text(&ui->pen, box.x, box.y + size / 2 - 2, (TextStyle){size, INK, .fit = box.w}, title);
}

void ui_section(Ui *ui, const char *label) {
    const Box box = layout_block(&ui->layout, 32);
    draw_text(&ui->pen, box.x + INDENT, middle(box), label_style(MINT, ALIGN_LEFT), label);
}

void ui_text(Ui *ui, float size, Color color, const char *text) {
    if (text[0] != '\0') {
        const TextStyle style = {size, color, .wrap = ui->layout.column.w};
        const Box box = layout_block(&ui->layout, text_size(&ui->pen, style, text).y + GAP);
        draw_text(&ui->pen, box.x, box.y + 0.6F * size, style, text);
    }
}

void ui_help(Ui *ui, const char *text) {
    if (ui_focused(ui)) {
        ui->help = text;
    }
}

bool ui_button_at(Ui *ui, Box box, const char *label) {
    const bool focused = ui_widget(ui, box, label);
    draw_panel(ui->canvas, box, CORNER, 0, focused ? MINT : RAISED);
    draw_text(&ui->pen, box.x + box.w / 2, middle(box),
              (TextStyle){SIZE_BODY, focused ? NIGHT : INK, ALIGN_CENTRE, .fit = box.w - 12},
              label);
    return ui_chosen(ui);
}

bool ui_button(Ui *ui, const char *label) {
    const float width = text_size(&ui->pen, (TextStyle){.size = SIZE_BODY}, label).x +
                        (ui_is_small(ui) ? 32.0F : 48.0F);
    return ui_button_at(ui, layout_inline(&ui->layout, width, ROW_HEIGHT), label);
}

/* The focus is a paddle at the row's left. */
static bool begin_row(Ui *ui, Box box, const char *label, float value_width) {
    const bool focused = ui_widget(ui, box, label);
    if (focused) {
        draw_panel(ui->canvas, box, CORNER, 0, RAISED);
        draw_panel(ui->canvas, (Box){box.x + 8, box.y + 11, 6, box.h - 22}, 3, 0, MINT);
    }
    const float room = box.w - 2 * INDENT - value_width;
    draw_text(&ui->pen, box.x + INDENT, middle(box),
              (TextStyle){ui_is_small(ui) ? SIZE_BODY : SIZE_ITEM,
                          focused ? WHITE : color_mix(MUTED, INK, 0.5F), .fit = room},
              label);
    return focused;
}

bool ui_row(Ui *ui, const char *label, const char *value) {
    const Box box = layout_block(&ui->layout, ROW_HEIGHT);
    TextStyle style = {SIZE_NOTE, MUTED, ALIGN_RIGHT, .fit = box.w * 0.55F};
    if (begin_row(ui, box, label, value[0] ? text_size(&ui->pen, style, value).x + 12 : 0)) {
        style.color = MINT;
    }
    draw_text(&ui->pen, box.x + box.w - INDENT, middle(box), style, value);
    return ui_chosen(ui);
}

int ui_choice(Ui *ui, const char *label, const char *value) {
    const Box box = layout_block(&ui->layout, ROW_HEIGHT);
    const float reach = SDL_clamp(box.w / 4, 68.0F, 92.0F);
    const SDL_FPoint centre = {box.x + box.w - INDENT - reach, middle(box)};
    const Color color = begin_row(ui, box, label, 2 * reach + 12) ? MINT : MUTED;
    draw_text(&ui->pen, centre.x, centre.y,
              (TextStyle){SIZE_BODY, color, ALIGN_CENTRE, .fit = 2 * reach - 28}, value);
    draw_chevron(ui->canvas, (SDL_FPoint){centre.x - reach, centre.y}, (SDL_FPoint){-7, 0}, color);
    draw_chevron(ui->canvas, (SDL_FPoint){centre.x + reach, centre.y}, (SDL_FPoint){7, 0}, color);
    const bool backwards =
        ui->press.action == ACTION_CLICK && fabsf(ui->press.at.x - centre.x + reach) < reach / 2;
    return ui_chosen(ui) ? (backwards ? -1 : 1) : ui_nudged(ui);
}

bool ui_toggle(Ui *ui, const char *label, bool *on) {
    const Box box = layout_block(&ui->layout, ROW_HEIGHT);
    const Box track = {box.x + box.w - INDENT - 52, middle(box) - 14, 52, 28};
    begin_row(ui, box, label, track.w + 12);
    draw_panel(ui->canvas, track, 14, 0, *on ? MINT : LINE);
    draw_disc(ui->canvas, (SDL_FPoint){track.x + (*on ? 38.0F : 14.0F), middle(box)}, 10,
              *on ? NIGHT : MUTED);
    const bool chosen = ui_chosen(ui);
    *on ^= chosen;
    return chosen;
}

bool ui_slider(Ui *ui, const char *label, int *percent) {
    const Box box = layout_block(&ui->layout, ROW_HEIGHT);
    const float length = fminf(200, box.w * 0.4F);
    const Box track = {box.x + box.w - INDENT - length, box.y, length, box.h};
    const float filled = track.w * (float)*percent / 100;
    begin_row(ui, box, label, track.w + 72);
    draw_textf(&ui->pen, track.x - 20, middle(box),
               (TextStyle){SIZE_NOTE, MUTED, ALIGN_RIGHT, .tabular = true}, "%d", *percent);
    draw_panel(ui->canvas, (Box){track.x, middle(box) - 3, track.w, 6}, 3, 0, LINE);
    draw_panel(ui->canvas, (Box){track.x, middle(box) - 3, filled, 6}, 3, 0, MINT);
    draw_disc(ui->canvas, (SDL_FPoint){track.x + filled, middle(box)}, 10, INK);
    const int before = *percent;
    float share = 0;
    if (ui_dragged(ui, track, &share)) {
        *percent = 5 * (int)lroundf(share * 20);
    }
    *percent = (int)clamp64(*percent + 5 * ui_nudged(ui), 0, 100);
    return *percent != before;
}

static const TextStyle KEY_CAP = {SIZE_LABEL, .align = ALIGN_CENTRE};

static const char *hint_key(const Ui *ui, Hint hint) {
    return ui_by_controller(ui) ? hint.button : hint.key;
}

static float cap_width(const Ui *ui, Hint hint) {
    return fmaxf(30, text_size(&ui->pen, KEY_CAP, hint_key(ui, hint)).x + 18);
}

float ui_hint_width(const Ui *ui, Hint hint) {
    return (ui_by_touch(ui) ? 14 : cap_width(ui, hint)) +
           text_size(&ui->pen, (TextStyle){.size = SIZE_NOTE}, hint.label).x + 26;
}

bool ui_hint_at(Ui *ui, Box box, Hint hint) {
    if (ui_by_touch(ui)) {
        draw_panel(ui->canvas, box, CORNER, 0, color_fade(RAISED, 0.8F));
        draw_text(&ui->pen, box_centre(box).x, middle(box),
                  (TextStyle){SIZE_NOTE, INK, .align = ALIGN_CENTRE}, hint.label);
        return ui_clicked(ui, box);
    }
    const float left = box.x + (box.w - ui_hint_width(ui, hint)) / 2 + 8;
    const Box cap = {left, middle(box) - 15, cap_width(ui, hint), 30};
    TextStyle legend = KEY_CAP;
    legend.color = INK;
    draw_panel(ui->canvas, cap, ui_by_controller(ui) ? 15 : 6, 0, RAISED);
    draw_text(&ui->pen, cap.x + cap.w / 2, middle(box), legend, hint_key(ui, hint));
    draw_text(&ui->pen, cap.x + cap.w + 10, middle(box), (TextStyle){SIZE_NOTE, .color = MUTED},
              hint.label);
    return ui_clicked(ui, box);
}

bool ui_hint(Ui *ui, Hint hint) {
    return ui_hint_at(ui, layout_inline(&ui->layout, ui_hint_width(ui, hint), ROW_HEIGHT), hint);
}

float ui_chip(Ui *ui, float x, float y, Align align, Color color, const char *label) {
    const TextStyle style = label_style(NIGHT, ALIGN_CENTRE);
    const float width = text_size(&ui->pen, style, label).x + 18;
    const Box box = {x - width * (float)align / 2, y - 13, width, 26};
    draw_panel(ui->canvas, box, 6, 0, color);
    draw_text(&ui->pen, box.x + width / 2, y, style, label);
    return width;
}

static TextStyle banner_style(const Ui *ui, Color color, const char *text) {
    const float room = fminf(1060, ui->bounds.w - 72);
    const TextStyle line = {SIZE_NOTE + 1, .color = color};
    return text_size(&ui->pen, line, text).x <= room ? line
                                                     : (TextStyle){SIZE_NOTE, color, .wrap = room};
}

float ui_banner_height(const Ui *ui, const char *text) {
    return text[0] == '\0' ? 0 : text_size(&ui->pen, banner_style(ui, INK, text), text).y + 18 + 8;
}

float ui_banner(Ui *ui, float bottom, Color color, const char *text) {
    if (text[0] == '\0') {
        return bottom;
    }
    const TextStyle style = banner_style(ui, color, text);
    const SDL_FPoint size = text_size(&ui->pen, style, text);
    const Box plate = {box_centre(ui->bounds).x - size.x / 2 - 24, bottom - size.y - 18,
                       size.x + 48, size.y + 18};
    const float opacity = (float)color.a / 255;
    draw_panel(ui->canvas, plate, 22, 0, color_fade(PANEL, opacity));
    draw_panel(ui->canvas, plate, 22, 1.5F, color_fade(color, 0.4F));
    draw_text(&ui->pen, plate.x + 24, plate.y + 22, style, text);
    return plate.y - 8;
}
