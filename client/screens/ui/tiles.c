#include "client/screens/ui/tiles.h"

#include <math.h>

enum { LEAST_WIDTH = 300, LEAST_TEXT_WIDTH = 190, TILE_CORNER = 16, LINE_GAP = 4 };

typedef struct Metrics {
    float title, detail, picture, padding, least_height;
} Metrics;

typedef struct TileText {
    Label title, detail;
} TileText;

static Metrics metrics_for(const Ui *ui, TileSize size) {
    if (ui_is_small(ui)) {
        return size == TILE_LARGE ? (Metrics){SIZE_ITEM + 1, SIZE_LABEL + 1, 64, 14, 112}
                                  : (Metrics){SIZE_BODY, SIZE_LABEL, 48, 12, 80};
    }
    return size == TILE_LARGE ? (Metrics){SIZE_TITLE - 6, SIZE_NOTE + 1, 124, 26, 210}
                              : (Metrics){SIZE_ITEM - 1, SIZE_LABEL + 1, 64, 18, 132};
}

static bool tile(Ui *ui, Tile *tile, const TileText *text, Box box, const Metrics *metrics) {
    const bool focused =
        ui_begin_control(ui, ROLE_BUTTON, TAKES_FOCUS, tile->id, box, tile->title.chars);
    ui->control->value = nodes_keep(ui->nodes, tile->detail.chars);
    draw_panel(ui->canvas, box, TILE_CORNER, 0,
               color_mix(PANEL, tile->accent, focused ? 0.17F : 0.04F));
    draw_panel(ui->canvas, box, TILE_CORNER, focused ? 3 : 1.5F,
               color_fade(tile->accent, focused ? 1 : 0.3F));
    Box inside = box_inset(box, metrics->padding, (box.h - metrics->picture) / 2);
    tile->picture = metrics->picture > 0 ? box_cut_left(&inside, metrics->picture) : (Box){0};
    inside.x += metrics->picture > 0 ? metrics->padding - GAP : 0;
    inside.y = box.y + (box.h - text->title.size.y - LINE_GAP - text->detail.size.y) / 2;
    ui_caption(ui, &text->title, box_cut_top(&inside, text->title.size.y));
    box_cut_top(&inside, LINE_GAP);
    ui_caption(ui, &text->detail, box_cut_top(&inside, text->detail.size.y));
    ui_end_node(ui);
    return ui_chosen(ui);
}

int ui_tiles(Ui *ui, Tile *tiles, int count, TileSize size) {
    SDL_assert_release(count <= TILE_LIMIT);
    Metrics metrics = metrics_for(ui, size);
    const float gap = ui_is_small(ui) ? GAP : 20;
    const float whole = layout_rest(&ui->layout).w;
    const int across = (whole + gap) / (float)count - gap >= LEAST_WIDTH ? count : 1;
    const float width = (whole + gap) / (float)across - gap;
    float text_width = width - metrics.picture - 3 * metrics.padding;
    if (text_width < LEAST_TEXT_WIDTH) {
        metrics.picture = 0;
        text_width = width - 2 * metrics.padding;
    }
    TileText texts[TILE_LIMIT];
    float height = metrics.least_height;
    for (int i = 0; i < count; i++) {
        /* No taller than the window, so that the focus can always be seen whole. */
        const float most = ui->bounds.h / 4;
        texts[i].title = label_within(ui, (TextStyle){metrics.title, .color = INK}, tiles[i].title,
                                      text_width, most);
        texts[i].detail = label_wrapped(ui, (TextStyle){metrics.detail, .color = MUTED},
                                        tiles[i].detail, text_width);
        height = fmaxf(height, texts[i].title.size.y + LINE_GAP + texts[i].detail.size.y +
                                   2 * metrics.padding);
    }
    int chosen = -1;
    Box line = {0};
    for (int i = 0; i < count; i++) {
        if (i % across == 0) {
            line = layout_block(&ui->layout, height + gap);
        }
        const Box box = {line.x + (width + gap) * (float)(i % across), line.y, width, height};
        if (tile(ui, &tiles[i], &texts[i], box, &metrics)) {
            chosen = i;
        }
    }
    return chosen;
}
