/* A private room's invite: its QR code, its code and link, who can use them, and what a host can do
 * when the router is of no help. Whoever is alone in the room waits on this card. */
#include "client/platform/system.h"
#include "client/screens/match/card_kinds.h"
#include "client/screens/match/reach_notice.h"
#include "client/screens/ui/qr_code.h"

enum { CARD_WIDTH = 1000, QR_SIZE = 250, LARGE_QR_SIZE = 340, BESIDE_QR_WIDTH = 700 };

static const Shortcut SERVER_SHORTCUT = {SDL_SCANCODE_U, SDL_CONTROLLER_BUTTON_INVALID};
static const Shortcut TUNNEL_SHORTCUT = {SDL_SCANCODE_O, SDL_CONTROLLER_BUTTON_INVALID};

static void labelled(Ui *ui, const char *id, Text title, TextStyle style, const char *text) {
    const float width = layout_rest(&ui->layout).w;
    const Label label = label_wrapped(ui, (TextStyle){SIZE_LABEL, .color = MUTED}, title, width);
    const Label value = label_line(ui, style, verbatim("%s", text), width);
    Box box = layout_block(&ui->layout, label.size.y + value.size.y);
    Node *node = ui_begin_node(ui, ROLE_TEXT, id, box, title.chars);
    node->value = nodes_keep(ui->nodes, text);
    ui_caption(ui, &label, box_cut_top(&box, label.size.y));
    ui_caption(ui, &value, box);
    ui_end_node(ui);
    ui_gap(ui, GAP);
}

static Text url_title(const App *app, const MatchState *match, const char *url) {
    const Language *language = app->ui.language;
    if (clipboard_holds(&app->clipboard, url)) {
        return tr(language, "This link is copied. Send it to your friend.");
    }
    if (SDL_strcmp(match->shared.text, url) == 0 && !ui_by_touch(&app->ui)) {
        return tr(language, "Any key or click copies this link.");
    }
    return tr(language, "Send this link to your friend.");
}

static bool needs_help(const Visit *visit) {
    const Invitation *invitation = &visit->invitation;
    return visit->request.kind == VISIT_HOST && invitation->settled &&
           (invitation->reach != REACH_INTERNET || invitation->address_by_hand);
}

static void details(App *app, const MatchState *match, const char *url) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    char code[ROOM_CODE_CHARACTERS + 1];
    room_code_format(visit->invitation.invite.code, code);
    labelled(ui, "link", url_title(app, match, url), (TextStyle){SIZE_NOTE, .color = INK}, url);
    labelled(ui, "code", tr(ui->language, "Room code"), (TextStyle){40, INK, .spacing = 3}, code);
    const Notice reach = reach_notice(ui->language, &visit->invitation, visit->hosting != NULL,
                                      app->settings.open_router_port);
    ui_paragraph(ui, ROLE_STATUS, "reach", (TextStyle){SIZE_LABEL + 1, .color = reach.color},
                 reach.text);
    const Notice tunnel = tunnel_notice(ui->language, &visit->invitation);
    ui_paragraph(ui, ROLE_STATUS, "tunnel", (TextStyle){SIZE_LABEL + 1, .color = tunnel.color},
                 tunnel.text);
    ui_text(ui, "remedies", SIZE_LABEL + 1, MUTED,
            other_remedies(ui->language, &visit->invitation));
    ui_text(ui, "web-fault", SIZE_LABEL + 1, MUTED,
            web_fault_text(ui->language, &visit->invitation));
}

/* The QR code is beside the details in a wide card, and above them in a narrow one. */
static void qr_code_and_details(App *app, const MatchState *match) {
    Ui *ui = &app->ui;
    Layout *layout = &ui->layout;
    char url[INVITE_SIZE] = "…";
    if (app->visit.invitation.settled) {
        invitation_url(&app->visit.invitation, url);
    }
    const Box whole = layout_rest(layout);
    const bool beside = whole.w >= BESIDE_QR_WIDTH;
    Box square = {0};
    if (beside) {
        square = box_cut_right(&layout->column, ui_is_small(ui) ? QR_SIZE : LARGE_QR_SIZE);
        square.h = square.w;
    }
    ui_heading(ui, tr(ui->language, "Invite a friend"));
    card_score(app, match);
    if (!beside) {
        const float size = ui_is_small(ui) ? QR_SIZE : LARGE_QR_SIZE;
        square = layout_block(layout, SDL_min(size, SDL_min(whole.w, 0.7F * ui->bounds.h)));
        ui_gap(ui, GAP);
    }
    if (app->visit.invitation.settled) {
        ui_node(ui, ROLE_IMAGE, "qr-code", square, tr(ui->language, "The link as a QR code").chars);
        draw_qr_code(ui->canvas, square, url);
    }
    details(app, match, url);
    ui_gap(ui, SDL_max(4, square.y + square.h + GAP - layout->column.y));
    layout->column.w = whole.w;
}

