#include "client/screens/court/figures.h"

#include "client/storage/records.h"

#include <math.h>

enum { LABEL_HEIGHT = 26, VALUE_HEIGHT = 38, NEWS_HEIGHT = 26, VALUE_SIZE = SIZE_ITEM + 4 };

Figure rally_figure(const Language *language, int returns) {
    return (Figure){"rally", tr(language, "Longest rally"), .value = verbatim("%d", returns)};
}

Figure speed_figure(const Language *language, int units_per_second) {
    return (Figure){"speed", tr(language, "Fastest return"),
                    .value = units_per_second > 0
                                 ? tr(language, "%d km/h", speed_in_kmh(units_per_second))
                                 : verbatim("–")};
}

static void begin_figure(Ui *ui, const Figure *figure, Box box) {
    Node *node = ui_begin_node(ui, ROLE_TEXT, figure->id, box, figure->label.chars);
    node->value = nodes_keep(ui->nodes, figure->value.chars);
    node->help = nodes_keep(ui->nodes, figure->news.text.chars);
}

static void draw_column(Ui *ui, const Figure *figure, Box box) {
    begin_figure(ui, figure, box);
    ui_caption_line(ui, (TextStyle){SIZE_LABEL, MUTED, .align = ALIGN_CENTRE}, figure->label,
                    box_cut_top(&box, LABEL_HEIGHT));
    ui_caption_line(ui, (TextStyle){VALUE_SIZE, INK, .align = ALIGN_CENTRE}, figure->value,
                    box_cut_top(&box, VALUE_HEIGHT));
    ui_caption_line(ui, (TextStyle){SIZE_LABEL + 1, figure->news.color, .align = ALIGN_CENTRE},
                    figure->news.text, box_cut_top(&box, NEWS_HEIGHT));
    ui_end_node(ui);
}

static void draw_line_of(Ui *ui, const Figure *figure) {
    const float width = layout_rest(&ui->layout).w;
    const Label value =
        label_line(ui, (TextStyle){SIZE_BODY, INK, .align = ALIGN_RIGHT}, figure->value, width / 2);
    const float rest = width - value.size.x - GAP;
    const Label label =
        label_wrapped(ui, (TextStyle){SIZE_LABEL, .color = MUTED}, figure->label, rest);
    const Label news = label_wrapped(ui, (TextStyle){SIZE_LABEL, .color = figure->news.color},
                                     figure->news.text, rest);
    Box box = layout_block(&ui->layout, fmaxf(label.size.y + news.size.y, value.size.y) + 6);
    begin_figure(ui, figure, box);
    ui_caption(ui, &value, box);
    ui_caption(ui, &label, box_cut_top(&box, box.h - news.size.y));
    ui_caption(ui, &news, (Box){box.x, box.y - 3, box.w, box.h});
    ui_end_node(ui);
}

static bool fits_column(const Ui *ui, const Figure *figure, float width) {
    return 0.8F * label_width(ui, SIZE_LABEL, figure->label) <= width &&
           0.72F * label_width(ui, VALUE_SIZE, figure->value) <= width &&
           0.8F * label_width(ui, SIZE_LABEL + 1, figure->news.text) <= width;
}

void draw_figures(Ui *ui, const Figure *figures, int count) {
    const float pitch = (layout_rest(&ui->layout).w + GAP) / (float)count;
    bool has_news = false;
    bool side_by_side = true;
    for (int i = 0; i < count; i++) {
        has_news |= !text_is_empty(&figures[i].news.text);
        side_by_side &= fits_column(ui, &figures[i], pitch - GAP);
    }
    if (side_by_side) {
        Box box = layout_block(&ui->layout,
                               LABEL_HEIGHT + VALUE_HEIGHT + (has_news ? (float)NEWS_HEIGHT : 0));
        for (int i = 0; i < count; i++) {
            draw_column(ui, &figures[i], box_cut_left(&box, pitch - GAP));
        }
    }
    for (int i = 0; i < count && !side_by_side; i++) {
        draw_line_of(ui, &figures[i]);
    }
    layout_block(&ui->layout, GAP);
}
