/* Says why a game could not be had, and offers the way on. */
#include "client/screens/app.h"
#include "shared/cli/cli.h"

/* By then a server has noticed that the program in a seat is gone. */
static const Micros CRASH_NOTICED_US = 1600 * MILLISECOND;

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
    VisitRequest request = app->retry;
    if (problem->offer_fresh_join) {
        request.server.has_code = request.server.has_fingerprint = request.has_seat = false;
        request.mode = JOIN_QUICK;
    }
    if (ui_next_button(ui, &row, problem->offer_fresh_join ? "Join afresh" : "Try again")) {
        match_begin(app, &request);
    } else if (ui_next_button(ui, &row, "Back") || ui_take(ui, ACTION_BACK)) {
        app_go(app, app->came_from);
    }
}

/* A seat from before a crash that is refused may still be had, or done without. */
static bool try_again_unasked(App *app, VisitRequest request) {
    if (app->problem.refusal == REFUSAL_SEAT_IN_USE && request.not_before_us == 0) {
        request.not_before_us = app->pacer.frame_us + CRASH_NOTICED_US;
    } else if (app->exit_on_failure && app->problem.kind != FAILURE_NO_ANSWER) {
        request.has_seat = false;
    } else {
        return false;
    }
    visit_end(&app->visit);
    match_begin(app, &request);
    return true;
}

void problem_open(App *app, const Failure *failure) {
    const bool fatal = app->exit_on_failure && !app->visit.joined;
    app->problem = *failure;
    app->retry = app->visit.request;
    app->retry.has_seat &= !app->visit.joined;
    if (app->retry.has_seat && try_again_unasked(app, app->retry)) {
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
