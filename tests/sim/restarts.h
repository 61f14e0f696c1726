/* A world whose server keeps its state in a real database, written at once, and can be stopped,
 * killed and started again in virtual time. */
#pragma once

#include "server/store/database.h"
#include "tests/sim/scenes.h"
#include "tests/tools/scratch.h"

typedef struct Lasting {
    World *world;
    LobbyOptions options;
    const char *password; /* from the next start */
    Scratch path;
    Database *database;
    bool disk_is_full; /* so changes are lost */
    bool slow_lookup;  /* flips, so that every lookup is first LOOKUP_PENDING */
} Lasting;

/* `state` is a SCRATCH_TEST's. */
void lasting_open(Lasting *lasting, void **state, LobbyOptions options);
void lasting_close(Lasting *lasting);

/* As SIGTERM does when the drain is over, or as kill -9 does. */
void lasting_stop(Lasting *lasting, bool killed);
void lasting_start(Lasting *lasting);
