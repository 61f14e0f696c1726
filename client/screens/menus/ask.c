/* Asks for one line of text, from any kind of controls. */
#include "client/platform/system.h"
#include "client/screens/screens.h"
#include "client/screens/ui/field.h"
#include "client/storage/setting.h"

#include <string.h>

typedef struct AskState {
    Question question;
    Editor answer;
    bool shifted;
    Text problem;
    VisitRequest request; /* that waits for the answer */
    Editor *edited;       /* QUESTION_ADDRESS */
} AskState;

typedef struct Wording {
    Msgid title, help;
} Wording;

static const Wording WORDINGS[] = {
    [QUESTION_NAME] = {MSGID("Your name"),
                       MSGID("Other players see it over your score. Up to 20 characters.")},
    [QUESTION_PUBLIC_ADDRESS] = {MSGID("Public address"),
                                 MSGID("Your home's address on the internet, or the https address "
                                       "of a tunnel that you run. Invites carry it when the router "
                                       "opens no port. Leave it empty for none.")},
    [QUESTION_PLAYER_URL] = {MSGID("Bring a player here"),
                             MSGID("Paste the link that the other device showed.")},
    [QUESTION_ADDRESS] = {MSGID("Address"), MSGID("A friend's invite, or a server's address.")},
    [QUESTION_CODE] = {MSGID("Room code"), MSGID("The six characters on your friend's screen.")},
    [QUESTION_PASSWORD] = {MSGID("Password"),
                           MSGID("This game needs a password. Whoever invited you can tell you.")},
};

static Text answer_name(App *app, const char *text) {
    const Name name = name_clean(text);
    if (name.text[0] == '\0') {
        return tr(app->ui.language, "A name needs at least one character that can be seen.");
    }
    app->settings.name = name;
    visit_request(&app->visit, (Request){REQUEST_RENAME, .name = name});
    app_apply_settings(app);
    navigation_pop(&app->navigation);
    return NO_TEXT;
}

static Text answer_public_address(App *app, const char *text) {
    char address[ADDRESS_SIZE] = "";
    if (text[strspn(text, " ")] != '\0') {
        Invite parsed;
        const InviteFault fault = invite_read_address(text, &parsed);
        if (fault != INVITE_GOOD) {
            return invite_fault_text(app->ui.language, fault);
        }
        if (SDL_strlen(parsed.host) + SDL_strlen(parsed.path) > SETTING_HOST_LIMIT) {
            return tr(app->ui.language, "That address is too long. Give a shorter one.");
        }
        invite_format_address(&parsed, address);
    }
    SDL_strlcpy(app->settings.public_address, address, sizeof app->settings.public_address);
    app_apply_settings(app);
    navigation_pop(&app->navigation);
    return NO_TEXT;
}

static Text play(App *app, const VisitRequest *request) {
    navigation_pop(&app->navigation);
    app_play(app, request);
    return NO_TEXT;
}

static Text answer_code(App *app, VisitRequest *request, const char *text) {
    Invite pasted;
    if (room_code_parse(name_clean(text).text, &request->server.code)) {
        request->server.has_code = true;
        request->server.key = (RoomKey){0};
    } else if (invite_read(text, &pasted) == INVITE_GOOD && pasted.has_code) {
        if (!invite_same_server(&request->server, &pasted)) {
            request->password[0] = '\0';
        }
        request->server = pasted;
    } else {
        return tr(app->ui.language,
                  "A room code is six letters and digits. Check it against your friend's screen.");
    }
    request->mode = JOIN_ROOM;
    return play(app, request);
}

static Text answer_player_url(App *app, const char *text) {
    Destination destination = {.screen = SCREEN_BRING_PLAYER};
    const PlayerUrlFault fault = player_url_read(text, &app->site, &destination.moving);
    if (fault == PLAYER_URL_GOOD) {
        navigation_replace(&app->navigation, &destination);
    }
    return player_url_fault_text(app->ui.language, fault);
}

/* Returns nothing, or what is wrong with the answer. */
static Text answer(App *app, AskState *ask) {
    const char *text = ask->answer.text;
    switch (ask->question) {
    case QUESTION_NAME:
        return answer_name(app, text);
    case QUESTION_PUBLIC_ADDRESS:
        return answer_public_address(app, text);
    case QUESTION_PLAYER_URL:
        return answer_player_url(app, text);
    case QUESTION_CODE:
        return answer_code(app, &ask->request, text);
    case QUESTION_ADDRESS:
        editor_set(ask->edited, text);
        navigation_pop(&app->navigation);
        return NO_TEXT;
    default:
        SDL_strlcpy(ask->request.password, text, sizeof ask->request.password);
        return play(app, &ask->request);
    }
}

static void ask_run(App *app, void *state) {
    Ui *ui = &app->ui;
    AskState *ask = state;
    const Text title = tr_msgid(ui->language, WORDINGS[ask->question].title);
    const Container page = ui_page(ui, title);
    ui_text(ui, "how", SIZE_BODY, MUTED, tr_msgid(ui->language, WORDINGS[ask->question].help));
    bool done =
        ui_field(ui, "answer", layout_block(&ui->layout, ROW_HEIGHT + 4), &ask->answer, title);
    const bool to_keyboard = done && ui_by_controller(ui);
    done &= !to_keyboard;
    ui_gap(ui, GAP);
    ui_notice(ui, ROLE_ALERT, "problem", (Notice){ALARM, ask->problem});
    done |= ui_button(ui, "done", tr(ui->language, "Done"));
    if (!system_is_page() && ui_button(ui, "paste", tr(ui->language, "Paste"))) {
        editor_paste(&ask->answer);
    }
    if (to_keyboard) {
        ui_set_focus(ui, KEYBOARD_FIRST_KEY);
    }
    if (ui_by_controller(ui)) {
        ui_gap(ui, GAP);
        ui_keyboard(ui, &ask->answer, &ask->shifted);
        done |= ui_hint(ui, &(Hint){"done-hint", NO_TEXT, tr_in(ui->language, "key", "Start"),
                                    tr(ui->language, "Done")});
    }
    if (done || ui_take(ui, ACTION_PAUSE)) {
        ask->problem = answer(app, ask);
    }
    if (ui_end_page(ui, page)) {
        navigation_pop(&app->navigation);
    }
}

static void ask_open(App *app, void *state, const Destination *destination) {
    AskState *ask = state;
    const Question question = destination->question;
    *ask = (AskState){question,
                      .answer = {.secret = question == QUESTION_PASSWORD,
                                 .is_name = question == QUESTION_NAME,
                                 .latin = question == QUESTION_CODE},
                      .request = destination->request, .edited = destination->editor};
    if (question == QUESTION_PASSWORD && ask->request.password[0] != '\0') {
        ask->problem = tr(app->ui.language, "That password was wrong.");
    } else if (question == QUESTION_CODE && ask->request.server.has_code) {
        char code[ROOM_CODE_CHARACTERS + 1];
        room_code_format(ask->request.server.code, code);
        editor_set(&ask->answer, code);
        ask->problem = tr(app->ui.language, "No open room has that code. Check it against your "
                                            "friend's screen, or ask for their link.");
    } else if (question == QUESTION_NAME) {
        editor_set(&ask->answer, app->settings.name.text);
    } else if (question == QUESTION_PUBLIC_ADDRESS) {
        editor_set(&ask->answer, app->settings.public_address);
    } else if (question == QUESTION_ADDRESS) {
        editor_set(&ask->answer, ask->edited->text);
    }
}

const Screen ASK_SCREEN = {sizeof(AskState), .open = ask_open, .run = ask_run};
