/* The keys to the private rooms that this user opened, so that they are the owner again when they
 * come back by the room's invite. Failures are silent: without its
 * key, an owner is a guest. `folder` is the user's data folder. */
#pragma once

#include "shared/protocol/invite.h"
#include "shared/protocol/join.h"

/* All zero if there is none. A key is given only for an invite that pins the same server. */
Token owner_key_find(const char *folder, const Invite *invite);
void owner_key_keep(const char *folder, const Invite *invite, Token key);
