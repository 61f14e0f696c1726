#include "client/screens/ui/widgets.h"

#include <math.h>

enum { BUTTON_PADDING = 10, CAP_HEIGHT = 30 };

void ui_gap(Ui *ui, float height) {
    layout_block(&ui->layout, height);
}

void ui_heading(Ui *ui, Text title) {
    const float size = ui_is_small(ui) ? SIZE_TITLE - 10 : SIZE_TITLE;
    ui_set_title(ui, title);
    ui_paragraph(ui, ROLE_HEADING, "title", (TextStyle){size, .color = INK}, title);
}

void ui_paragraph(Ui *ui, Role role, const char *id, TextStyle style, Text text) {
    if (!text_is_empty(&text)) {
        const Label label = label_wrapped(ui, style, text, ui->layout.column.w);
        ui_label(ui, role, id, &label, layout_block(&ui->layout, label.size.y));
        ui_gap(ui, GAP);
    }
}

void ui_text(Ui *ui, const char *id, float size, Color color, Text text) {
    ui_paragraph(ui, ROLE_TEXT, id, (TextStyle){size, .color = color}, text);
}

void ui_notice(Ui *ui, Role role, const char *id, Notice notice) {
    ui_paragraph(ui, role, id, (TextStyle){SIZE_NOTE, .color = notice.color}, notice.text);
}

static bool button(Ui *ui, const char *id, Box box, Label label) {
    const bool focused = ui_begin_control(ui, ROLE_BUTTON, TAKES_FOCUS, id, box, label.text.chars);
    draw_panel(ui->canvas, box, CORNER, 0, focused ? MINT : RAISED);
    label.style.color = focused ? NIGHT : INK;
    ui_caption(ui, &label, box);
    ui_end_node(ui);
    return ui_chosen(ui);
}

static const TextStyle BUTTON_STYLE = {SIZE_BODY, .align = ALIGN_CENTRE};

bool ui_button_at(Ui *ui, const char *id, Box box, Text label) {
    const float padding = fminf(BUTTON_PADDING, box.w / 10);
    return button(ui, id, box, label_within(ui, BUTTON_STYLE, label, box.w - 2 * padding, box.h));
}

static float button_margins(const Ui *ui) {
    /* A justified line gives its buttons whatever width is spare. */
    return ui_is_small(ui) || ui->layout.justified ? 30 : 48;
}

float ui_button_width(const Ui *ui, Text label) {
    return fmaxf(ROW_HEIGHT, label_width(ui, SIZE_BODY, label) + button_margins(ui));
}

bool ui_button(Ui *ui, const char *id, Text label) {
    const float natural = ui_button_width(ui, label);
    const float room = ui->layout.column.w - 2 * BUTTON_PADDING;
    const Label fitted = natural - button_margins(ui) <= room
                             ? label_line(ui, BUTTON_STYLE, label, room)
                             : label_wrapped(ui, BUTTON_STYLE, label, room);
    const float height = fmaxf(ROW_HEIGHT, fitted.size.y + 2 * BUTTON_PADDING);
    return button(ui, id, layout_inline(&ui->layout, natural, height), fitted);
}

Hint ui_back_hint(const Ui *ui) {
    /* TRANSLATORS: what is printed on the Escape key. */
    return (Hint){"back", tr_in(ui->language, "key", "Esc"), verbatim("B"),
                  tr(ui->language, "Back")};
}

static const Text *hint_key(const Ui *ui, const Hint *hint) {
    return ui_by_controller(ui) ? &hint->button : &hint->key;
}

static float cap_width(const Ui *ui, const Hint *hint) {
    return fmaxf(CAP_HEIGHT, label_width(ui, SIZE_LABEL, *hint_key(ui, hint)) + 18);
}

float ui_hint_width(const Ui *ui, const Hint *hint) {
    const float cap = ui_by_touch(ui) ? 6 : cap_width(ui, hint);
    return fmaxf(ROW_HEIGHT, cap + label_width(ui, SIZE_NOTE, hint->label) + 22);
}

/* Where there is no key to show, or no room for it, the label lies on a plate. */
static void draw_hint(Ui *ui, Box box, const Hint *hint) {
    const float spare = box.w - ui_hint_width(ui, hint);
    if (ui_by_touch(ui) || spare < -0.5F) {
        draw_panel(ui->canvas, box, CORNER, 0, color_fade(RAISED, 0.8F));
        const Label label = label_within(ui, (TextStyle){SIZE_NOTE, INK, .align = ALIGN_CENTRE},
                                         hint->label, box.w - 8, box.h);
        ui_caption(ui, &label, box);
        return;
    }
    Box line = box_inset(box, spare / 2 + 4, (box.h - CAP_HEIGHT) / 2);
    const Box cap = box_cut_left(&line, cap_width(ui, hint));
    line.w += 4;
    draw_panel(ui->canvas, cap, ui_by_controller(ui) ? 15 : 6, 0, RAISED);
    ui_caption_line(ui, (TextStyle){SIZE_LABEL, INK, .align = ALIGN_CENTRE}, *hint_key(ui, hint),
                    cap);
    ui_caption_line(ui, (TextStyle){SIZE_NOTE, .color = MUTED}, hint->label, line);
}

bool ui_hint_at(Ui *ui, Box box, const Hint *hint) {
    ui_begin_control(ui, ROLE_BUTTON, TAKES_CLICKS, hint->id, box, hint->label.chars);
    draw_hint(ui, box, hint);
    ui_end_node(ui);
    return ui_chosen(ui);
}

void ui_legend_at(Ui *ui, Box box, const Hint *hint) {
    Node *node = ui_begin_node(ui, ROLE_TEXT, hint->id, box, hint->label.chars);
    node->value = nodes_keep(ui->nodes, hint_key(ui, hint)->chars);
    draw_hint(ui, box, hint);
    ui_end_node(ui);
}

bool ui_hint(Ui *ui, const Hint *hint) {
    return ui_hint_at(ui, layout_inline(&ui->layout, ui_hint_width(ui, hint), ROW_HEIGHT), hint);
}

Banner banner_measure(const Ui *ui, const Posted *posted, float scale, SDL_FPoint most) {
    const SDL_FPoint padding = {(ui_is_small(ui) ? 28.0F : 48.0F) * scale, 16 * scale};
    const TextStyle style = {SIZE_NOTE * scale, posted->notice.color, .align = ALIGN_CENTRE};
    Banner banner = {posted,
                     .label = label_within(ui, style, posted->notice.text,
                                           fminf(1060, most.x - padding.x), most.y - padding.y)};
    banner.size = (SDL_FPoint){banner.label.size.x + padding.x, banner.label.size.y + padding.y};
    return banner;
}

void ui_banner(Ui *ui, const Banner *banner, SDL_FPoint corner) {
    const Posted *posted = banner->posted;
    const Color color = posted->notice.color;
    const Box plate = {corner.x, corner.y, banner->size.x, banner->size.y};
    draw_panel(ui->canvas, plate, 20, 0, color_fade(PANEL, (float)color.a / 255));
    draw_panel(ui->canvas, plate, 20, 1.5F, color_fade(color, 0.4F));
    ui_begin_node(ui, posted->role, posted->id, plate, posted->notice.text.chars);
    ui_caption(ui, &banner->label, plate);
    ui_end_node(ui);
}
