/* Says why a game could not be joined or kept, and offers the way on. */
#include "client/screens/screens.h"
#include "shared/cli/cli.h"

typedef struct ProblemState {
    Failure failure;
    VisitRequest request; /* that met it */
} ProblemState;

static const char *heading(FailureKind kind) {
    static const char *const HEADINGS[] = {[FAILURE_UNKNOWN_NAME] = "No such server",
                                           [FAILURE_NO_ANSWER] = "No answer",
                                           [FAILURE_VERSION] = "Different versions",
                                           [FAILURE_OTHER_SERVER] = "The server has changed",
                                           [FAILURE_LINK_LOST] = "Connection lost",
                                           [FAILURE_SYSTEM] = "Cannot start the game"};
    return kind < SDL_arraysize(HEADINGS) && HEADINGS[kind] ? HEADINGS[kind] : "Cannot join";
}

static bool game_closed(const Failure *problem) {
    return problem->refusal == REFUSAL_SHUT_DOWN;
}

static void problem_run(App *app, void *state) {
    Ui *ui = &app->ui;
    const ProblemState *problem = state;
    const Failure *failure = &problem->failure;
    const Container card = ui_dialog(
        ui, game_closed(failure) ? "The game has closed" : heading(failure->kind), failure->text);
    VisitRequest request = problem->request;
    if (failure->offer_fresh_join) {
        request.server.has_code = request.server.has_fingerprint = request.has_seat = false;
        request.mode = JOIN_QUICK;
    }
    if (ui_button(ui, failure->offer_fresh_join ? "Join afresh" : "Try again")) {
        navigation_pop(&app->navigation);
        app_play(app, &request);
    }
    if (ui_button(ui, "Back") || ui_take(ui, ACTION_BACK)) {
        navigation_pop(&app->navigation);
    }
    ui_end_card(ui, card);
}

static void problem_open(App *app, void *state, const Route *route) {
    const Failure *failure = &route->failure;
    *(ProblemState *)state = (ProblemState){*failure, route->request};
    if (failure->kind == FAILURE_PASSWORD || failure->refusal == REFUSAL_NEEDS_CODE) {
        const Question question =
            failure->kind == FAILURE_PASSWORD ? QUESTION_PASSWORD : QUESTION_CODE;
        navigation_replace(&app->navigation,
                           &(Route){SCREEN_ASK, .request = route->request, .question = question});
    } else {
        cli_fail("pong", 0, "%s", failure->text);
    }
}

const Screen PROBLEM_SCREEN = {sizeof(ProblemState), .open = problem_open, .run = problem_run};
