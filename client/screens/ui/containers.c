#include "client/screens/ui/containers.h"

#include <math.h>

enum { PAGE_WIDTH = 1120, DIALOG_WIDTH = 720, PANEL_PADDING = 6, CARD_EDGE = 8 };
/* In a window at least this high, a page's heading stays put while the rest scrolls. */
enum { FIXED_HEADING_FROM = 420 };

static float margin(const Ui *ui) {
    if (ui->bounds.w < 300) {
        return 8;
    }
    return ui_is_small(ui) ? 14 : 40;
}

static float card_padding(const Ui *ui) {
    return ui_is_small(ui) ? 1.3F * margin(ui) : 36;
}

/* A rounded panel is a sprite of its own size, and a list may be thousands of rows long. So only
 * its two ends are sprites, and a fill lies between them. The colour must be opaque. */
static void draw_tall_panel(Ui *ui, Box box, float radius, Color color) {
    const float end = fminf(box.h, 2 * radius + 2);
    const float top = fmaxf(box.y + end / 2, ui->view.y);
    const float bottom = fminf(box.y + box.h - end / 2, ui->view.y + ui->view.h);
    draw_panel(ui->canvas, (Box){box.x, box.y, box.w, end}, radius, 0, color);
    draw_panel(ui->canvas, (Box){box.x, box.y + box.h - end, box.w, end}, radius, 0, color);
    if (bottom > top) {
        canvas_fill(ui->canvas, (Box){box.x, top, box.w, bottom - top}, color);
    }
}

/* Makes `view` the part of the window that scrolls, for contents of that height. Returns their top,
 * which is `wanted_top` if they fit there. */
static float scroll_in(Ui *ui, Box view, float height, float wanted_top) {
    ui->overflow = fmaxf(0, height - view.h);
    const float scroll = fminf(ui->position.cursor.scroll, ui->overflow);
    ui_set_view(ui, view, scroll);
    return fmaxf(view.y, fminf(wanted_top, view.y + view.h - height)) - scroll;
}

static void end_scrolling(Ui *ui) {
    const Box view = ui->view;
    if (ui->overflow > 0) {
        const float length = fmaxf(24, view.h * view.h / (view.h + ui->overflow));
        const float y = view.y + (view.h - length) * ui->view_scroll / ui->overflow;
        draw_panel(ui->canvas, (Box){view.x + view.w - 6, y, 4, length}, 2, 0, LINE);
    }
    ui_set_view(ui, canvas_bounds(ui->canvas), 0);
}

/* Takes the title and the Back button off the top of `area`. */
static void page_heading(Ui *ui, Box *area, const Text *title) {
    const Hint back = ui_back_hint(ui);
    const float back_width = fminf(ui_hint_width(ui, &back), 0.4F * area->w);
    const TextStyle style = {ui_is_small(ui) ? SIZE_TITLE - 10 : SIZE_TITLE, .color = INK};
    const Label label =
        label_within(ui, style, *title, area->w - back_width - GAP, 1.4F * ROW_HEIGHT);
    Box header = box_cut_top(area, fmaxf(ROW_HEIGHT, label.size.y));
    const Box button = box_cut_right(&header, back_width);
    ui_set_title(ui, *title);
    ui_label(ui, ROLE_HEADING, "title", &label, header);
    if (ui_hint_at(ui, button, &back)) {
        ui->press.action = ACTION_BACK;
    }
    box_cut_top(area, ui_is_small(ui) ? 8 : 20);
}

Container ui_page(Ui *ui, Text title) {
    const int measurement = layout_measurement(&ui->layout);
    const float height = ui->layout.measurements[measurement];
    Box view = ui->bounds;
    view.h -= ui->layout.measurements[layout_measurement(&ui->layout)];
    const float width = fminf(PAGE_WIDTH, view.w - 2 * margin(ui));
    Box area = {view.x + (view.w - width) / 2, view.y + margin(ui), width,
                ui->bounds.h - 2 * margin(ui)};
    const bool titled = !text_is_empty(&title);
    const bool fixed_heading = titled && ui->bounds.h >= FIXED_HEADING_FROM;
    if (fixed_heading) {
        page_heading(ui, &area, &title);
        box_cut_top(&view, area.y - view.y);
    }
    const float wanted_top = titled ? view.y : ui->bounds.y + (ui->bounds.h - height) / 2;
    const float top = scroll_in(ui, view, height, wanted_top);
    area.y += top - view.y;
    if (titled && !fixed_heading) {
        page_heading(ui, &area, &title);
    }
    layout_area(&ui->layout, area);
    return (Container){{area.x, top, area.w, area.h}, measurement};
}

/* The first posted notice, or else the help for the focus. A finger has no focus to explain until
 * it has tapped something. Returns the height that it takes. */
static float page_foot(Ui *ui, Box page) {
    const float bottom = ui->bounds.y + ui->bounds.h - margin(ui) / 2;
    const SDL_FPoint most = {page.w, ui->bounds.h / 3};
    if (ui->posted_count > 0) {
        const Banner banner = banner_measure(ui, &ui->posted[0], 1, most);
        ui_banner(ui, &banner,
                  (SDL_FPoint){box_centre(page).x - banner.size.x / 2, bottom - banner.size.y});
        return banner.size.y + margin(ui) / 2 + 4;
    }
    const Node *focus = nodes_find(ui->nodes, ui->position.cursor.focus);
    if (focus == NULL || focus->help[0] == '\0' || (ui_by_touch(ui) && !ui->tapped_focus)) {
        return 0;
    }
    const Label help = label_within(ui, (TextStyle){SIZE_NOTE, .color = MUTED},
                                    verbatim("%s", focus->help), most.x, most.y - GAP);
    ui_label(ui, ROLE_TEXT, "help", &help,
             (Box){page.x, bottom - help.size.y, page.w, help.size.y});
    return help.size.y + margin(ui) / 2 + 6;
}

