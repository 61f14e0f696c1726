/* Two players at one machine each claim a control, by pressing it. */
#include "client/screens/court/court.h"
#include "client/screens/screens.h"

enum { SEAT_HEIGHT = 150, SEAT_WIDTH = 330 };

typedef struct TwoPlayersState {
    Source claimed[2];
} TwoPlayersState;

static bool is_claimed(const TwoPlayersState *state, Source source) {
    return source_equal(state->claimed[SIDE_LEFT], source) ||
           source_equal(state->claimed[SIDE_RIGHT], source);
}

/* The arrows prefer the right, where they are on the keyboard. Other controls prefer the left. */
static void claim_by_press(Ui *ui, TwoPlayersState *state) {
    const Source source = source_of_press(&ui->press);
    if (source.kind == SOURCE_ANY || source.kind == SOURCE_MOUSE || is_claimed(state, source) ||
        ui->press.action == ACTION_BACK) {
        return;
    }
    Side side = source.kind == SOURCE_ARROWS ? SIDE_RIGHT : SIDE_LEFT;
    if (state->claimed[side].kind != SOURCE_ANY) {
        side = side_other(side);
    }
    if (state->claimed[side].kind == SOURCE_ANY) {
        state->claimed[side] = source;
        ui->press.action = ACTION_NONE;
    }
}

static void seat(Ui *ui, TwoPlayersState *state, Side side) {
    const Box box = layout_block(&ui->layout, ui_is_small(ui) ? SEAT_HEIGHT : 2 * SEAT_HEIGHT);
    const Source mouse = {.kind = SOURCE_MOUSE};
    if (ui->press.device == DEVICE_MOUSE && ui_clicked(ui, box)) {
        if (source_equal(state->claimed[side_other(side)], mouse)) {
            state->claimed[side_other(side)] = state->claimed[side];
        }
        state->claimed[side] = mouse;
    }
    const bool ready = state->claimed[side].kind != SOURCE_ANY;
    const SDL_FPoint centre = box_centre(box);
    draw_panel(ui->canvas, box, CORNER, 0, PANEL);
    draw_panel(ui->canvas, box, CORNER, 2, ready ? side_color(side) : LINE);
    draw_paddle(ui->canvas, side,
                (SDL_FPoint){centre.x + side_sign(side) * (box.w / 2 - 30), centre.y}, 1, 0);
    draw_text(&ui->pen, centre.x, centre.y - 44, label_style(side_color(side), ALIGN_CENTRE),
              side == SIDE_LEFT ? "MINT" : "CORAL");
    draw_text(&ui->pen, centre.x, centre.y,
              (TextStyle){36, ready ? INK : MUTED, ALIGN_CENTRE, .fit = box.w - 110},
              source_title(source_or_default(state->claimed, side)));
    draw_text(&ui->pen, centre.x, centre.y + 44,
              (TextStyle){SIZE_NOTE, MUTED, ALIGN_CENTRE, .fit = box.w - 110},
              ready ? "Ready" : "or press another control");
}

static void seats(Ui *ui, TwoPlayersState *state) {
    ui_text(ui, SIZE_BODY, MUTED,
            "Press W or S, Up or Down, or a controller's button. Click a side to use the mouse.");
    ui_gap(ui, GAP);
    Columns columns = layout_columns(&ui->layout, 2, SEAT_WIDTH);
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        if (source_is_unplugged(state->claimed[side])) {
            state->claimed[side] = (Source){0};
        }
        layout_next_column(&ui->layout, &columns);
        seat(ui, state, side);
    }
    layout_end_columns(&ui->layout, &columns);
}

static void two_players_run(App *app, void *opaque) {
    Ui *ui = &app->ui;
    TwoPlayersState *state = opaque;
    Source *claimed = state->claimed;
    claim_by_press(ui, state);
    const Container page = ui_page(ui, "Two players");
    if (ui_by_touch(ui)) {
        ui_text(
            ui, SIZE_BODY, MUTED,
            "Each of you takes one end of the screen, and drags a thumb anywhere in that half.");
    } else {
        seats(ui, state);
    }
    ui_gap(ui, 2 * GAP);
    if (ui_button(ui, "Start") || ui_take(ui, ACTION_PAUSE)) {
        navigation_push(
            &app->navigation,
            &(Destination){SCREEN_MATCH,
                           .request = {VISIT_ALONE, .rules = app->rules, .two_players = true},
                           .sources = {claimed[SIDE_LEFT], claimed[SIDE_RIGHT]}});
    }
    if (ui_button(ui, "Rules")) {
        app_show(app, SCREEN_RULES);
    }
    if (!ui_by_touch(ui) && ui_button(ui, "Swap sides")) {
        *state = (TwoPlayersState){
            {source_or_default(claimed, SIDE_RIGHT), source_or_default(claimed, SIDE_LEFT)}};
    }
    if (!ui_by_touch(ui) && ui_button(ui, "Choose again")) {
        *state = (TwoPlayersState){0};
        ui_set_focus(ui, 0);
    }
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

const Screen TWO_PLAYERS_SCREEN = {sizeof(TwoPlayersState), .run = two_players_run};
