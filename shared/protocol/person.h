/* Who a player is, with no account. shared/net/player_key.h makes each of these from the one
 * before it. */
#pragma once

#include <stdint.h>

/* Made at an installation's first start. It is never sent to a server. */
typedef struct PlayerSecret {
    uint8_t bytes[32];
} PlayerSecret;

/* What a player shows one server, inside the sealed link. It is of no use on any other server. */
typedef struct PlayerKey {
    uint8_t bytes[16];
} PlayerKey;

/* What the server keeps in place of the key, so that its files let nobody pose as a player. */
typedef struct KeyHash {
    uint8_t bytes[16];
} KeyHash;

/* What other players see: the same for one person on one server, whatever their name. 0 stands for
 * the computer, or for nobody. */
typedef uint64_t PersonId;
