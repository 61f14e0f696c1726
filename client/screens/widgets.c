#include "client/screens/widgets.h"

#include <math.h>

enum { PADDING = 40, INDENT = 26, BUTTON_GAP = 14 };

static float middle(Box box) {
    return box.y + box.h / 2;
}

bool ui_page(Ui *ui, const char *title) {
    ui->title = title;
    draw_text(&ui->pen, MARGIN, 76, (TextStyle){SIZE_TITLE, INK, .fit = 1088}, title);
    return ui_hint(ui, &(SDL_FPoint){MARGIN, 676}, "Esc", "B", "Back") || ui_take(ui, ACTION_BACK);
}

void ui_section(Ui *ui, float x, float y, const char *label) {
    draw_text(&ui->pen, x, y, label_style(MINT, ALIGN_LEFT), label);
}

Box ui_card(Ui *ui, float width, float height) {
    const Box card = {CENTRE_X - width / 2 - PADDING, CENTRE_Y - height / 2 - PADDING,
                      width + 2 * PADDING, height + 2 * PADDING};
    draw_panel(ui->canvas, (Box){card.x - 2, card.y - 2, card.w + 4, card.h + 4}, 20, 0, RAISED);
    draw_panel(ui->canvas, card, 18, 0, PANEL);
    return (Box){card.x + PADDING, card.y + PADDING, width, height};
}

Box ui_dialog(Ui *ui, const char *title, const char *text) {
    const TextStyle body = {SIZE_BODY, MUTED, .wrap = 720};
    const Box room = ui_card(ui, body.wrap, text_size(&ui->pen, body, text).y + 92 + BUTTON_HEIGHT);
    ui->title = title;
    draw_text(&ui->pen, room.x, room.y + 18, (TextStyle){SIZE_TITLE, INK, .fit = room.w}, title);
    draw_text(&ui->pen, room.x, room.y + 78, body, text);
    return (Box){room.x, room.y + room.h - BUTTON_HEIGHT, room.w, BUTTON_HEIGHT};
}

bool ui_button(Ui *ui, Box box, const char *label) {
    const bool focused = ui_widget(ui, box);
    draw_panel(ui->canvas, box, CORNER, 0, focused ? MINT : RAISED);
    draw_text(&ui->pen, box.x + box.w / 2, middle(box),
              (TextStyle){SIZE_BODY, focused ? NIGHT : INK, ALIGN_CENTRE, .fit = box.w - 12},
              label);
    return ui_chosen(ui);
}

bool ui_next_button(Ui *ui, Box *row, const char *label) {
    const float width = text_size(&ui->pen, (TextStyle){.size = SIZE_BODY}, label).x + 48;
    const Box box = {row->x, row->y, width, row->h};
    row->x += width + BUTTON_GAP;
    return ui_button(ui, box, label);
}

/* The focus is a paddle at the row's left. */
static bool begin_row(Ui *ui, Box box, const char *label, float value_width) {
    const bool focused = ui_widget(ui, box);
    if (focused) {
        draw_panel(ui->canvas, box, CORNER, 0, RAISED);
        draw_panel(ui->canvas, (Box){box.x + 8, box.y + 11, 6, box.h - 22}, 3, 0, MINT);
    }
    const float room = box.w - 2 * INDENT - value_width;
    draw_text(&ui->pen, box.x + INDENT, middle(box),
              (TextStyle){SIZE_ITEM, focused ? WHITE : color_mix(MUTED, INK, 0.5F), .fit = room},
              label);
    return focused;
}

bool ui_row(Ui *ui, Box box, const char *label, const char *value) {
    TextStyle style = {SIZE_NOTE, MUTED, ALIGN_RIGHT, .fit = box.w * 0.55F};
    if (begin_row(ui, box, label, text_size(&ui->pen, style, value).x + 12)) {
        style.color = MINT;
    }
    draw_text(&ui->pen, box.x + box.w - INDENT, middle(box), style, value);
    return ui_chosen(ui);
}

