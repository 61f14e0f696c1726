/* The form for the rules: of the room that this player is in, or of the games that they open. */
#include "client/screens/menus/rules_preview.h"
#include "client/screens/screens.h"

enum { COLUMN_WIDTH = 400 };

typedef struct RulesState {
    bool of_room;
    Rules rules;
    Rotation rotation;
    bool two_players;
    Rules defaults; /* what Reset brings back */
} RulesState;

static int wrap(int index, int count) {
    return (index + count) % count;
}

static void choose_points(Ui *ui, Rules *rules) {
    static const uint8_t USUAL[] = {1, 3, 5, 7, 11, 15, 21};
    const int count = SDL_arraysize(USUAL);
    const int points = rules_resolve(*rules, 0).points;
    const int step =
        ui_choice(ui, "points", tr(ui->language, "Points to win"), verbatim("%d", points));
    ui_help(ui, tr(ui->language, "The first to this many wins the match, by two clear points."));
    /* The command line can choose a number between the usual ones. */
    int index = 0;
    while (index < count && USUAL[index] < points + (step > 0)) {
        index++;
    }
    if (step != 0) {
        rules->points = USUAL[wrap(step > 0 ? index : index - 1, count)];
    }
}

static void choose_series(Ui *ui, Rules *rules) {
    const int best_of = rules_resolve(*rules, 0).best_of;
    const int step =
        ui_choice(ui, "best-of", tr(ui->language, "Matches in a series"), verbatim("%d", best_of));
    ui_help(ui, tr(ui->language, "Whoever wins most of them takes the series."));
    if (step != 0) {
        rules->best_of = (uint8_t)(2 * wrap(best_of / 2 + step, BEST_OF_LIMIT / 2 + 1) + 1);
    }
}

/* For a value whose enum starts with normal, less and more. */
static void choose_of_three(Ui *ui, const char *id, Text label, Text title, uint8_t *value) {
    static const uint8_t NEXT[] = {2, 0, 1}, PREVIOUS[] = {1, 2, 0};
    const int step = ui_choice(ui, id, label, title);
    if (step != 0) {
        *value = (step > 0 ? NEXT : PREVIOUS)[*value];
    }
}

/* Whose a paddle is. "Left" and "right" would mean nothing on an upright phone. */
typedef struct Owner {
    Text name, paddle;
} Owner;

static Owner owner_of(const App *app, const RulesState *state, Side side) {
    const Language *language = app->ui.language;
    const RenderState *render = &app->visit.render;
    Name name = state->of_room ? render->seats[side].name : (Name){""};
    if (state->two_players) {
        name = app_two_player_name(app, side);
    } else if (side == (state->of_room ? render->own : SIDE_LEFT)) {
        return (Owner){tr(language, "You"), tr(language, "Your paddle")};
    }
    if (name.text[0] != '\0') {
        return (Owner){verbatim("%s", name.text), tr(language, "%s's paddle", name.text)};
    }
    return (Owner){tr(language, "Opponent"), tr(language, "Opponent's paddle")};
}

static void rules_form(Ui *ui, RulesState *state, const Owner owners[2]) {
    Rules *rules = &state->rules;
    const Container panel = ui_panel(ui, "form", NO_TEXT);
    choose_points(ui, rules);
    choose_series(ui, rules);
    choose_of_three(ui, "ball", tr(ui->language, "Ball"),
                    ball_speed_label(ui->language, rules->speed), &rules->speed);
    ui_help(ui, tr(ui->language, "How fast it starts, and how fast it gets."));
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        choose_of_three(ui, side == SIDE_LEFT ? "paddle.left" : "paddle.right", owners[side].paddle,
                        paddle_size_label(ui->language, rules->paddles[side]),
                        &rules->paddles[side]);
        ui_help(ui,
                tr(ui->language, "A large paddle against a small one evens out an uneven pair."));
    }
    if (state->of_room) {
        bool stays = state->rotation == ROTATION_WINNER_STAYS;
        ui_toggle(ui, "winner-stays", tr(ui->language, "Winner stays on"), &stays);
        ui_help(ui, tr(ui->language,
                       "Otherwise whoever has been seated longer makes way for the queue."));
        state->rotation = stays ? ROTATION_WINNER_STAYS : ROTATION_TAKE_TURNS;
    }
    ui_end_panel(ui, panel);
}

static void rules_run(App *app, void *opaque) {
    RulesState *state = opaque;
    Ui *ui = &app->ui;
    const Owner owners[] = {owner_of(app, state, SIDE_LEFT), owner_of(app, state, SIDE_RIGHT)};
    const Container page = ui_page(ui, tr(ui->language, "Rules"));
    Columns columns = layout_columns(&ui->layout, 2, COLUMN_WIDTH);
    layout_next_column(&ui->layout, &columns);
    const bool roomy = columns.across == 2 && !ui_is_small(ui);
    const float height = roomy ? SDL_min(460, ui->layout.column.h - 120)
                               : SDL_clamp(0.42F * ui->layout.column.w, 120.0F, 300.0F);
    ui->layout.row_height = roomy ? (height - GAP) / (state->of_room ? 6.0F : 5.0F) : 0;
    draw_rules_preview(ui, state->rules, (Text[]){owners[SIDE_LEFT].name, owners[SIDE_RIGHT].name},
                       height);
    ui_gap(ui, GAP);
    ui_text(
        ui, "scope", SIZE_NOTE, MUTED,
        state->of_room
            ? tr(ui->language,
                 "These rules apply from the next match. A series that has begun keeps its length.")
            : tr(ui->language, "These rules apply to every match that you start, "
                               "except a quick match."));
    layout_next_column(&ui->layout, &columns);
    rules_form(ui, state, owners);
    ui_gap(ui, GAP);
    const bool done = ui_button(ui, "done", tr(ui->language, "Done"));
    if (ui_button(ui, "reset", tr(ui->language, "Reset"))) {
        state->rules = state->defaults;
        state->rotation = ROTATION_WINNER_STAYS;
    }
    layout_end_columns(&ui->layout, &columns);
    if (ui_end_page(ui, page) || done) {
        navigation_pop(&app->navigation);
    }
}

static void rules_open(App *app, void *state, const Destination *destination) {
    const RoomView *room = &app->visit.render.room;
    *(RulesState *)state =
        app->visit.joined
            ? (RulesState){true, room->next_rules, room->rotation, .defaults = room->default_rules}
            : (RulesState){.rules = app->rules, .two_players = destination->request.two_players};
}

/* However the form is left, even by a match that begins, what it shows is what counts. */
static void rules_close(App *app, void *opaque) {
    const RulesState *state = opaque;
    const RoomView *room = &app->visit.render.room;
    if (!state->of_room) {
        /* Zero would leave the points to a server, whose default may not be what was shown. */
        app->rules = rules_resolve(state->rules, 0);
    } else if (!rules_equal(state->rules, room->next_rules) || state->rotation != room->rotation) {
        visit_request(&app->visit,
                      (Request){REQUEST_RULES, .rules = state->rules, .rotation = state->rotation});
    }
}

const Screen RULES_SCREEN = {sizeof(RulesState), .open = rules_open, .run = rules_run,
                             .close = rules_close};
