/* The operator's commands: players, rooms, bans, table, kick, ban, unban and say. */
#pragma once

#include "server/daemon/state.h"

#include <event2/buffer.h>

typedef struct Admin {
    const Options *options;
    Server *server;
    State *state;
} Admin;

/* An AdminHandler, whose context is an Admin. It holds the match loop up only to copy or change
 * what it needs. */
int admin_obey(void *admin, const char *text, struct evbuffer *out);