bool ui_end_page(Ui *ui, Container page) {
    Layout *layout = &ui->layout;
    const float bottom_margin = fminf(margin(ui), 14);
    layout_measured(layout, page.measurement, layout_rest(layout).y - page.box.y + bottom_margin);
    end_scrolling(ui);
    layout_measured(layout, page.measurement + 1, page_foot(ui, page.box));
    return ui_take(ui, ACTION_BACK);
}

/* As many of the posted notices as fit in a third of the height. Returns the space below them. */
static Box notices_over_card(Ui *ui) {
    Box view = ui->bounds;
    SDL_FPoint most = {view.w - 2 * CARD_EDGE, view.h / 3};
    for (int i = 0; i < ui->posted_count; i++) {
        const Banner banner = banner_measure(ui, &ui->posted[i], 1, most);
        if (banner.size.y <= most.y && (i == 0 || !banner.label.cut)) {
            const Box line = box_cut_top(&view, banner.size.y + CARD_EDGE);
            ui_banner(ui, &banner,
                      (SDL_FPoint){box_centre(line).x - banner.size.x / 2, line.y + CARD_EDGE});
            most.y -= line.h;
        }
    }
    return view;
}

Container ui_card(Ui *ui, const char *id, float least_width) {
    Layout *layout = &ui->layout;
    const Box view = notices_over_card(ui);
    Node *node = ui_begin_dialog(ui, id);
    const float padding = card_padding(ui);
    const int measurement = layout_measurement(layout);
    const float buttons = layout->measurements[layout_measurement(layout)];
    const float height = layout->measurements[measurement] + 2 * padding;
    const float width =
        fminf(fmaxf(least_width, buttons) + 2 * padding, fminf(PAGE_WIDTH, view.w - 2 * CARD_EDGE));
    const float whole = height + 2 * CARD_EDGE;
    const float top = scroll_in(ui, view, whole, box_centre(ui->bounds).y - whole / 2);
    const Box card = {box_centre(view).x - width / 2, top + CARD_EDGE, width, height};
    node->box = card;
    node->view = view;
    node->scroll = ui->view_scroll;
    draw_tall_panel(ui, box_inset(card, -2, -2), 20, RAISED);
    draw_tall_panel(ui, card, 18, PANEL);
    const Box inside = box_inset(card, padding, padding);
    layout_area(layout, inside);
    layout->widest_run = 0;
    return (Container){inside, measurement};
}

Container ui_dialog(Ui *ui, const char *id, Text title, Text text) {
    const Container card = ui_card(ui, id, DIALOG_WIDTH);
    ui_heading(ui, title);
    ui_text(ui, "text", ui_is_small(ui) ? SIZE_NOTE + 1 : SIZE_BODY, MUTED, text);
    ui_gap(ui, GAP / 2.0F);
    return card;
}

void ui_end_card(Ui *ui, Container card) {
    Layout *layout = &ui->layout;
    layout_measured(layout, card.measurement, layout_rest(layout).y - card.box.y);
    layout_measured(layout, card.measurement + 1, layout->widest_run);
    ui_end_node(ui);
    end_scrolling(ui);
}

static void indented(Ui *ui, Role role, const char *id, TextStyle style, const Text *text) {
    const Label label = label_wrapped(ui, style, *text, ui->layout.column.w - 2 * ui_indent(ui));
    const Box box = layout_block(&ui->layout, label.size.y + 14);
    ui_label(ui, role, id, &label, box_inset(box, ui_indent(ui), 0));
}

void ui_section(Ui *ui, const char *id, Text title) {
    const Text capitals = text_capitals(ui->language, title.chars);
    indented(ui, ROLE_HEADING, id, capitals_style(MINT, ALIGN_LEFT), &capitals);
}

void ui_panel_text(Ui *ui, const char *id, Color color, Text text) {
    indented(ui, ROLE_TEXT, id, (TextStyle){SIZE_NOTE, .color = color}, &text);
}

Container ui_panel(Ui *ui, const char *id, Text title) {
    Box box = layout_rest(&ui->layout);
    const int measurement = layout_measurement(&ui->layout);
    box.h = fmaxf(2 * CORNER, ui->layout.measurements[measurement]);
    draw_tall_panel(ui, box, CORNER, PANEL);
    ui_begin_node(ui, ROLE_GROUP, id, box, title.chars);
    ui_gap(ui, PANEL_PADDING);
    ui->layout.column = box_inset(ui->layout.column, PANEL_PADDING, 0);
    if (!text_is_empty(&title)) {
        ui_section(ui, "heading", title);
    }
    return (Container){box, measurement};
}

void ui_end_panel(Ui *ui, Container panel) {
    ui_gap(ui, PANEL_PADDING);
    ui->layout.column = box_inset(ui->layout.column, -PANEL_PADDING, 0);
    layout_measured(&ui->layout, panel.measurement, ui->layout.column.y - panel.box.y);
    ui_end_node(ui);
}
