#include "client/screens/match/invitation.h"

#include "client/screens/match/notices.h"

void copy_invite(App *app, SharedInvite *shared) {
    offer_link(&app->visit.offer, shared->text);
    clipboard_copy(&app->clipboard, shared->text);
}

void share_new_invite(App *app, SharedInvite *shared) {
    const Visit *visit = &app->visit;
    const bool opened_it = visit->request.kind == VISIT_HOST || visit->request.mode == JOIN_CREATE;
    if (opened_it && visit->has_invite && visit->offer.settled) {
        char invite[INVITE_SIZE];
        offer_link(&visit->offer, invite);
        if (SDL_strcmp(invite, shared->text) != 0) {
            copy_invite(app, shared);
            offer_print(&visit->offer);
        }
    }
}

static void labelled(Ui *ui, const char *label, TextStyle style, const char *value) {
    const Box box = layout_block(&ui->layout, 68);
    style.fit = box.w;
    draw_text(&ui->pen, box.x, box.y + 10, label_style(MUTED, ALIGN_LEFT), label);
    draw_text(&ui->pen, box.x, box.y + 42, style, value);
}

void draw_invitation(App *app, const SharedInvite *shared) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    char code[ROOM_CODE_CHARACTERS + 1];
    room_code_format(visit->offer.invite.code, code);
    labelled(ui, "ROOM CODE", (TextStyle){36, INK, .spacing = 3}, code);

    char invite[INVITE_SIZE] = "…";
    if (visit->offer.settled) {
        offer_link(&visit->offer, invite);
    }
    const char *label = clipboard_holds(&app->clipboard, shared->text) ? "INVITE COPIED"
                        : shared->text[0] != '\0' ? "INVITE: ANY KEY OR CLICK COPIES IT"
                                                  : "INVITE";
    labelled(ui, label, (TextStyle){SIZE_BODY, .color = INK}, invite);
    const Notice reach =
        reach_notice(&visit->offer, visit->hosting != NULL, app->settings.open_router_port);
    ui_text(ui, SIZE_NOTE - 1, reach.color, reach.text);
    if (visit->offer.web_problem != NULL) {
        ui_text(ui, SIZE_NOTE - 1, MUTED, visit->offer.web_problem);
    }
}