int ui_choice(Ui *ui, Box box, const char *label, const char *value) {
    const float reach = 84;
    const SDL_FPoint centre = {box.x + box.w - INDENT - reach, middle(box)};
    const Color color = begin_row(ui, box, label, 2 * reach) ? MINT : MUTED;
    draw_text(&ui->pen, centre.x, centre.y, (TextStyle){SIZE_BODY, color, .align = ALIGN_CENTRE},
              value);
    draw_chevron(ui->canvas, (SDL_FPoint){centre.x - reach, centre.y}, (SDL_FPoint){-7, 0}, color);
    draw_chevron(ui->canvas, (SDL_FPoint){centre.x + reach, centre.y}, (SDL_FPoint){7, 0}, color);
    const bool backwards =
        ui->press.action == ACTION_CLICK && fabsf(ui->press.at.x - centre.x + reach) < 32;
    return ui_chosen(ui) ? (backwards ? -1 : 1) : ui_nudged(ui);
}

bool ui_toggle(Ui *ui, Box box, const char *label, bool *on) {
    const Box track = {box.x + box.w - INDENT - 52, middle(box) - 14, 52, 28};
    begin_row(ui, box, label, track.w + 12);
    draw_panel(ui->canvas, track, 14, 0, *on ? MINT : LINE);
    draw_disc(ui->canvas, (SDL_FPoint){track.x + (*on ? 38.0F : 14.0F), middle(box)}, 10,
              *on ? NIGHT : MUTED);
    const bool chosen = ui_chosen(ui);
    *on ^= chosen;
    return chosen;
}

bool ui_slider(Ui *ui, Box box, const char *label, int *percent) {
    const Box track = {box.x + box.w - INDENT - 200, box.y, 200, box.h};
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

bool ui_hint(Ui *ui, SDL_FPoint *at, const char *key, const char *button, const char *label) {
    const bool on_controller = ui->controls->device == DEVICE_CONTROLLER;
    const char *name = on_controller ? button : key;
    const TextStyle legend = {SIZE_LABEL, INK, .align = ALIGN_CENTRE};
    const Box cap = {at->x, at->y - 15, fmaxf(30, text_size(&ui->pen, legend, name).x + 18), 30};
    draw_panel(ui->canvas, cap, on_controller ? 15 : 6, 0, RAISED);
    draw_text(&ui->pen, cap.x + cap.w / 2, at->y, legend, name);
    const float left = cap.x + cap.w + 10;
    at->x =
        left + draw_text(&ui->pen, left, at->y, (TextStyle){SIZE_NOTE, .color = MUTED}, label).x;
    at->x += 28;
    return ui_clicked(ui, (Box){cap.x - 8, cap.y - 8, at->x - cap.x - 8, cap.h + 16});
}

float ui_chip(Ui *ui, float x, float y, Align align, Color color, const char *label) {
    const TextStyle style = label_style(NIGHT, ALIGN_CENTRE);
    const float width = text_size(&ui->pen, style, label).x + 18;
    const Box box = {x - width * (float)align / 2, y - 13, width, 26};
    draw_panel(ui->canvas, box, 6, 0, color);
    draw_text(&ui->pen, box.x + width / 2, y, style, label);
    return width;
}

float ui_banner(Ui *ui, float bottom, Color color, const char *text) {
    if (text[0] == '\0') {
        return bottom;
    }
    TextStyle style = {SIZE_NOTE + 1, color, .fit = 1060};
    if (text_size(&ui->pen, (TextStyle){.size = style.size}, text).x > style.fit) {
        style = (TextStyle){SIZE_NOTE, color, .wrap = style.fit};
    }
    const SDL_FPoint size = text_size(&ui->pen, style, text);
    const Box plate = {CENTRE_X - size.x / 2 - 24, bottom - size.y - 18, size.x + 48, size.y + 18};
    const float opacity = (float)color.a / 255;
    draw_panel(ui->canvas, plate, 22, 0, color_fade(PANEL, opacity));
    draw_panel(ui->canvas, plate, 22, 1.5F, color_fade(color, 0.4F));
    draw_text(&ui->pen, plate.x + 24, plate.y + 22, style, text);
    return plate.y - 8;
}
