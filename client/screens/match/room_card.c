/* A private room: who is there, who is next and what each has won, and this player's choices. */
#include "client/screens/court/rules_text.h"
#include "client/screens/match/card_kinds.h"

enum { CARD_WIDTH = 760 };

/* `queued` is how many are before this person in the queue. */
static Notice describe(const RoomPerson *person, int queued) {
    const Notice place = person->disconnected           ? notice(INK, "Away")
                         : person->place < PLACE_QUEUE  ? notice(INK, "Playing")
                         : person->place != PLACE_QUEUE ? notice(INK, "Watching")
                         : queued == 0                  ? notice(INK, "Next")
                                                        : notice(INK, "No. %d", queued + 1);
    return notice(INK, "%s · %d %s", place.text, person->wins, person->wins == 1 ? "win" : "wins");
}

static void rename_self(App *app) {
    navigation_push(&app->navigation, &(Destination){SCREEN_ASK, .question = QUESTION_NAME});
}

static void people(App *app, MatchState *match) {
    const RoomView *room = &app->visit.render.room;
    int queued = 0;
    for (int i = 0; i < room->people_count; i++) {
        const RoomPerson *person = &room->people[i];
        const bool own = person->id == room->own_id;
        const Notice name = notice(INK, "%s%s", person->name.text,
                                   own             ? " (you)"
                                   : person->owner ? " (host)"
                                                   : "");
        const bool chosen = ui_row(&app->ui, name.text, describe(person, queued).text);
        queued += person->place == PLACE_QUEUE;
        if (chosen && own) {
            rename_self(app);
        } else if (chosen && room->may[MAY_REMOVE] && !person->owner) {
            match->person = *person;
            ask_to_confirm(match, CONFIRM_REMOVE);
        }
    }
}

static void buttons(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const bool *may = app->visit.render.room.may;
    if (ui_button(ui, "Back") || ui_take(ui, ACTION_BACK)) {
        match->opened = CARD_NONE;
    }
    if (may[MAY_PLAY] && ui_button(ui, "Play")) {
        visit_request(&app->visit, (Request){.kind = REQUEST_PLAY});
    } else if (!may[MAY_PLAY] && may[MAY_SIT_OUT] && ui_button(ui, "Sit out")) {
        sit_out(app, match);
    }
    if (ui_button(ui, "Rename")) {
        rename_self(app);
    }
    if (may[MAY_SET_RULES] && ui_button(ui, "Rules")) {
        app_show(app, SCREEN_RULES);
    }
    if (may[MAY_CHANGE_INVITE] && ui_button(ui, "New invite")) {
        ask_to_confirm(match, CONFIRM_NEW_INVITE);
    }
}

void room_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const RoomView *room = &render->room;
    const bool changing =
        !rules_equal(rules_resolve(room->next_rules, 0), rules_resolve(render->rules, 0));
    const Container card = ui_card(ui, CARD_WIDTH);
    ui_heading(ui, "Room");
    ui_text(ui, SIZE_NOTE, MUTED,
            notice(INK, "%s%s · %s", changing ? "From the next match: " : "",
                   rules_text(room->next_rules).text,
                   room->rotation == ROTATION_WINNER_STAYS ? "winner stays on" : "all take turns")
                .text);
    buttons(app, match);
    ui_gap(ui, GAP);
    people(app, match);
    if (room->may[MAY_REMOVE] && room->people_count > 1) {
        ui_gap(ui, GAP);
        ui_text(ui, SIZE_LABEL, MUTED, "Choose a person to remove them.");
    }
    ui_end_card(ui, card);
}
