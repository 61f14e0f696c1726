/* The link that moves a player to another device:
 *
 *     pong://move/#player=DATA                   from app to app
 *     http[s]://HOST[:PORT]/[PATH/]#player=DATA  within one site
 *
 * Whoever runs a site can read the secrets of its page. So a link is taken only where it was made,
 * and a secret never passes between the app and a site, or between two sites. */
#pragma once

#include "client/storage/player.h"
#include "client/storage/records.h"
#include "shared/protocol/invite.h"

enum { PLAYER_URL_SIZE = ADDRESS_SIZE + 224 };

typedef struct MovingPlayer {
    Player player;
    Standing standing;
} MovingPlayer;

typedef enum PlayerUrlFault {
    PLAYER_URL_GOOD,
    PLAYER_URL_NONE, /* the text is something else, such as an invite */
    PLAYER_URL_DAMAGED,
    PLAYER_URL_NEWER,
    PLAYER_URL_FOR_APP,
    PLAYER_URL_FOR_SITE, /* and this is the app, or another site */
} PlayerUrlFault;

/* `site` is the page's address, and has no host in the app. */
void player_url_format(const MovingPlayer *moving, const Invite *site, char url[PLAYER_URL_SIZE]);
/* Reads a link as people paste it: in any letter case, in a sentence, or wrapped over lines. */
PlayerUrlFault player_url_read(const char *text, const Invite *site, MovingPlayer *moving);
