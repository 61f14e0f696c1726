/* A page cannot listen for other players. Its menu opens a room on its server instead. */
#include "client/online/hosting.h"

Hosting *hosting_start(const HostingOptions *options, Failure *failure) {
    (void)options;
    *failure = (Failure){.kind = FAILURE_PAGE_CANNOT_HOST};
    return NULL;
}

void hosting_stop(Hosting *hosting) {
    (void)hosting;
}

Invite hosting_own_invite(const Hosting *hosting) {
    (void)hosting;
    return (Invite){0};
}

Token hosting_own_token(const Hosting *hosting) {
    (void)hosting;
    return (Token){0};
}

void hosting_open_tunnel(Hosting *hosting) {
    (void)hosting;
}

void hosting_set_public_address(Hosting *hosting, const char *address) {
    (void)hosting, (void)address;
}

Invitation hosting_invite(Hosting *hosting) {
    (void)hosting;
    return (Invitation){0};
}
