/* The games on the local network, found by broadcasting the query on each interface. */
#pragma once

#include "shared/base/micros.h"
#include "shared/protocol/invite.h"
#include "shared/protocol/join.h"

#include <stdbool.h>

#include <stddef.h>

enum { LAN_GAMES_LIMIT = 32 };

typedef struct LanGame {
    Invite server; /* a bare address */
    Name name;
    int players, max_players;
    int ping_ms;
    bool hosted; /* inside somebody's game: ask for the code on their screen */
    bool needs_password;
    bool other_version; /* dialling it fails, with a message that says so */
} LanGame;

typedef struct Lan Lan;

/* NULL when memory runs out, which the other calls treat as an empty network. */
Lan *lan_open(void);
void lan_close(Lan *lan);

/* Never blocks. Asks once a second, and points `games` at those that answered lately, in the order
 * in which they were found, until the next call. Call it ten times a second or more. */
size_t lan_poll(Lan *lan, Micros now, const LanGame **games);
