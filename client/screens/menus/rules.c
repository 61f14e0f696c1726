/* The form for the rules: of the room that this player is in, or of the games that they open. */
#include "client/screens/court/rules_text.h"
#include "client/screens/screens.h"

typedef struct RulesState {
    bool of_room;
    Rules rules;
    Rotation rotation;
} RulesState;

static int wrap(int index, int count) {
    return (index + count) % count;
}

static void choose_points(Ui *ui, Rules *rules) {
    static const uint8_t USUAL[] = {1, 3, 5, 7, 11, 15, 21};
    const int count = SDL_arraysize(USUAL);
    const int points = rules_resolve(*rules, 0).points;
    const int step = ui_choice(ui, "Points", notice(INK, "%d", points).text);
    ui_help(ui, "The first to this many wins the match, by two clear points.");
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
    const int step = ui_choice(ui, "Best of", notice(INK, "%d", best_of).text);
    ui_help(ui, "Matches in a series.");
    if (step != 0) {
        rules->best_of = (uint8_t)(2 * wrap(best_of / 2 + step, BEST_OF_LIMIT / 2 + 1) + 1);
    }
}

/* For a value whose enum starts with normal, less and more. */
static void choose_of_three(Ui *ui, const char *label, const char *name, uint8_t *value) {
    static const uint8_t NEXT[] = {2, 0, 1}, PREVIOUS[] = {1, 2, 0};
    Notice title = notice(INK, "%s", name);
    title.text[0] = (char)SDL_toupper(title.text[0]);
    const int step = ui_choice(ui, label, title.text);
    if (step != 0) {
        *value = (step > 0 ? NEXT : PREVIOUS)[*value];
    }
}

static void rules_form(Ui *ui, Rules *rules) {
    choose_points(ui, rules);
    choose_series(ui, rules);
    choose_of_three(ui, "Ball", ball_speed_name(rules->speed), &rules->speed);
    ui_help(ui, "How fast it starts, and how fast it gets.");
    for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
        choose_of_three(ui, side == SIDE_LEFT ? "Left paddle" : "Right paddle",
                        paddle_size_name(rules->paddles[side]), &rules->paddles[side]);
        ui_help(ui, "A large paddle against a small one evens out an uneven pair.");
    }
}

static void rules_run(App *app, void *opaque) {
    RulesState *state = opaque;
    Ui *ui = &app->ui;
    const Container page = ui_page(ui, "Rules");
    ui->layout.column.w = SDL_min(ui->layout.column.w, 620);
    rules_form(ui, &state->rules);
    if (state->of_room) {
        bool stays = state->rotation == ROTATION_WINNER_STAYS;
        ui_toggle(ui, "Winner stays on", &stays);
        ui_help(ui, "Otherwise whoever has been seated longer makes way for the queue.");
        state->rotation = stays ? ROTATION_WINNER_STAYS : ROTATION_TAKE_TURNS;
    }
    ui_gap(ui, GAP);
    const bool done = ui_button(ui, "Done");
    ui_help(ui, state->of_room
                    ? "They apply from the next match."
                    : "They apply to the games that you open. Quick match keeps the server's.");
    if (ui_button(ui, "Reset")) {
        *state = (RulesState){.of_room = state->of_room};
    }
    ui_help(ui, "");
    if (ui_end_page(ui, page) || done) {
        navigation_pop(&app->navigation);
    }
}

static void rules_open(App *app, void *state, const Destination *destination) {
    (void)destination;
    const RoomView *room = &app->visit.render.room;
    *(RulesState *)state = app->visit.joined ? (RulesState){true, room->next_rules, room->rotation}
                                             : (RulesState){.rules = app->rules};
}

/* However the form is left, even by a match that begins, what it shows is what counts. */
static void rules_close(App *app, void *opaque) {
    const RulesState *state = opaque;
    const RoomView *room = &app->visit.render.room;
    if (!state->of_room) {
        app->rules = state->rules;
    } else if (!rules_equal(state->rules, room->next_rules) || state->rotation != room->rotation) {
        visit_request(&app->visit,
                      (Request){REQUEST_RULES, .rules = state->rules, .rotation = state->rotation});
    }
}

const Screen RULES_SCREEN = {sizeof(RulesState), .open = rules_open, .run = rules_run,
                             .close = rules_close};
