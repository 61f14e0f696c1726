#include "client/web/unfinished.h"

void unfinished_offer(App *app, UnfinishedMatch *noted) {
    if (app->navigation.next.screen != SCREEN_NONE) {
        return;
    }
    *noted = unfinished_match_load(app->data_folder);
    if (unfinished_match_is_valid(noted)) {
        const VisitRequest request = {VISIT_ALONE, .rules = noted->rules,
                                      .rival = level_rung(noted->level), .unfinished = *noted};
        navigation_push(&app->navigation, &(Destination){SCREEN_UNFINISHED, .request = request});
    }
}

static UnfinishedMatch match_being_played(const Visit *visit) {
    const RenderState *render = &visit->render;
    const bool between_matches =
        render->room.phase == ROOM_RESULT && score_winner(render->score) != SIDE_NONE;
    UnfinishedMatch match = {render->seats[SIDE_RIGHT].level, .rules = render->rules};
    for (Side side = 0; side < SIDE_NONE; side++) {
        match.score.wins[side] = render->room.series[side];
        match.score.points[side] = between_matches ? 0 : render->score.points[side];
    }
    const bool against_computer = visit->request.kind == VISIT_ALONE && !visit->request.two_players;
    return against_computer && unfinished_match_is_valid(&match) ? match : (UnfinishedMatch){0};
}

void unfinished_follow(const App *app, UnfinishedMatch *noted) {
    /* The note must stay until the offer has been answered and the match is under way again. */
    const bool starting =
        app->visit.request.kind == VISIT_ALONE && app->visit.render.phase < PHASE_COUNTDOWN;
    if (starting || navigation_top(&app->navigation) == SCREEN_UNFINISHED) {
        return;
    }
    const UnfinishedMatch match = match_being_played(&app->visit);
    if (!unfinished_match_equal(&match, noted)) {
        *noted = match;
        unfinished_match_save(app->data_folder, &match);
    }
}
