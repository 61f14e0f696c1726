/* Says why a game could not be had, and offers the way on. */
#include "client/screens/app.h"
#include "shared/cli/cli.h"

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
    return problem->refusal == REFUSAL_SHUT_DOWN || problem->refusal == REFUSAL_ROOM_CLOSED;
}

static void problem_screen(App *app) {
    Ui *ui = &app->ui;
    const Failure *problem = &app->problem;
    Box row = ui_dialog(ui, game_closed(problem) ? "The game has closed" : heading(problem->kind),
                        problem->text);
    Plan plan = app->retry;
    if (problem->offer_fresh_join) {
        plan.server.has_code = plan.server.has_fingerprint = plan.has_seat = false;
        plan.wish = WISH_QUICK;
    }
    if (ui_next_button(ui, &row, problem->offer_fresh_join ? "Join afresh" : "Try again")) {
        match_begin(app, &plan);
    } else if (ui_next_button(ui, &row, "Back") || ui_take(ui, ACTION_BACK)) {
        app_go(app, app->came_from);
    }
}

void problem_open(App *app, const Failure *failure) {
    const bool fatal = app->exit_on_failure && !app->visit.joined;
    app->problem = *failure;
    app->retry = app->visit.plan;
    app->retry.has_seat &= !app->visit.joined;
    if (fatal && app->retry.has_seat) {
        /* The command line asked for this server, and a seat from before was only a bonus. */
        app->retry.has_seat = false;
        visit_end(&app->visit);
        match_begin(app, &app->retry);
        return;
    }
    match_leave(app, problem_screen);
    if (fatal) {
        app->failed = app->quit = true;
    } else if (app->problem.kind == FAILURE_PASSWORD) {
        ask_open(app, ASK_PASSWORD, &app->retry);
    } else if (app->problem.refusal == REFUSAL_NEEDS_CODE) {
        ask_open(app, ASK_CODE, &app->retry);
    } else {
        cli_fail("pong", 0, "%s", app->problem.text);
    }
}
