#include "client/screens/court/podium.h"

#include "client/screens/court/cup_text.h"

enum { STEPS = 3, NAME_HEIGHT = 40, LOWEST_STEP = 44, STEP_RISE = 22, STEP_GAP = 6 };

static void draw_step(Ui *ui, Box column, const CupRow *row, int place) {
    const Color colors[STEPS] = {GOLD, INK, CORAL};
    const Color color = colors[place - 1];
    const float height = (float)(LOWEST_STEP + (STEPS - place) * STEP_RISE);
    const Box step = {column.x, column.y + column.h - height, column.w, height};
    const Box name = {step.x, step.y - NAME_HEIGHT, step.w, NAME_HEIGHT};
    const Text title = cup_name_text(ui->language, row);
    draw_panel(ui->canvas, step, CORNER, 0, color_fade(color, 0.16F));
    draw_panel(ui->canvas, step, CORNER, 2, color);
    /* TRANSLATORS: read aloud: a place on the podium, and a name. */
    ui_begin_node(ui, ROLE_TEXT, verbatim("podium.%d", place).chars,
                  (Box){name.x, name.y, name.w, name.h + step.h},
                  tr(ui->language, "Place %d: %s", place, title.chars).chars);
    ui_caption_line(ui, (TextStyle){SIZE_ITEM, color, .align = ALIGN_CENTRE}, verbatim("%d", place),
                    step);
    ui_caption_line(ui, (TextStyle){SIZE_BODY, color, .align = ALIGN_CENTRE}, title, name);
    ui_end_node(ui);
}

void draw_podium(Ui *ui, const CupView *cup) {
    /* The winner stands in the middle, with the runner-up on the left. */
    static const int COLUMNS[STEPS] = {1, 0, 2};
    const Box whole =
        layout_block(&ui->layout, NAME_HEIGHT + LOWEST_STEP + (STEPS - 1) * STEP_RISE);
    const float width = whole.w / STEPS;
    for (int i = 0; i < STEPS && i < cup->count; i++) {
        const Box column = {whole.x + width * (float)COLUMNS[i], whole.y, width, whole.h};
        draw_step(ui, box_inset(column, STEP_GAP / 2.0F, 0), &cup->standings[i], i + 1);
    }
    layout_block(&ui->layout, GAP);
}
