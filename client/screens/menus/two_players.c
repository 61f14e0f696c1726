/* Two players at one machine each claim a control, by pressing it. */
#include "client/screens/court/court.h"
#include "client/screens/screens.h"

enum { SEAT_WIDTH = 330 };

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

static void claim_mouse(TwoPlayersState *state, Side side) {
    const Source mouse = {.kind = SOURCE_MOUSE};
    if (source_equal(state->claimed[side_other(side)], mouse)) {
        state->claimed[side_other(side)] = state->claimed[side];
    }
    state->claimed[side] = mouse;
}

static float seat_height(const Ui *ui) {
    const float shared = canvas_is_upright(ui->canvas) ? 2 : 1;
    return SDL_clamp((ui->bounds.h - 310) / shared, 140.0F, ui_is_small(ui) ? 240.0F : 390.0F);
}

static Text half_title(const Ui *ui, Side side) {
    const Language *language = ui->language;
    if (canvas_is_upright(ui->canvas)) {
        return side == SIDE_LEFT ? tr(language, "Bottom half") : tr(language, "Top half");
    }
    return side == SIDE_LEFT ? tr(language, "Left half") : tr(language, "Right half");
}

static void seat(App *app, TwoPlayersState *state, Side side) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    const bool by_touch = ui_by_touch(ui);
    const bool ready = by_touch || state->claimed[side].kind != SOURCE_ANY;
    const Name name = app_two_player_name(app, side);
    const Text control = by_touch ? half_title(ui, side)
                                  : app_source_title(app, source_or_default(state->claimed, side));
    const Box box = layout_block(&ui->layout, seat_height(ui));
    ui_begin_control(ui, by_touch ? ROLE_GROUP : ROLE_BUTTON,
                     by_touch ? TAKES_NOTHING : TAKES_CLICKS,
                     side == SIDE_LEFT ? "seat.left" : "seat.right", box, name.text);
    ui->control->value = nodes_keep(ui->nodes, control.chars);
    draw_panel(ui->canvas, box, 16, 0, color_mix(PANEL, side_color(side), ready ? 0.12F : 0.04F));
    draw_panel(ui->canvas, box, 16, 2, color_fade(side_color(side), ready ? 1 : 0.3F));
    const float zoom = SDL_min(box.h / 190, box.w / 280);
    const SDL_FPoint paddle = {box_centre(box).x + side_sign(side) * (box.w / 2 - 22 * zoom),
                               box_centre(box).y};
    draw_halo(ui->canvas, side, paddle, zoom, 0);
    draw_paddle(ui->canvas, side, paddle, zoom, 0);

    const float size = ui_is_small(ui) ? 34 : 52;
    Box lines = box_inset(box, 36 * zoom, box.h / 2 - 1.6F * size);
    ui_caption_line(ui, (TextStyle){0.7F * size, side_color(side), .align = ALIGN_CENTRE},
                    verbatim("%s", name.text), box_cut_top(&lines, size));
    const Label label = label_within(ui, (TextStyle){size, INK, .align = ALIGN_CENTRE}, control,
                                     lines.w, 1.25F * size);
    ui_caption(ui, &label, box_cut_top(&lines, 1.25F * size));
    const Label note = label_within(ui, (TextStyle){SIZE_NOTE, MUTED, .align = ALIGN_CENTRE},
                                    ready ? tr_in(language, "a player's state", "Ready")
                                          : tr(language, "Or press another control"),
                                    lines.w, lines.h);
    ui_caption(ui, &note, lines);
    ui_end_node(ui);
    if (ui->press.device == DEVICE_MOUSE && ui_chosen(ui)) {
        claim_mouse(state, side);
    }
}

static void seats(App *app, TwoPlayersState *state) {
    Ui *ui = &app->ui;
    ui_text(ui, "how", SIZE_NOTE + 1, MUTED,
            ui_by_touch(ui)
                ? tr(ui->language, "Each of you takes one end of the screen, and drags a thumb "
                                   "anywhere in that half.")
                : tr(ui->language, "Press W or S, Up or Down, or a controller's button. Click a "
                                   "side to use the mouse."));
    Columns columns = layout_columns(&ui->layout, 2, SEAT_WIDTH);
    /* On an upright court, the left side is at the bottom. */
    const Side first =
        columns.across == 1 && canvas_is_upright(ui->canvas) ? SIDE_RIGHT : SIDE_LEFT;
    for (int i = 0; i < 2; i++) {
        const Side side = i == 0 ? first : side_other(first);
        if (source_is_unplugged(state->claimed[side])) {
            state->claimed[side] = (Source){0};
        }
        layout_next_column(&ui->layout, &columns);
        seat(app, state, side);
    }
    layout_end_columns(&ui->layout, &columns);
}

static void two_players_run(App *app, void *opaque) {
    Ui *ui = &app->ui;
    TwoPlayersState *state = opaque;
    Source *claimed = state->claimed;
    claim_by_press(ui, state);
    const Container page = ui_page(ui, tr(ui->language, "Two players"));
    seats(app, state);
    ui_gap(ui, ui_is_small(ui) ? GAP : 20);
    ui->layout.justified = true;
    if (ui_button(ui, "start", tr(ui->language, "Start")) || ui_take(ui, ACTION_PAUSE)) {
        navigation_push(
            &app->navigation,
            &(Destination){SCREEN_MATCH,
                           .request = {VISIT_ALONE, .rules = app->rules, .two_players = true},
                           .sources = {claimed[SIDE_LEFT], claimed[SIDE_RIGHT]}});
    }
    if (ui_button(ui, "rules", tr(ui->language, "Rules"))) {
        navigation_push(&app->navigation,
                        &(Destination){SCREEN_RULES, .request.two_players = true});
    }
    if (!ui_by_touch(ui) && ui_button(ui, "swap-sides", tr(ui->language, "Swap sides"))) {
        *state = (TwoPlayersState){
            {source_or_default(claimed, SIDE_RIGHT), source_or_default(claimed, SIDE_LEFT)}};
    }
    if (!ui_by_touch(ui) && ui_button(ui, "choose-again", tr(ui->language, "Choose again"))) {
        *state = (TwoPlayersState){0};
        ui_set_focus(ui, "start");
    }
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

const Screen TWO_PLAYERS_SCREEN = {sizeof(TwoPlayersState), .run = two_players_run};
