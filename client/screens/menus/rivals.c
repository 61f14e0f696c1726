/* The ladder: eight rivals, each opened by beating the one before. */
#include "client/screens/court/face.h"
#include "client/screens/screens.h"

#include <math.h>

enum { LEAST_TILE_WIDTH = 150 };

static Notice standing(const Language *language, int rung, const Records *records) {
    const Level level = rival_level(rung);
    const WinLoss score = records->levels[level];
    if (score.wins > 0) {
        return (Notice){GOLD, tr(language, "Won %d, lost %d", score.wins, score.losses)};
    }
    if (rung > records_open_rung(records)) {
        return (Notice){MUTED, tr(language, "Locked")};
    }
    return (Notice){character_of(level)->color, score.losses > 0
                                                    ? tr(language, "Lost %d", score.losses)
                                                    : tr(language, "Up next")};
}

/* A rival's weakness is told only to a player who has lost to it. */
static Text about(const Language *language, int rung, const Records *records) {
    const Level level = rival_level(rung);
    const Character *character = character_of(level);
    const int open = records_open_rung(records);
    if (rung > open) {
        return tr(language, "Each win opens the next rival. Beat %s first.",
                  level_title(language, rival_level(open)).chars);
    }
    return tr_msgid(language,
                    records->levels[level].losses > 0 ? character->hint : character->introduction);
}

static Mood mood_for(bool open, bool focused, bool beaten) {
    if (!open) {
        return MOOD_HIDDEN;
    }
    if (focused) {
        return MOOD_FIERCE;
    }
    return beaten ? MOOD_UPSET : MOOD_CALM;
}

static bool rival_tile(Ui *ui, Box box, int rung, const Records *records) {
    const Level level = rival_level(rung);
    const bool open = rung <= records_open_rung(records);
    const bool beaten = records->levels[level].wins > 0;
    const Color accent = open ? character_of(level)->color : MUTED;
    const Text name = open ? level_title(ui->language, level) : tr(ui->language, "Rival %d", rung);
    const Notice state = standing(ui->language, rung, records);
    const bool focused = ui_begin_control(ui, ROLE_BUTTON, TAKES_FOCUS,
                                          verbatim("rival.%d", rung).chars, box, name.chars);
    ui->control->value = nodes_keep(ui->nodes, state.text.chars);
    ui_help(ui, about(ui->language, rung, records));
    draw_panel(ui->canvas, box, 14, 0, focused ? color_mix(PANEL, accent, 0.16F) : PANEL);
    if (focused || (open && !beaten)) {
        draw_panel(ui->canvas, box, 14, focused ? 3 : 1.5F, color_fade(accent, focused ? 1 : 0.5F));
    }
    Box inside = box_inset(box, 8, 6);
    const Box portrait = box_cut_top(&inside, inside.h - 56);
    draw_face(ui->canvas, face_of(level, mood_for(open, focused, beaten)), box_centre(portrait),
              fminf(portrait.h - 8, 0.6F * box.w));
    ui_caption_line(ui, (TextStyle){SIZE_ITEM - 2, open ? INK : MUTED, .align = ALIGN_CENTRE}, name,
                    box_cut_top(&inside, 30));
    ui_caption_line(ui, (TextStyle){SIZE_LABEL, state.color, .align = ALIGN_CENTRE}, state.text,
                    inside);
    ui_end_node(ui);
    return ui_chosen(ui) && open;
}

static void rivals_run(App *app, void *state) {
    (void)state;
    Ui *ui = &app->ui;
    const Records *records = &app->records.records;
    const Container page = ui_page(ui, tr(ui->language, "Rivals"));
    const Box room = layout_rest(&ui->layout);
    int across = 4;
    while (across > 1 && room.w / (float)across < LEAST_TILE_WIDTH) {
        across /= 2;
    }
    const int down = RIVAL_COUNT / across;
    const float height = SDL_clamp((room.h - 40) / (float)down, 126.0F, 260.0F);
    const Box grid = layout_block(&ui->layout, height * (float)down - GAP);
    const float width = (grid.w + GAP) / (float)across;
    for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
        const int row = (rung - 1) / across;
        const Box box = {grid.x + width * (float)((rung - 1) % across),
                         grid.y + height * (float)row, width - GAP, height - GAP};
        if (rival_tile(ui, box, rung, records)) {
            const Destination destination = {
                SCREEN_MATCH, .request = {VISIT_ALONE, .rules = app->rules, .rival = rung}};
            navigation_replace(&app->navigation, &destination);
        }
        if (rung == records_open_rung(records)) {
            ui_focus_first(ui);
        }
    }
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

static void rivals_open(App *app, void *state, const Destination *destination) {
    (void)state, (void)destination;
    app_refresh_records(app);
}

const Screen RIVALS_SCREEN = {.open = rivals_open, .run = rivals_run};
