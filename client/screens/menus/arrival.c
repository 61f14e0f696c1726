/* What a room's link opens with in a page: who is there, the player's name, and Play. The player
 * has no seat until they press it, so nothing is scored against a phone that lies untouched. */
#include "client/screens/menus/senses.h"
#include "client/screens/screens.h"
#include "client/screens/ui/field.h"

#include <time.h>

typedef struct ArrivalState {
    VisitRequest request;
    Editor name;
    Text problem;
    Connection *onlooker; /* sees who is in the room, and takes no part; NULL once it has failed */
    const RenderState *seen; /* NULL unless the onlooker is in the room */
} ArrivalState;

static void play(App *app, const ArrivalState *arrival) {
    navigation_replace(&app->navigation, &(Destination){SCREEN_MATCH, .request = arrival->request});
}

static Text company(const Language *language, const RoomView *room) {
    const char *names[2] = {0};
    int count = 0;
    for (int i = 0; i < room->people_count; i++) {
        if (!room->people[i].disconnected && count++ < 2) {
            names[count - 1] = room->people[i].name.text;
        }
    }
    if (count == 0) {
        return tr(language, "Nobody is here right now. You can warm up while you wait.");
    }
    if (count == 1) {
        return tr(language, "%s is here.", names[0]);
    }
    if (count == 2) {
        return tr(language, "%s and %s are here.", names[0], names[1]);
    }
    return tr_plural(language, count - 2, "%s, %s and %d other are here.",
                     "%s, %s and %d others are here.", names[0], names[1], count - 2);
}

static Notice who_is_there(const Language *language, const ArrivalState *arrival) {
    if (arrival->seen != NULL) {
        return (Notice){MINT, company(language, &arrival->seen->room)};
    }
    return (Notice){MUTED, arrival->onlooker != NULL ? tr(language, "Seeing who is here…")
                                                     : tr(language, "You are invited to a game.")};
}

static void accept(App *app, ArrivalState *arrival) {
    const Name name = name_clean(arrival->name.text);
    if (name.text[0] == '\0') {
        arrival->problem =
            tr(app->ui.language, "A name needs at least one character that can be seen.");
        return;
    }
    app->settings.name = name;
    app_apply_settings(app);
    play(app, arrival);
}

static void arrival_run(App *app, void *state) {
    Ui *ui = &app->ui;
    const Language *language = ui->language;
    ArrivalState *arrival = state;
    const Container card = ui_card(ui, "arrival", 560);
    ui_heading(ui, tr(language, "Join the game"));
    const Notice there = who_is_there(language, arrival);
    ui_paragraph(ui, ROLE_STATUS, "company", (TextStyle){SIZE_BODY, .color = there.color},
                 there.text);
    ear_switch(app);
    const Text label = tr(language, "Your name");
    ui_gap(ui, GAP / 2.0F);
    ui_text(ui, "name-label", SIZE_LABEL, MUTED, label);
    bool accepted =
        ui_field(ui, "name", layout_block(&ui->layout, ROW_HEIGHT + 4), &arrival->name, label);
    ui_gap(ui, GAP);
    ui_notice(ui, ROLE_ALERT, "problem", (Notice){ALARM, arrival->problem});
    accepted |= ui_button(ui, "play", tr(language, "Play"));
    ui_focus_first(ui);
    if (accepted) {
        accept(app, arrival);
    } else if (ui_take(ui, ACTION_BACK)) {
        navigation_pop(&app->navigation);
    }
    ui_end_card(ui, card);
}

/* A dead link is reported at once. A password is asked for only after Play, and a connection that
 * was lost while the card waited is no reason to take the card away. */
static void arrival_step(App *app, void *state, Micros now) {
    ArrivalState *arrival = state;
    if (arrival->onlooker == NULL) {
        return;
    }
    const RenderState *render = connection_frame(arrival->onlooker, (Steering){0}, now);
    const Failure *failure = connection_failure(arrival->onlooker);
    if (failure == NULL) {
        arrival->seen = render->phase != PHASE_CONNECTING ? render : NULL;
        return;
    }
    if (arrival->seen == NULL && failure->kind != FAILURE_PASSWORD) {
        navigation_replace(&app->navigation,
                           &(Destination){SCREEN_PROBLEM, arrival->request, .failure = *failure});
    }
    connection_close(arrival->onlooker);
    arrival->onlooker = NULL;
    arrival->seen = NULL;
}

static bool is_in_room(const HeldSeat *seat, const void *context) {
    const Invite *room = context;
    return invite_same_server(room, &seat->server) && seat->server.has_code &&
           seat->server.code == room->code;
}

static void arrival_open(App *app, void *state, const Destination *destination) {
    ArrivalState *arrival = state;
    VisitOutputs *outputs = &app->outputs;
    arrival->request = destination->request;
    /* A reload goes straight back to its place. */
    if (outputs->folder != NULL &&
        held_seat_find(&outputs->credentials.note, outputs->folder, time(NULL), is_in_room,
                       &arrival->request.server, &(HeldSeat){0})) {
        play(app, arrival);
        return;
    }
    arrival->name.is_name = true;
    editor_set(&arrival->name, app->settings.name.text);
    ConnectionOptions options = {arrival->request.server,
                                 .join = {.name = app->settings.name, .onlooker = true}};
    credentials_show(&outputs->credentials, outputs->folder, &options);
    arrival->onlooker = connection_open(&options);
}

static void arrival_close(App *app, void *state) {
    (void)app;
    connection_close(((ArrivalState *)state)->onlooker);
}

const Screen ARRIVAL_SCREEN = {sizeof(ArrivalState), .open = arrival_open, .step = arrival_step,
                               .run = arrival_run, .close = arrival_close};
