/* Prints and copies a private room's invite. */
#pragma once

#include "client/screens/app.h"

/* The invite that was last copied. Starts as all zero. */
typedef struct SharedInvite {
    char text[INVITE_SIZE];
    TunnelState tunnel; /* in the last frame */
} SharedInvite;

/* Once a frame. Prints and copies the invite for whoever opened the room, whenever it changes.
 * Says so if the tunnel behind it has closed, since the invite may not be on the screen. */
void share_new_invite(App *app, SharedInvite *shared);
void copy_invite(App *app, SharedInvite *shared);
