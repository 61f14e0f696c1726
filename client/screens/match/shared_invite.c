#include "client/screens/match/shared_invite.h"

#include "client/wording/wording.h"

void copy_invite(App *app, SharedInvite *shared) {
    invitation_url(&app->visit.invitation, shared->text);
    clipboard_copy(&app->clipboard, shared->text);
}

void share_new_invite(App *app, SharedInvite *shared) {
    const Visit *visit = &app->visit;
    const bool opened_it = visit->request.kind == VISIT_HOST || visit->request.mode == JOIN_CREATE;
    if (visit->invitation.tunnel == TUNNEL_LOST && shared->tunnel != TUNNEL_LOST) {
        app_toast(app, (Notice){ALARM, tunnel_text(app->ui.language, TUNNEL_LOST)});
    }
    shared->tunnel = visit->invitation.tunnel;
    if (opened_it && visit->has_invite && visit->invitation.settled) {
        char invite[INVITE_SIZE];
        invitation_url(&visit->invitation, invite);
        if (SDL_strcmp(invite, shared->text) != 0) {
            copy_invite(app, shared);
            invitation_print(&visit->invitation);
        }
    }
}
