/* The player's records: the rating and its chart, personal bests, and wins and losses. */
#include "client/screens/court/summary.h"
#include "client/screens/screens.h"

#include <math.h>

enum { LINE_HEIGHT = 38, INSET = 22, COLUMN_WIDTH = 400, LEAST_CHART_SPAN = 160 };

static float chart_y(Box chart, int low, int high, int rating) {
    return chart.y + chart.h * (float)(high - rating) / (float)(high - low);
}

/* The latest ratings, against a line for each level that is in range. */
static void draw_chart(Ui *ui, Box box, const Records *records) {
    int low = RATING_MAX;
    int high = RATING_MIN;
    for (int i = 0; i < records->rating_count; i++) {
        low = SDL_min(low, records->ratings[i] - LEAST_CHART_SPAN / 2);
        high = SDL_max(high, records->ratings[i] + LEAST_CHART_SPAN / 2);
    }
    const Box chart = {box.x + 82, box.y, box.w - 90, box.h};
    for (Level level = LEVEL_EASY; level <= LEVEL_EXPERT; level++) {
        const int rating = RATING_EASY + RATING_PER_LEVEL * ((int)level - LEVEL_EASY);
        const float y = chart_y(chart, low, high, rating);
        if (rating >= low && rating <= high) {
            canvas_fill(ui->canvas, (Box){chart.x - 6, y, chart.w + 14, 1}, LINE);
            draw_text(&ui->pen, box.x, y, (TextStyle){SIZE_LABEL, .color = MUTED},
                      level_title(level));
        }
    }
    const float pitch = chart.w / (float)SDL_max(records->rating_count - 1, 5);
    SDL_FPoint last = {0};
    for (int i = 0; i < records->rating_count; i++) {
        const SDL_FPoint at = {chart.x + pitch * (float)i,
                               chart_y(chart, low, high, records->ratings[i])};
        if (i > 0) {
            draw_line(ui->canvas, last, at, 3, MINT);
        }
        last = at;
    }
    draw_disc(ui->canvas, last, 7, GOLD);
}

static void rating_panel(Ui *ui, const Records *records) {
    const Container panel = ui_panel(ui);
    ui_section(ui, "RATING");
    const Box box = box_inset(layout_block(&ui->layout, 70), INSET, 0);
    const float y = box_centre(box).y;
    if (records->rating_count == 0) {
        draw_text(&ui->pen, box.x, y, (TextStyle){SIZE_NOTE, MUTED, .fit = box.w},
                  "Play the computer to get a rating.");
    } else {
        const float width = draw_textf(&ui->pen, box.x, y, (TextStyle){64, .color = INK}, "%d",
                                       records->rating.value)
                                .x;
        draw_text(&ui->pen, box.x + box.w, y + 10,
                  (TextStyle){SIZE_NOTE, MUTED, ALIGN_RIGHT, .fit = box.w - width - 16},
                  rating_in_words(records->rating.value).text);
        draw_chart(ui, box_inset(layout_block(&ui->layout, ui_is_small(ui) ? 130 : 200), INSET, 14),
                   records);
    }
    ui_end_panel(ui, panel);
}

static void bests_panel(Ui *ui, const Bests *bests) {
    const Figure figures[] = {figure("RALLY", "%d", bests->longest_rally),
                              figure("FASTEST", "%d km/h", speed_in_kmh(bests->fastest_return)),
                              figure("ENDLESS", "%d", bests->endless_rally)};
    const Container panel = ui_panel(ui);
    ui_section(ui, "YOUR BEST");
    ui_gap(ui, 6);
    draw_figures(ui, figures, SDL_arraysize(figures));
    ui_end_panel(ui, panel);
}

/* A person's line has an unset level, and no face. Nothing is drawn for no matches. */
static void score_line(Ui *ui, Level level, const char *name, WinLoss score) {
    if (score.wins + score.losses == 0) {
        return;
    }
    const Box box = box_inset(layout_block(&ui->layout, LINE_HEIGHT), INSET, 0);
    const float y = box_centre(box).y;
    if (y < -LINE_HEIGHT || y > ui->bounds.h + LINE_HEIGHT) {
        return;
    }
    const float indent = level == LEVEL_UNSET ? 0 : 42;
    if (level != LEVEL_UNSET) {
        draw_face(ui->canvas, face_of(level, MOOD_CALM), (SDL_FPoint){box.x + 15, y}, 32);
    }
    draw_text(&ui->pen, box.x + indent, y,
              (TextStyle){SIZE_NOTE + 2, INK, .fit = box.w - 170 - indent}, name);
    const Box bar = {box.x + box.w - 160, y - 3, 64, 6};
    canvas_fill(ui->canvas, bar, LINE);
    if (score.wins > 0) {
        const float share = (float)score.wins / (float)(score.wins + score.losses);
        canvas_fill(ui->canvas, (Box){bar.x, bar.y, bar.w * share, bar.h}, MINT);
    }
    draw_textf(&ui->pen, box.x + box.w, y,
               (TextStyle){SIZE_NOTE + 2, score.wins > score.losses ? MINT : MUTED, ALIGN_RIGHT,
                           .fit = 88},
               "%d–%d", score.wins, score.losses);
}

static void scores_panel(Ui *ui, const Records *records) {
    const Container panel = ui_panel(ui);
    ui_section(ui,
               notice(MINT, "WON %d, LOST %d", records->total.wins, records->total.losses).text);
    for (Level level = LEVEL_LAST_RIVAL; level >= LEVEL_CLASSIC; level--) {
        score_line(ui, level, level_title(level), records->levels[level]);
    }
    if (records->friend_count > 0) {
        ui_section(ui, "PEOPLE");
    }
    for (int i = 0; i < records->friend_count; i++) {
        score_line(ui, LEVEL_UNSET, records->friends[i].name.text, records->friends[i].score);
    }
    ui_end_panel(ui, panel);
}

static void records_run(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    const Records *records = &app->records.records;
    /* There is nothing to focus, so the arrows scroll. */
    if (ui->press.action == ACTION_UP || ui->press.action == ACTION_DOWN) {
        ui->press = (Press){ACTION_SCROLL, .count = ui->press.action == ACTION_UP ? -2 : 2};
    }
    const Container page = ui_page(ui, "Records");
    Columns columns = layout_columns(&ui->layout, 2, COLUMN_WIDTH);
    layout_next_column(&ui->layout, &columns);
    rating_panel(ui, records);
    ui_gap(ui, GAP);
    bests_panel(ui, &records->bests);
    layout_next_column(&ui->layout, &columns);
    scores_panel(ui, records);
    layout_end_columns(&ui->layout, &columns);
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

static void records_open(App *app, void *state, const Destination *destination) {
    (void)state, (void)destination;
    app_refresh_records(app);
}

const Screen RECORDS_SCREEN = {.open = records_open, .run = records_run};
