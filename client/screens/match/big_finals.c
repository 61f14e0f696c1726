/* What the big screen shows between a cup's last rounds, and after them. */
#include "client/screens/match/big_parts.h"

static void name_line(Ui *ui, const char *id, Box box, float units, Color color, const Name *name) {
    const TextStyle style = {fminf(units * big_unit(ui), box.h / 1.2F), color,
                             .align = ALIGN_CENTRE};
    const Label label = label_line(ui, style, verbatim("%s", name->text), box.w);
    ui_label(ui, ROLE_TEXT, id, &label, box);
}

static void pairing(Ui *ui, Box box, const CupRow *one, const CupRow *other) {
    const float unit = big_unit(ui);
    draw_panel(ui->canvas, box, 16, 0, PANEL);
    ui_begin_node(ui, ROLE_GROUP, verbatim("pairing.%d", one->number).chars, box, "");
    box = box_inset(box, unit, box.h / 12);
    const float height = box.h;
    name_line(ui, "one", box_cut_top(&box, 0.39F * height), 3, MINT, &one->name);
    /* TRANSLATORS: between the names of two players who meet next. */
    big_text(ui, ROLE_TEXT, "against", box_cut_top(&box, 0.22F * height), 1.3F, ALIGN_CENTRE,
             (Notice){MUTED, tr(ui->language, "against")});
    name_line(ui, "other", box, 3, CORAL, &other->name);
    ui_end_node(ui);
}

void big_pairings(Ui *ui, Box box, const CupView *cup) {
    enum { MOST = 2 };
    const CupRow *firsts[MOST];
    int count = 0;
    for (int i = 0; i < cup->count && count < MOST; i++) {
        const CupRow *opponent = cup_view_opponent(cup, &cup->standings[i]);
        if (opponent != NULL && opponent > &cup->standings[i]) {
            firsts[count++] = &cup->standings[i];
        }
    }
    const float gap = big_unit(ui);
    const float height = fminf(14 * gap, (box.h - gap) / 2);
    box_cut_top(&box, (box.h + gap - (float)count * (height + gap)) / 2);
    for (int i = 0; i < count; i++) {
        pairing(ui, box_cut_top(&box, height), firsts[i], cup_view_opponent(cup, firsts[i]));
        box_cut_top(&box, gap);
    }
}

void big_podium(Ui *ui, Box box, const CupView *cup) {
    static const int COLUMNS[] = {1, 0, 2};
    static const float HEIGHTS[] = {0.8F, 0.56F, 0.4F};
    const Color colors[] = {GOLD, INK, CORAL};
    const float unit = big_unit(ui);
    const CupRow *champion = cup_view_champion(cup);
    if (champion != NULL) {
        big_text(ui, ROLE_ALERT, "champion", box_cut_top(&box, box.h / 4), 2.8F, ALIGN_CENTRE,
                 (Notice){GOLD, tr(ui->language, "%s is the champion!", champion->name.text)});
    }
    const float pitch = (box.w + unit) / 3;
    for (int place = 0; place < 3 && place < cup->count; place++) {
        const float height = fminf(HEIGHTS[place] * box.h, box.h - 2.6F * unit);
        const Box step = {box.x + pitch * (float)COLUMNS[place], box.y + box.h - height,
                          pitch - unit, height};
        draw_panel(ui->canvas, step, 16, 0, color_mix(PANEL, colors[place], 0.16F));
        draw_panel(ui->canvas, step, 16, 3, colors[place]);
        ui_begin_node(ui, ROLE_GROUP, verbatim("step.%d", place + 1).chars, step, "");
        big_text(ui, ROLE_TEXT, "place", step, 6, ALIGN_CENTRE,
                 (Notice){colors[place], verbatim("%d", place + 1)});
        name_line(ui, "name", (Box){step.x, step.y - 2.6F * unit, step.w, 2.4F * unit}, 1.8F, INK,
                  &cup->standings[place].name);
        ui_end_node(ui);
    }
}
