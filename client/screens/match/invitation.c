#include "client/screens/match/invitation.h"

#include "client/wording/wording.h"

void copy_invite(App *app, SharedInvite *shared) {
    offer_link(&app->visit.offer, shared->text);
    clipboard_copy(&app->clipboard, shared->text);
}

void share_new_invite(App *app, SharedInvite *shared) {
    const Visit *visit = &app->visit;
    const bool opened_it = visit->request.kind == VISIT_HOST || visit->request.mode == JOIN_CREATE;
    if (visit->offer.tunnel == TUNNEL_LOST && shared->tunnel != TUNNEL_LOST) {
        app_toast(app, (Notice){ALARM, tunnel_text(app->ui.language, TUNNEL_LOST)});
    }
    shared->tunnel = visit->offer.tunnel;
    if (opened_it && visit->has_invite && visit->offer.settled) {
        char invite[INVITE_SIZE];
        offer_link(&visit->offer, invite);
        if (SDL_strcmp(invite, shared->text) != 0) {
            copy_invite(app, shared);
            offer_print(&visit->offer);
        }
    }
}
