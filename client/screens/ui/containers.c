#include "client/screens/ui/containers.h"

#include <math.h>

enum { PAGE_WIDTH = 1120, DIALOG_WIDTH = 720, HELP_HEIGHT = 34, PANEL_PADDING = 6 };

static const Hint BACK = {"Esc", "B", "Back"};

static float margin(const Ui *ui) {
    return ui_is_small(ui) ? 14 : 44;
}

static float card_padding(const Ui *ui) {
    return ui_is_small(ui) ? 20 : 40;
}

/* The top of something of that height: centred if it fits, and otherwise scrolled. */
static float place_vertically(Ui *ui, float height, bool centred) {
    const Box bounds = ui->bounds;
    ui->overflow = fmaxf(0, height - bounds.h);
    const float spare = centred ? fmaxf(0, bounds.h - height) : 0;
    return bounds.y + spare / 2 - fminf(ui->position.scroll, ui->overflow);
}

static void draw_scroll_bar(Ui *ui) {
    const Box bounds = ui->bounds;
    if (ui->overflow > 0) {
        const float length = bounds.h * bounds.h / (bounds.h + ui->overflow);
        const float y = bounds.y + (bounds.h - length) * ui->position.scroll / ui->overflow;
        draw_panel(ui->canvas, (Box){bounds.x + bounds.w - 7, y, 4, length}, 2, 0, LINE);
    }
}

Container ui_page(Ui *ui, const char *title) {
    const Box bounds = box_inset(ui->bounds, margin(ui), margin(ui));
    const int measurement = layout_measurement(&ui->layout);
    const float height = ui->layout.measurements[measurement];
    const float width = fminf(PAGE_WIDTH, bounds.w);
    const Box box = {bounds.x + (bounds.w - width) / 2,
                     place_vertically(ui, height, title == NULL) + margin(ui), width, bounds.h};
    layout_area(&ui->layout, box);
    if (title != NULL) {
        Box header = layout_block(&ui->layout, ROW_HEIGHT);
        if (ui_hint_at(ui, box_cut_right(&header, ui_hint_width(ui, BACK)), BACK)) {
            ui->press.action = ACTION_BACK;
        }
        const float size = ui_is_small(ui) ? SIZE_TITLE - 8 : SIZE_TITLE;
        draw_text(&ui->pen, header.x, box_centre(header).y, (TextStyle){size, INK, .fit = header.w},
                  title);
        ui->title = title;
        ui_gap(ui, ui_is_small(ui) ? 6 : 22);
    }
    return (Container){box, measurement};
}

/* The help lies at the foot of the window, over whatever has scrolled there. */
static void draw_help(Ui *ui, Box page) {
    const TextStyle style = {SIZE_NOTE, MUTED, .wrap = page.w - 16};
    const float height = text_size(&ui->pen, style, ui->help).y + 16;
    const Box plate = {ui->bounds.x, ui->bounds.y + ui->bounds.h - height - margin(ui) + 14,
                       ui->bounds.w, height};
    if (ui->overflow > 0) {
        canvas_fill(ui->canvas, (Box){plate.x, plate.y, plate.w, height + margin(ui)}, NIGHT);
    }
    draw_text(&ui->pen, page.x + 8, plate.y + 20, style, ui->help);
}

bool ui_end_page(Ui *ui, Container page) {
    const float contents = layout_rest(&ui->layout).y - page.box.y + 2 * margin(ui);
    /* An upright phone needs a line more for the same words. */
    const float footer = page.box.w < 600 ? 2 * HELP_HEIGHT : HELP_HEIGHT;
    /* A finger has no focus to explain, so by touch the help shows only where there is room. */
    const bool has_help =
        ui->help != NULL && (!ui_by_touch(ui) || contents + footer <= ui->bounds.h);
    layout_measured(&ui->layout, page.measurement, contents + (has_help ? footer : 0));
    if (has_help && ui->help[0] != '\0') {
        draw_help(ui, page.box);
    }
    draw_scroll_bar(ui);
    return ui_take(ui, ACTION_BACK);
}

Container ui_card(Ui *ui, float least_width) {
    Layout *layout = &ui->layout;
    const float padding = card_padding(ui);
    const float edge = 10;
    const int measurement = layout_measurement(layout);
    const float buttons = layout->measurements[layout_measurement(layout)];
    const float height = layout->measurements[measurement] + 2 * padding;
    const float width = fminf(fmaxf(least_width, buttons) + 2 * padding,
                              fminf(PAGE_WIDTH, ui->bounds.w - 2 * edge));
    const Box card = {box_centre(ui->bounds).x - width / 2,
                      place_vertically(ui, height + 2 * edge, true) + edge, width, height};
    draw_panel(ui->canvas, box_inset(card, -2, -2), 20, 0, RAISED);
    draw_panel(ui->canvas, card, 18, 0, PANEL);
    const Box inside = box_inset(card, padding, padding);
    layout_area(layout, inside);
    layout->widest_run = 0;
    return (Container){inside, measurement};
}

Container ui_dialog(Ui *ui, const char *title, const char *text) {
    const Container card = ui_card(ui, DIALOG_WIDTH);
    ui_heading(ui, title);
    ui_text(ui, SIZE_BODY, MUTED, text);
    ui_gap(ui, GAP);
    return card;
}

void ui_end_card(Ui *ui, Container card) {
    Layout *layout = &ui->layout;
    layout_measured(layout, card.measurement, layout_rest(layout).y - card.box.y);
    layout_measured(layout, card.measurement + 1, layout->widest_run);
    draw_scroll_bar(ui);
}

Container ui_panel(Ui *ui) {
    Box box = layout_rest(&ui->layout);
    const int measurement = layout_measurement(&ui->layout);
    box.h = fmaxf(2 * CORNER, ui->layout.measurements[measurement]);
    draw_panel(ui->canvas, box, CORNER, 0, PANEL);
    ui_gap(ui, PANEL_PADDING);
    ui->layout.column = box_inset(ui->layout.column, PANEL_PADDING, 0);
    return (Container){box, measurement};
}

void ui_end_panel(Ui *ui, Container panel) {
    ui_gap(ui, PANEL_PADDING);
    ui->layout.column = box_inset(ui->layout.column, -PANEL_PADDING, 0);
    layout_measured(&ui->layout, panel.measurement, ui->layout.column.y - panel.box.y);
}
