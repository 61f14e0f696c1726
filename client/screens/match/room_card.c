/* A private room: who is there, who is next and what each has won, and this player's choices. */
#include "client/screens/court/rules_text.h"
#include "client/screens/match/card_kinds.h"

enum { CARD_WIDTH = 760 };

/* `queued` is how many are before this person in the queue. */
static Text place_text(const Language *language, const RoomView *room, const RoomPerson *person,
                       int queued) {
    if (person->disconnected || person->away) {
        return tr_in(language, "person", "Away");
    }
    if (person->place < PLACE_QUEUE) {
        return tr_in(language, "person", "Playing");
    }
    if (person->place != PLACE_QUEUE) {
        return tr_in(language, "person", "Watching");
    }
    if (room->cup.stage != CUP_NONE) {
        return tr_in(language, "person", "In the cup");
    }
    /* TRANSLATORS: places in the queue. */
    return queued == 0 ? tr_in(language, "person", "Next") : tr(language, "No. %d", queued + 1);
}

static Text name_text(const Language *language, const RoomPerson *person, bool own) {
    if (own) {
        return tr(language, "%s (you)", person->name.text);
    }
    if (person->bot) {
        /* TRANSLATORS: the name of a player that is somebody's program. */
        return person->owner ? tr(language, "%s (bot, owner)", person->name.text)
                             : tr(language, "%s (bot)", person->name.text);
    }
    return person->owner ? tr(language, "%s (owner)", person->name.text)
                         : verbatim("%s", person->name.text);
}

static void rename_self(App *app) {
    navigation_push(&app->navigation, &(Destination){SCREEN_ASK, .question = QUESTION_NAME});
}

static void people(App *app, MatchState *match) {
    const RoomView *room = &app->visit.render.room;
    const Language *language = app->ui.language;
    int queued = 0;
    for (int i = 0; i < room->people_count; i++) {
        const RoomPerson *person = &room->people[i];
        const bool own = person->id == room->own_id;
        const Text wins = tr_plural(language, person->wins, "%d win", "%d wins", person->wins);
        const bool chosen = ui_row(&app->ui, verbatim("person.%u", (unsigned)person->id).chars,
                                   name_text(language, person, own),
                                   text_listed(place_text(language, room, person, queued), wins));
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
    if (ui_button(ui, "back", tr(ui->language, "Back")) || ui_take(ui, ACTION_BACK)) {
        match->opened = CARD_NONE;
    }
    if (may[MAY_PLAY] && ui_button(ui, "play", tr(ui->language, "Play"))) {
        visit_request(&app->visit, (Request){.kind = REQUEST_PLAY});
    } else if (!may[MAY_PLAY] && may[MAY_SIT_OUT] &&
               ui_button(ui, "sit-out", tr(ui->language, "Sit out"))) {
        sit_out(app, match);
    }
    /* TRANSLATORS: a room's ranking of its players, as in a sports league. */
    if (ui_button(ui, "table", tr_in(ui->language, "league", "Table"))) {
        app_show(app, SCREEN_TABLE);
    }
    if (ui_button(ui, "rename", tr(ui->language, "Rename"))) {
        rename_self(app);
    }
    cup_button(app, match);
    if (may[MAY_SET_RULES] && ui_button(ui, "rules", tr(ui->language, "Rules"))) {
        app_show(app, SCREEN_RULES);
    }
    big_screen_button(app, match);
    if (may[MAY_CHANGE_INVITE] && ui_button(ui, "new-invite", tr(ui->language, "New invite"))) {
        ask_to_confirm(match, CONFIRM_NEW_INVITE);
    }
}

static Text format_text(const Language *language, const RoomView *room) {
    if (room->cup.stage != CUP_NONE) {
        return tr(language, "Cup");
    }
    return room->rotation == ROTATION_WINNER_STAYS ? tr(language, "Winner stays on")
                                                   : tr(language, "All take turns");
}

void room_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const RenderState *render = &app->visit.render;
    const RoomView *room = &render->room;
    const bool changing =
        !rules_equal(rules_resolve(room->next_rules, 0), rules_resolve(render->rules, 0));
    const Text rules =
        text_listed(rules_text(ui->language, room->next_rules), format_text(ui->language, room));
    const Container card = ui_card(ui, "room-card", CARD_WIDTH);
    ui_heading(ui, tr(ui->language, "Room"));
    card_score(app, match);
    /* TRANSLATORS: a list of rules, such as "First to 7 · Fast ball". */
    ui_text(ui, "rules-text", SIZE_NOTE, MUTED,
            changing ? tr(ui->language, "From the next match: %s", rules.chars) : rules);
    buttons(app, match);
    ui_gap(ui, GAP);
    people(app, match);
    if (room->may[MAY_REMOVE] && room->people_count > 1) {
        ui_gap(ui, GAP);
        ui_text(ui, "how", SIZE_LABEL, MUTED, tr(ui->language, "Choose a person to remove them."));
    }
    ui_end_card(ui, card);
}
