/* Says why a game could not be joined or kept, and offers the way on. Each button says where it
 * leads, so that nobody meets a stranger or an empty room by surprise. */
#include "client/platform/system.h"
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

/* A hosted game's key comes with its invite, so there the remedy is a new invite. */
static bool needs_trust(const Failure *failure) {
    return failure->kind == FAILURE_OTHER_SERVER && !failure->hosted;
}

/* The player had a seat, and trying again will not bring that match back. */
static bool match_is_over(const Failure *failure) {
    return needs_trust(failure) || failure->kind == FAILURE_CONNECTION_LOST ||
           failure->kind == FAILURE_NOT_RESTARTED || failure->refusal == REFUSAL_SEAT_GONE ||
           failure->refusal == REFUSAL_SHUT_DOWN || failure->refusal == REFUSAL_IDLE;
}

static void play(App *app, const VisitRequest *request) {
    navigation_pop(&app->navigation);
    app_play(app, request);
}

static void offer_retry(App *app, const ProblemState *problem) {
    const Language *language = app->ui.language;
    VisitRequest request = problem->request;
    Text label = tr(language, "Try again");
    if (match_is_over(&problem->failure)) {
        const bool quick = request.mode == JOIN_QUICK && !request.server.has_code;
        label = quick ? tr(language, "New quick match") : tr(language, "Join again");
        request.afresh = true;
        request.only_seat = false;
        request.trust_new_key = needs_trust(&problem->failure);
        request.server.has_fingerprint &= !request.trust_new_key;
    }
    if (ui_button(&app->ui, "retry", label)) {
        play(app, &request);
    }
}

static void offer_new_room(App *app, VisitRequest request) {
    if (ui_button(&app->ui, "new-room", tr(app->ui.language, "Open a new, empty room"))) {
        request.server.has_code = request.only_seat = false;
        request.mode = JOIN_CREATE;
        request.rules = app->rules;
        play(app, &request);
    }
}

static void offer_either_player(App *app, VisitRequest request) {
    Ui *ui = &app->ui;
    if (ui_button(ui, "carry-on", tr(ui->language, "Carry on here"))) {
        request.if_present = IF_PRESENT_TAKE_OVER;
        play(app, &request);
    }
    if (ui_button(ui, "second-player", tr(ui->language, "Join as a second player"))) {
        request.if_present = IF_PRESENT_BE_ANOTHER;
        play(app, &request);
    }
}

static void offer_other_site(App *app, const Invite *invite) {
    if (ui_button(&app->ui, "open-site", tr(app->ui.language, "Open its page"))) {
        char url[INVITE_SIZE];
        invite_format_web(invite, url);
        system_open_url(url);
    }
}

static void offer_ways_on(App *app, const ProblemState *problem) {
    const Failure *failure = &problem->failure;
    if (failure->refusal == REFUSAL_SEAT_IN_USE || failure->refusal == REFUSAL_REPLACED) {
        offer_either_player(app, problem->request);
    } else if (failure->kind == FAILURE_OTHER_SITE) {
        offer_other_site(app, &failure->server);
    } else if (failure->kind != FAILURE_BAD_URL && !was_sent_away(failure)) {
        offer_retry(app, problem);
    }
    if (failure->refusal == REFUSAL_NO_SUCH_ROOM && !failure->hosted) {
        offer_new_room(app, problem->request);
    }
}

static void problem_run(App *app, void *state) {
    Ui *ui = &app->ui;
    const ProblemState *problem = state;
    const Failure *failure = &problem->failure;
    const Container card = ui_dialog(ui, "problem", failure_title(ui->language, failure),
                                     failure_text(ui->language, failure));
    bool back = ui_take(ui, ACTION_BACK);
    if (needs_trust(failure)) {
        ui_text(ui, "warning", SIZE_NOTE, GOLD,
                tr(ui->language,
                   "Its key is not the one you knew. That happens when a server is set up anew, "
                   "and also when someone poses as it. Joining again sends it your invite, and "
                   "tries your password on it."));
        /* Enter alone must not agree. */
        back |= ui_button(ui, "back", tr(ui->language, "Back"));
    }
    offer_ways_on(app, problem);
    if (back || (!needs_trust(failure) && ui_button(ui, "back", tr(ui->language, "Back")))) {
        navigation_pop(&app->navigation);
    }
    ui_end_card(ui, card);
}

/* A link has a key after its code, and a code that was typed has none. */
static bool needs_another_code(const Failure *failure, const VisitRequest *request) {
    return failure->refusal == REFUSAL_NEEDS_CODE ||
           (failure->refusal == REFUSAL_NO_SUCH_ROOM && !room_key_is_set(&request->server.key));
}

static void problem_open(App *app, void *state, const Destination *destination) {
    const Failure *failure = &destination->failure;
    *(ProblemState *)state = (ProblemState){*failure, destination->request};
    if (failure->kind == FAILURE_PASSWORD || needs_another_code(failure, &destination->request)) {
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