static Text tunnel_label(const Ui *ui, TunnelState state) {
    const bool has_keys = !ui_by_touch(ui) && !ui_by_controller(ui);
    if (state == TUNNEL_OFF) {
        /* TRANSLATORS: (O) is the key that does it, in any language. */
        return has_keys ? tr(ui->language, "Open a tunnel (O)") : tr(ui->language, "Open a tunnel");
    }
    /* TRANSLATORS: (O) is the key that does it, in any language. */
    return has_keys ? tr(ui->language, "Try again (O)") : tr(ui->language, "Try again");
}

/* The installer is a page to open or a command to copy. */
static void get_cloudflared(App *app) {
    if (SDL_strstr(TUNNEL_INSTALLER, "://") == NULL || !system_open_url(TUNNEL_INSTALLER)) {
        clipboard_copy(&app->clipboard, TUNNEL_INSTALLER);
        /* TRANSLATORS: %s is a web address, or a command to type. */
        app_toast(app, (Notice){MINT, tr(app->ui.language, "Copied: %s", TUNNEL_INSTALLER)});
    }
}

static void tunnel_buttons(App *app) {
    Ui *ui = &app->ui;
    const TunnelState state = app->visit.invitation.tunnel;
    if (state == TUNNEL_MISSING &&
        ui_button(ui, "get-cloudflared", tr(ui->language, "Get cloudflared"))) {
        get_cloudflared(app);
    }
    if (ui_button(ui, "open-a-tunnel", tunnel_label(ui, state)) ||
        ui_take_shortcut(ui, TUNNEL_SHORTCUT)) {
        hosting_open_tunnel(app->visit.hosting);
    }
}

/* Leaving closes the room, so these are offered only while nobody else is in it. */
static void server_buttons(App *app) {
    Ui *ui = &app->ui;
    VisitRequest request = {VISIT_SERVER, .mode = JOIN_CREATE,
                            .rules = app->visit.render.room.next_rules};
    Name name;
    if (app_last_server(app, &request.server, &name)) {
        /* TRANSLATORS: a server's name. The second has the key that does it. */
        const Text label = ui_by_touch(ui) || ui_by_controller(ui)
                               ? tr(ui->language, "Use %s", name.text)
                               : tr(ui->language, "Use %s (U)", name.text);
        if (ui_button(ui, "use-last-server", label) || ui_take_shortcut(ui, SERVER_SHORTCUT)) {
            navigation_pop(&app->navigation);
            app_play(app, &request);
        }
    }
    if (ui_button(ui, "use-a-server", tr(ui->language, "Use a server"))) {
        navigation_replace(&app->navigation,
                           &(Destination){SCREEN_JOIN, .request.mode = JOIN_CREATE});
    }
}

static void sharing_buttons(App *app, MatchState *match) {
    Ui *ui = &app->ui;
    const Visit *visit = &app->visit;
    if (ui_button(ui, "copy", tr(ui->language, "Copy"))) {
        copy_invite(app, &match->shared);
        if (clipboard_holds(&app->clipboard, match->shared.text)) {
            app_toast(app, (Notice){MINT, tr(ui->language, "Invite copied")});
        }
    }
    if (system_can_share() && ui_button(ui, "share", tr(ui->language, "Share"))) {
        char url[INVITE_SIZE];
        invitation_url(&visit->invitation, url);
        system_share(url);
    }
    if (app_can_open_app(app) &&
        ui_button(ui, "open-in-the-app", tr(ui->language, "Open in the app"))) {
        app_open_app(app, &visit->invitation.invite);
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
    const Container card = ui_card(ui, "invite", CARD_WIDTH);
    qr_code_and_details(app, match);
    if (waiting ? ui_button(ui, "warm-up", tr(ui->language, "Warm up"))
                : ui_button(ui, "back", tr(ui->language, "Back"))) {
        match->opened = CARD_NONE;
        if (waiting) {
            visit_command(&app->visit, COMMAND_ACCEPT);
        }
    }
    if (visit->invitation.settled) {
        sharing_buttons(app, match);
    }
    if (visit->invitation.tunnel_would_help) {
        tunnel_buttons(app);
    }
    if (needs_help(visit) && ui_button(ui, "public-address", tr(ui->language, "Public address"))) {
        navigation_push(&app->navigation,
                        &(Destination){SCREEN_ASK, .question = QUESTION_PUBLIC_ADDRESS});
    }
    if (needs_help(visit) && visit_guests(visit) == 0) {
        server_buttons(app);
    }
    if (waiting && visit->render.room.may[MAY_SET_RULES] &&
        ui_button(ui, "rules", tr(ui->language, "Rules"))) {
        app_show(app, SCREEN_RULES);
    }
    if (waiting) {
        cup_button(app, match);
    }
    if (waiting && !ui_is_small(ui)) {
        big_screen_button(app, match);
    }
    if (waiting) {
        menu_button(app, match);
    }
    if (!waiting && ui_take(ui, ACTION_BACK)) {
        match->opened = CARD_NONE;
    }
    ui_end_card(ui, card);
}
