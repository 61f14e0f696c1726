/* The room's display, for a projector or a television. It takes the place of all else that the
 * match screen draws, while the visit is only an onlooker's. */
#pragma once

#include "client/screens/app.h"
#include "client/screens/court/effects.h"

/* Starts as all zero. */
typedef struct BigScreen {
    uint32_t court; /* on the screen */
    bool hides_invite;
    bool asking_to_end;
} BigScreen;

/* Call with each frame. True if the server, which chooses the match to show, has just cut to
 * another court. */
bool big_screen_step(App *app, BigScreen *big);
/* `status` says what the match is waiting for, and may be empty. */
void big_screen_run(App *app, BigScreen *big, const Effects *effects, Notice status);
