/* The ladder: eight rivals, each opened by beating the one before. */
#include "client/screens/court/summary.h"
#include "client/screens/screens.h"

#include <math.h>

typedef struct RivalsState {
    bool focused; /* on the next rival, once */
} RivalsState;

static void draw_tile(Ui *ui, Box box, int rung, const Records *records, bool focused) {
    const Level level = rival_level(rung);
    const Character *character = character_of(level);
    const WinLoss score = records->levels[level];
    const bool open = rung <= records_open_rung(records);
    const bool beaten = score.wins > 0;
    const Color accent = open ? character->color : MUTED;
    draw_panel(ui->canvas, box, 14, 0, focused ? color_mix(PANEL, accent, 0.16F) : PANEL);
    if (focused || (open && !beaten)) {
        draw_panel(ui->canvas, box, 14, focused ? 3 : 1.5F, color_fade(accent, focused ? 1 : 0.5F));
    }
    const Mood mood = !open ? MOOD_HIDDEN : focused ? MOOD_FIERCE : beaten ? MOOD_UPSET : MOOD_CALM;
    const float size = fminf(box.h - 74, 0.6F * box.w);
    const float x = box_centre(box).x;
    draw_face(ui->canvas, face_of(level, mood), (SDL_FPoint){x, box.y + (box.h - 54) / 2}, size);
    draw_textf(&ui->pen, box.x + 14, box.y + 20, label_style(MUTED, ALIGN_LEFT), "%d", rung);
    draw_text(&ui->pen, x, box.y + box.h - 45,
              (TextStyle){SIZE_ITEM, open ? INK : MUTED, .align = ALIGN_CENTRE},
              open ? character->title : "?");
    const Notice standing =
        beaten ? notice(GOLD, "Won %d, lost %d", score.wins, score.losses)
        : open ? notice(accent, score.losses > 0 ? "Lost %d" : "Up next", score.losses)
               : notice(MUTED, "Locked");
    draw_text(&ui->pen, x, box.y + box.h - 18,
              (TextStyle){SIZE_LABEL, standing.color, ALIGN_CENTRE, .fit = box.w - 16},
              standing.text);
}

/* A rival's weakness is told only to a player who has lost to it. */
static Notice about(int rung, const Records *records) {
    const Level level = rival_level(rung);
    const Character *character = character_of(level);
    const int open = records_open_rung(records);
    if (rung > open) {
        return notice(MUTED, "Each win opens the next rival. Beat %s first.",
                      level_title(rival_level(open)));
    }
    return notice(INK, "%s %s", character->introduction,
                  records->levels[level].losses > 0 ? character->hint : "");
}

static void rivals_run(App *app, void *state) {
    Ui *ui = &app->ui;
    RivalsState *rivals = state;
    const Records *records = &app->records.records;
    if (!rivals->focused) {
        rivals->focused = true;
        ui_set_focus(ui, records_open_rung(records) - 1);
    }
    const Container page = ui_page(ui, "Rivals");
    const Box room = layout_rest(&ui->layout);
    const int across = room.w < 600 ? 2 : 4;
    const int down = RIVAL_COUNT / across;
    const float footer = room.w < 600 ? 104 : 64;
    const float height = SDL_clamp((room.h - footer) / (float)down, 140.0F, 250.0F);
    const Box grid = layout_block(&ui->layout, height * (float)down);
    const float width = (grid.w + GAP) / (float)across;
    for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
        const int row = (rung - 1) / across;
        const Box box = {grid.x + width * (float)((rung - 1) % across),
                         grid.y + height * (float)row, width - GAP, height - GAP};
        draw_tile(ui, box, rung, records, ui_widget(ui, box, level_title(rival_level(rung))));
        if (ui_chosen(ui) && rung <= records_open_rung(records)) {
            const Destination destination = {
                SCREEN_MATCH, .request = {VISIT_ALONE, .rules = app->rules, .rival = rung}};
            navigation_replace(&app->navigation, &destination);
        }
    }
    const Notice text = about(SDL_clamp(ui->position.focus + 1, 1, RIVAL_COUNT), records);
    ui_text(ui, SIZE_NOTE, text.color, text.text);
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

static void rivals_open(App *app, void *state, const Destination *destination) {
    (void)state, (void)destination;
    app_refresh_records(app);
}

const Screen RIVALS_SCREEN = {sizeof(RivalsState), .open = rivals_open, .run = rivals_run};
