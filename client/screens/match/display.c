#include "client/screens/match/display.h"

#include "client/screens/court/cue_sounds.h"
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/notices.h"
#include "client/screens/match/reach_notice.h"
#include "client/screens/match/room_notices.h"

enum { MATCH_CLOCK_SHOWN_S = 30 };

static const Micros REDIAL_AFTER_US = 3 * SECOND;

static bool may_pass(const Failure *failure) {
    const Refusal refusal = failure->refusal;
    if (failure->kind == FAILURE_REFUSED) {
        return refusal == REFUSAL_FULL || refusal == REFUSAL_ADDRESS_FULL ||
               refusal == REFUSAL_ROOM_FULL || refusal == REFUSAL_SEAT_GONE ||
               refusal == REFUSAL_DRAINING || refusal == REFUSAL_IDLE ||
               refusal == REFUSAL_SHUT_DOWN || refusal == REFUSAL_RESTARTING;
    }
    return failure->kind != FAILURE_VERSION && failure->kind != FAILURE_PASSWORD &&
           failure->kind != FAILURE_OTHER_SERVER;
}

bool display_keeps_trying(App *app, MatchState *match, Micros now) {
    Visit *visit = &app->visit;
    if (!visit->request.big_screen || visit->request.kind != VISIT_SERVER || !visit->joined ||
        !may_pass(&visit->failure)) {
        return false;
    }
    if (match->redial_us == 0) {
        match->redial_us = now + REDIAL_AFTER_US;
    } else if (now >= match->redial_us) {
        match->redial_us = 0;
        visit_become_big_screen(visit);
    }
    return true;
}

void display_step(App *app, MatchState *match) {
    const RenderState *render = &app->visit.render;
    if (big_screen_step(app, &match->big)) {
        match->effects = (Effects){.striker = SIDE_NONE};
    }
    effects_update(&match->effects, render);
    play_cues(&app->sound, render);
}

static Notice status(const App *app) {
    const Language *language = app->ui.language;
    const Visit *visit = &app->visit;
    const RenderState *render = &visit->render;
    if (visit->failure.kind != FAILURE_NONE || render->link_lost) {
        return (Notice){ALARM, tr(language, "Connection lost. Rejoining…")};
    }
    if (visit->has_invite &&
        (!visit->invitation.settled || visit->invitation.reach == REACH_MACHINE) &&
        render->room.people_count == 0) {
        return reach_notice(language, &visit->invitation, visit->hosting != NULL,
                            app->settings.open_router_port);
    }
    Notice notice = announcement_notice(language, render);
    for (Side side = SIDE_LEFT; side <= SIDE_NONE && text_is_empty(&notice.text); side++) {
        const CountdownView countdown = render->room.countdowns[side];
        /* A cup match's clock always runs, and would leave the line for nothing else. */
        if (countdown.kind != COUNTDOWN_MATCH || countdown.seconds <= MATCH_CLOCK_SHOWN_S) {
            notice = countdown_notice(language, render, side);
        }
    }
    return text_is_empty(&notice.text) ? link_notice(language, render, 0, false) : notice;
}

void display_run(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Card opened = match->opened;
    if (opened == CARD_CONFIRM) {
        confirm_card(app, match);
    } else {
        big_screen_run(app, &match->big, &match->effects, status(app));
        if (ui_take(ui, ACTION_BACK)) {
            leave_match(app, match);
        }
    }
    ui->layout.changed |= match->opened != opened;
}
