/* From a player's secret to their key for one server, and from that to what the server keeps and
 * what others see. These are pure functions, which any thread may call. */
#pragma once

#include "shared/net/secrets.h"
#include "shared/protocol/person.h"

/* A second window or tab is a second player, with a secret of its own. Number 0 is the first, whose
 * secret is `first` itself. */
PlayerSecret player_secret_numbered(const PlayerSecret *first, int number);
/* The handshake must have proved `server`. Otherwise one server could claim to be another, and be
 * handed the key that the player uses there. */
PlayerKey player_key(const PlayerSecret *secret, const Identity *server);
KeyHash player_key_hash(const PlayerKey *key);
/* Never 0. */
PersonId person_id(const KeyHash *hash);
