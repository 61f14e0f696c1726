/* Asks for one line of text, from any kind of controls. */
#include "client/screens/app.h"

typedef struct Wording {
    const char *title, *help;
} Wording;

static const Wording WORDINGS[] = {
    [ASK_NAME] = {"Your name", "Other players see it over your score. Up to 20 characters."},
    [ASK_ADDRESS] = {"Address", "A server's name or number, or an invite."},
    [ASK_CODE] = {"Room code", "The six characters on the host's screen."},
    [ASK_PASSWORD] = {"Password", "This server asks for a password. Whoever runs it can tell you."},
};

static const char *answer_name(App *app, const char *text) {
    const Name name = name_clean(text);
    if (name.text[0] == '\0') {
        return "A name needs at least one character that can be seen.";
    }
    app->settings.name = name;
    app_apply_settings(app);
    app_go(app, settings_screen);
    return NULL;
}

static const char *answer_code(App *app, const char *text) {
    VisitRequest *request = &app->ask.request;
    Invite pasted;
    if (room_code_parse(name_clean(text).text, &request->server.code)) {
        request->server.has_code = true;
    } else if (invite_parse(text, &pasted) == NULL && pasted.has_code) {
        if (!invite_same_server(&request->server, &pasted)) {
            request->password[0] = '\0';
        }
        request->server = pasted;
    } else {
        return "A room code is six letters and digits. Check it against the host's screen.";
    }
    request->mode = JOIN_ROOM;
    match_begin(app, request);
    return NULL;
}

/* Returns NULL, or what is wrong with the answer. */
static const char *answer(App *app) {
    AskState *ask = &app->ask;
    const char *text = ask->answer.text;
    switch (ask->question) {
    case ASK_NAME:
        return answer_name(app, text);
    case ASK_CODE:
        return answer_code(app, text);
    case ASK_ADDRESS:
        editor_set(&app->join.address, text);
        return join_typed(app, JOIN_QUICK);
    default:
        SDL_strlcpy(ask->request.password, text, sizeof ask->request.password);
        match_begin(app, &ask->request);
        return NULL;
    }
}

static void ask_screen(App *app) {
    enum { WIDTH = CANVAS_WIDTH - 2 * MARGIN, FIRST_KEY = 3 /* after the field and its buttons */ };
    Ui *ui = &app->ui;
    AskState *ask = &app->ask;
    const bool by_controller = ui->press.device == DEVICE_CONTROLLER;
    if (ui_page(ui, WORDINGS[ask->question].title)) {
        app_go(app, ask->question == ASK_NAME ? settings_screen : app->came_from);
    }
    draw_text(&ui->pen, MARGIN, 136, (TextStyle){SIZE_BODY, MUTED, .fit = WIDTH},
              WORDINGS[ask->question].help);
    bool done = ui_field(ui, (Box){MARGIN, 176, WIDTH - 288, 58}, &ask->answer, "");
    if (done && by_controller) {
        done = false;
        ui->focus = FIRST_KEY;
    }
    done |= ui_button(ui, (Box){MARGIN + WIDTH - 274, 176, 130, 58}, "Done");
    if (ui_button(ui, (Box){MARGIN + WIDTH - 130, 176, 130, 58}, "Paste")) {
        editor_paste(&ask->answer);
    }
    ui_keyboard(ui, (Box){MARGIN, 330, WIDTH, 272}, &ask->answer, &ask->shifted);
    if (app->controls.device == DEVICE_CONTROLLER) {
        ui_hint(ui, &(SDL_FPoint){MARGIN + 130, 676}, "Enter", "Start", "Done");
    }
    if (done || ui_take(ui, ACTION_PAUSE)) {
        ask->problem = answer(app);
    }
    if (ask->problem != NULL) {
        draw_text(&ui->pen, MARGIN, 266, (TextStyle){SIZE_NOTE, ALARM, .wrap = WIDTH},
                  ask->problem);
    }
}

void ask_open(App *app, AskField question, const VisitRequest *request) {
    AskState *ask = &app->ask;
    *ask = (AskState){question, .answer.secret = question == ASK_PASSWORD};
    if (request != NULL) {
        ask->request = *request;
    }
    if (question == ASK_PASSWORD && ask->request.password[0] != '\0') {
        ask->problem = "That password was wrong.";
    }
    editor_set(&ask->answer, question == ASK_NAME      ? app->settings.name.text
                             : question == ASK_ADDRESS ? app->join.address.text
                                                       : "");
    app_go(app, ask_screen);
}
