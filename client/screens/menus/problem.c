/* Says why a game could not be joined or kept, and offers the way on. */
#include "client/screens/screens.h"
#include "shared/cli/cli.h"

typedef struct ProblemState {
    Failure failure;
    VisitRequest request; /* that met it */
} ProblemState;

/* Someone who was sent away is not offered a way straight back in. */
static bool was_sent_away(const Failure *failure) {
    return failure->refusal == REFUSAL_REMOVED || failure->refusal == REFUSAL_KICKED ||
           failure->refusal == REFUSAL_BANNED;
}

/* The button says where it leads, so that nobody meets a stranger by surprise. */
static Text retry_label(const Language *language, const ProblemState *problem) {
    const VisitRequest *request = &problem->request;
    if (!problem->failure.offer_fresh_join) {
        return tr(language, "Try again");
    }
    const bool quick = request->mode == JOIN_QUICK && !request->server.has_code;
    return quick ? tr(language, "New quick match") : tr(language, "Join afresh");
}

static void retry(App *app, const ProblemState *problem) {
    VisitRequest request = problem->request;
    if (problem->failure.offer_fresh_join) {
        request.afresh = true;
        request.only_seat = false;
        request.trust_new_key = problem->failure.kind == FAILURE_OTHER_SERVER;
        request.server.has_fingerprint &= !request.trust_new_key;
    }
    navigation_pop(&app->navigation);
    app_play(app, &request);
}

static void problem_run(App *app, void *state) {
    Ui *ui = &app->ui;
    const ProblemState *problem = state;
    const Failure *failure = &problem->failure;
    const bool needs_trust = failure->kind == FAILURE_OTHER_SERVER && failure->offer_fresh_join;
    const Container card = ui_dialog(ui, "problem", failure_title(ui->language, failure),
                                     failure_text(ui->language, failure));
    bool back = ui_take(ui, ACTION_BACK);
    if (needs_trust) {
        ui_text(
            ui, "warning", SIZE_NOTE, GOLD,
            tr(ui->language,
               "Its key is not the one you knew. That happens when a server is set up anew, and "
               "also when someone poses as it. Joining again sends it your invite, and tries your "
               "password on it."));
        /* Enter alone must not agree. */
        back |= ui_button(ui, "back", tr(ui->language, "Back"));
    }
    if (!was_sent_away(failure) && ui_button(ui, "retry", retry_label(ui->language, problem))) {
        retry(app, problem);
    }
    if (back || (!needs_trust && ui_button(ui, "back", tr(ui->language, "Back")))) {
        navigation_pop(&app->navigation);
    }
    ui_end_card(ui, card);
}

static void problem_open(App *app, void *state, const Destination *destination) {
    const Failure *failure = &destination->failure;
    *(ProblemState *)state = (ProblemState){*failure, destination->request};
    if (failure->kind == FAILURE_PASSWORD || failure->refusal == REFUSAL_NEEDS_CODE) {
        const Question question =
            failure->kind == FAILURE_PASSWORD ? QUESTION_PASSWORD : QUESTION_CODE;
        navigation_replace(
            &app->navigation,
            &(Destination){SCREEN_ASK, .request = destination->request, .question = question});
    } else {
        cli_fail("pong", 0, "%s", failure_text(ENGLISH, failure).chars);
    }
}

const Screen PROBLEM_SCREEN = {sizeof(ProblemState), .open = problem_open, .run = problem_run};
