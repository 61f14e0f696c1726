/* The player's records: the rating and its chart, personal bests, and wins and losses. */
#include "client/screens/court/face.h"
#include "client/screens/court/figures.h"
#include "client/screens/screens.h"
#include "client/screens/ui/table.h"

#include <math.h>

enum { FACE_SIZE = 30, COLUMN_WIDTH = 400, LEAST_CHART_SPAN = 160 };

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
    ui_begin_node(ui, ROLE_IMAGE, "chart", box,
                  tr(ui->language, "Your rating after each of your latest matches").chars);
    Box chart = box_inset(box, 0, 14);
    const Box titles = box_cut_left(&chart, fminf(100, box.w / 3));
    float last_title_y = INFINITY;
    chart.w -= 8;
    for (Level level = LEVEL_EASY; level <= LEVEL_EXPERT; level++) {
        const int rating = RATING_EASY + RATING_PER_LEVEL * ((int)level - LEVEL_EASY);
        const float y = chart_y(chart, low, high, rating);
        if (rating >= low && rating <= high) {
            canvas_fill(ui->canvas, (Box){chart.x - 6, y, chart.w + 14, 1}, LINE);
        }
        if (rating >= low && rating <= high && last_title_y - y >= SIZE_LABEL) {
            ui_caption_line(ui, (TextStyle){SIZE_LABEL, .color = MUTED},
                            level_title(ui->language, level), (Box){titles.x, y, titles.w, 0});
            last_title_y = y;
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
    ui_end_node(ui);
}

static Text rating_in_words(const Language *language, int rating) {
    const float place = (float)(rating - RATING_EASY) / RATING_PER_LEVEL;
    const int nearest = SDL_clamp((int)lroundf(place), 0, LEVEL_EXPERT - LEVEL_EASY);
    const Text level = level_title(language, (Level)(LEVEL_EASY + nearest));
    if (place - (float)nearest > 0.2F) {
        /* TRANSLATORS: a level's name, such as "Hard", in this and the next two. */
        return tr(language, "You play better than the computer does on %s.", level.chars);
    }
    if (place - (float)nearest < -0.2F) {
        return tr(language, "The computer on %s is still a step ahead of you.", level.chars);
    }
    return tr(language, "You play as well as the computer does on %s.", level.chars);
}

static void rating_panel(Ui *ui, const Records *records) {
    const Container panel = ui_panel(ui, "rating-panel", tr(ui->language, "Rating"));
    if (records->rating_count == 0) {
        ui_panel_text(ui, "none", MUTED, tr(ui->language, "Play the computer to get a rating."));
    } else {
        const Box box = box_inset(layout_block(&ui->layout, 64), ui_indent(ui), 0);
        const Label rating = label_line(ui, (TextStyle){64, .color = INK},
                                        verbatim("%d", records->rating.value), box.w);
        ui_label(ui, ROLE_TEXT, "rating", &rating, box);
        ui_panel_text(ui, "meaning", MUTED, rating_in_words(ui->language, records->rating.value));
        const Box chart = layout_block(&ui->layout, ui_is_small(ui) ? 130 : 190);
        draw_chart(ui, box_inset(chart, ui_indent(ui), 0), records);
    }
    ui_end_panel(ui, panel);
}

static void bests_panel(Ui *ui, const Bests *bests) {
    const Language *language = ui->language;
    const Figure figures[] = {
        rally_figure(language, bests->longest_rally),
        speed_figure(language, bests->fastest_return),
        {"endless", tr(language, "Endless rally"), .value = verbatim("%d", bests->endless_rally)}};
    const Container panel = ui_panel(ui, "bests", tr(language, "Your best"));
    ui->layout.column = box_inset(ui->layout.column, ui_indent(ui), 0);
    draw_figures(ui, figures, SDL_arraysize(figures));
    ui->layout.column = box_inset(ui->layout.column, -ui_indent(ui), 0);
    ui_end_panel(ui, panel);
}

/* A person has an unset level, and no face. */
static void score_row(Ui *ui, const Table *table, Level level, Text name, WinLoss score) {
    const Text cells[] = {name, text_number(ui->language, score.wins),
                          text_number(ui->language, score.losses)};
    const bool has_face = level != LEVEL_UNSET && table->places[0].w > 5 * FACE_SIZE;
    if (has_face) {
        const SDL_FPoint at = {table->places[0].x + FACE_SIZE / 2.0F,
                               box_centre(table->rows.box).y};
        draw_face(ui->canvas, face_of(level, MOOD_CALM), at, FACE_SIZE);
    }
    ui_table_row(ui, table, verbatim("opponent.%d", table->rows.index).chars, cells, INK,
                 has_face ? FACE_SIZE + GAP : 0);
}

/* The computer's levels and rivals that have been played, the strongest first, and then people. */
static void scores_table(Ui *ui, const Records *records, Text title) {
    const Language *language = ui->language;
    const TableColumn columns[] = {{"name", tr(language, "Against"), NULL},
                                   {"won", tr(language, "Won"), "000"},
                                   {"lost", tr(language, "Lost"), "000"}};
    Level played[LEVEL_LAST_RIVAL + 1];
    int played_count = 0;
    for (Level level = LEVEL_LAST_RIVAL; level >= LEVEL_CLASSIC; level--) {
        if (records->levels[level].wins + records->levels[level].losses > 0) {
            played[played_count++] = level;
        }
    }
    Table table = ui_table(ui, "scores", title, columns, SDL_arraysize(columns),
                           played_count + records->friend_count, TAKES_NOTHING);
    while (ui_next_row(ui, &table.rows)) {
        const int index = table.rows.index;
        if (index < played_count) {
            const Level level = played[index];
            score_row(ui, &table, level, level_title(language, level), records->levels[level]);
        } else {
            const FriendRecord *friend = &records->friends[index - played_count];
            score_row(ui, &table, LEVEL_UNSET, verbatim("%s", friend->name.text), friend->score);
        }
    }
    ui_end_table(ui);
}

static void scores_panel(Ui *ui, const Records *records) {
    const WinLoss total = records->total;
    const Text title = tr(ui->language, "Won %d, lost %d", total.wins, total.losses);
    const Container panel = ui_panel(ui, "scores-panel", title);
    if (total.wins + total.losses == 0) {
        ui_panel_text(ui, "none", MUTED,
                      tr(ui->language, "Finish a match, and it is counted here."));
    } else {
        scores_table(ui, records, title);
    }
    ui_end_panel(ui, panel);
}

static void records_run(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    const Records *records = &app->records.records;
    const Container page = ui_page(ui, tr(ui->language, "Records"));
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
