/* A private room's invite: its QR code, its code and link, who can use them, and what a host can do
 * when the router is of no help. Whoever is alone in the room waits on this card. */
#include "client/platform/system.h"
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/notices.h"
#include "client/screens/ui/qr_code.h"

enum { CARD_WIDTH = 1000, QR_SIZE = 250, LARGE_QR_SIZE = 340, BESIDE_QR_WIDTH = 700 };

static const Shortcut SERVER_SHORTCUT = {SDL_SCANCODE_U, SDL_CONTROLLER_BUTTON_INVALID};

static void labelled(Ui *ui, const char *label, TextStyle style, const char *value) {
    const Box box = layout_block(&ui->layout, style.size + 32);
    TextStyle caption = label_style(MUTED, ALIGN_LEFT);
    caption.spacing = ui_is_small(ui) ? 0 : caption.spacing;
    style.fit = box.w;
    draw_text(&ui->pen, box.x, box.y + 8, caption, label);
    draw_text(&ui->pen, box.x, box.y + 22 + style.size / 2, style, value);
}

static bool needs_help(const Visit *visit) {
    const HostingInvite *offer = &visit->offer;
    return visit->request.kind == VISIT_HOST && offer->settled &&
           (offer->reach != REACH_INTERNET || offer->address_by_hand);
}

static void details(App *app, const MatchState *match, const char *link) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    char code[ROOM_CODE_CHARACTERS + 1];
    room_code_format(visit->offer.invite.code, code);
    labelled(ui, "ROOM CODE", (TextStyle){40, INK, .spacing = 3}, code);
    const char *label = clipboard_holds(&app->clipboard, link) ? "INVITE COPIED"
                        : SDL_strcmp(match->shared.text, link) == 0 && !ui_by_touch(ui)
                            ? "INVITE: ANY KEY OR CLICK COPIES IT"
                            : "INVITE";
    labelled(ui, label, (TextStyle){SIZE_NOTE, .color = INK}, link);
    const Notice reach =
        reach_notice(&visit->offer, visit->hosting != NULL, app->settings.open_router_port);
    ui_text(ui, SIZE_LABEL + 1, reach.color, reach.text);
    if (visit->offer.web_problem != NULL) {
        ui_text(ui, SIZE_LABEL + 1, MUTED, visit->offer.web_problem);
    }
}

/* The QR code is beside the details in a wide card, and above them in a narrow one. */
static void qr_code_and_details(App *app, const MatchState *match, const char *title) {
    Ui *ui = &app->ui;
    Layout *layout = &ui->layout;
    char link[INVITE_SIZE] = "…";
    if (app->visit.offer.settled) {
        offer_link(&app->visit.offer, link);
    }
    const Box whole = layout_rest(layout);
    const bool beside = whole.w >= BESIDE_QR_WIDTH;
    Box square = {0};
    if (beside) {
        square = box_cut_right(&layout->column, ui_is_small(ui) ? QR_SIZE : LARGE_QR_SIZE);
        square.h = square.w;
    }
    ui_heading(ui, title);
    if (!beside) {
        square = layout_block(layout, ui_is_small(ui) ? QR_SIZE : LARGE_QR_SIZE);
        ui_gap(ui, GAP);
    }
    if (app->visit.offer.settled) {
        draw_qr_code(ui->canvas, square, link);
    }
    details(app, match, link);
    ui_gap(ui, SDL_max(4, square.y + square.h + GAP - layout->column.y));
    layout->column.w = whole.w;
}

/* Leaving closes the room, so these are offered only while nobody else is in it. */
static void server_buttons(App *app) {
    Ui *ui = &app->ui;
    VisitRequest request = {VISIT_SERVER, .mode = JOIN_CREATE,
                            .rules = app->visit.render.room.next_rules};
    Name name;
    if (app_last_server(app, &request.server, &name)) {
        const char *key = ui_by_touch(ui) || ui_by_controller(ui) ? "" : " (U)";
        if (ui_button(ui, notice(INK, "Use %s%s", name.text, key).text) ||
            ui_take_shortcut(ui, SERVER_SHORTCUT)) {
            navigation_pop(&app->navigation);
            app_play(app, &request);
        }
    }
    if (ui_button(ui, "Use a server")) {
        navigation_replace(&app->navigation,
                           &(Destination){SCREEN_JOIN, .request.mode = JOIN_CREATE});
    }
}

static void sharing_buttons(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    if (ui_button(ui, "Copy")) {
        copy_invite(app, &match->shared);
        if (clipboard_holds(&app->clipboard, match->shared.text)) {
            app_toast(app, notice(MINT, "Invite copied"));
        }
    }
    if (system_can_share() && ui_button(ui, "Share")) {
        char link[INVITE_SIZE];
        offer_link(&visit->offer, link);
        system_share(link);
    }
    if (app_can_open_app(app) && ui_button(ui, "Open in the app")) {
        app_open_app(app, &visit->offer.invite);
        navigation_return_to(&app->navigation, SCREEN_MENU);
    }
}

bool waits_for_a_friend(const RenderState *render) {
    return render->prompt == PROMPT_WARM_UP ||
           (render->prompt == PROMPT_RESUME && render->room.phase == ROOM_WARM_UP);
}

void invite_card(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    const bool waiting = waits_for_a_friend(&visit->render);
    const Container card = ui_card(ui, CARD_WIDTH);
    qr_code_and_details(app, match, "Invite a friend");
    if (ui_button(ui, waiting ? "Warm up" : "Back")) {
        match->opened = CARD_NONE;
        if (waiting) {
            visit_command(&app->visit, COMMAND_ACCEPT);
        }
    }
    if (visit->offer.settled) {
        sharing_buttons(app, match);
    }
    if (needs_help(visit) && ui_button(ui, "Public address")) {
        navigation_push(&app->navigation,
                        &(Destination){SCREEN_ASK, .question = QUESTION_PUBLIC_ADDRESS});
    }
    if (needs_help(visit) && visit_guests(visit) == 0) {
        server_buttons(app);
    }
    if (waiting && visit->render.room.may[MAY_SET_RULES] && ui_button(ui, "Rules")) {
        app_show(app, SCREEN_RULES);
    }
    if (waiting && ui_button(ui, "Menu")) {
        match->opened = CARD_MENU;
    }
    if (!waiting && ui_take(ui, ACTION_BACK)) {
        match->opened = CARD_NONE;
    }
    ui_end_card(ui, card);
}
