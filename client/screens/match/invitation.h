/* Prints and copies a private room's invite. */
#pragma once

#include "client/screens/app.h"

/* The invite that was last copied. Starts as all zero. */
typedef struct SharedInvite {
    char text[INVITE_SIZE];
} SharedInvite;

/* Once a frame. Prints and copies the invite for whoever opened the room, whenever it changes. */
void share_new_invite(App *app, SharedInvite *shared);
void copy_invite(App *app, SharedInvite *shared);
