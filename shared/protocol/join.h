/* What a client asks for when its link opens, and why a server may say no. */
#pragma once

#include "shared/game/rules.h"
#include "shared/protocol/level.h"
#include "shared/protocol/name.h"
#include "shared/protocol/person.h"
#include "shared/protocol/room_code.h"
#include "shared/protocol/ticket.h"
#include "shared/protocol/timing.h"

enum {
    PROTOCOL_VERSION = 3,
    DEFAULT_PORT = 7664,
    /* No message is longer, so none is ever split over datagrams. */
    MESSAGE_MAX_BYTES = 900,
};

/* The secret that gets a player their seat back. */
typedef struct Token {
    uint8_t bytes[16];
} Token;

/* Shows that the client knows the server's password. It is good for one link only. */
typedef struct Proof {
    uint8_t bytes[16];
} Proof;

typedef enum JoinMode {
    JOIN_QUICK,
    JOIN_COMPUTER,
    JOIN_CREATE,
    JOIN_ROOM,
    JOIN_WATCH, /* a quick match that is being played */
    JOIN_REJOIN,
    JOIN_RELEASE, /* gives up the token's held seat. REFUSAL_SEAT_GONE says that it is done */
    JOIN_MODE_COUNT
} JoinMode;

typedef struct Join {
    JoinMode mode;
    PlayerKey player;
    Name name;
    bool bot;    /* a program is playing, and says so */
    Level level; /* for a room that this join opens, or that has nobody in it yet */
    int rating;  /* the player's, at which `adaptive` starts in that room; 0 if there is none */
    Rules rules; /* for a room that this join opens; quick match keeps the server's */
    bool two_players; /* this client plays both seats, in a room of its own */
    Name second_name; /* of the right seat's player, with two_players; it stays in the client */
    RoomCode code;    /* JOIN_ROOM */
    RoomKey key;      /* JOIN_ROOM; all zero if the player has only the code */
    Token owner_key;  /* JOIN_ROOM; all zero for a guest */
    /* Random, and the same in every join of one visit, so that a repeat adds no second member. */
    uint64_t nonce;
    Token token; /* JOIN_REJOIN and JOIN_RELEASE */
    /* JOIN_REJOIN from a program that did not hold the seat itself: never displaces a live link. */
    bool only_if_vacant;
    Proof proof;
    Ticket ticket; /* from an earlier visit; stands in for the proof */
} Join;

static inline bool join_has_token(const Join *join) {
    return join->mode == JOIN_REJOIN || join->mode == JOIN_RELEASE;
}

typedef enum Refusal {
    REFUSAL_NONE,
    REFUSAL_FULL,
    REFUSAL_ADDRESS_FULL,
    REFUSAL_ROOM_FULL, /* of spectators */
    REFUSAL_NO_SUCH_ROOM,
    REFUSAL_WRONG_PASSWORD,
    REFUSAL_TOO_MANY_GUESSES,
    REFUSAL_NEEDS_CODE, /* a hosted game has no quick match and no other rooms */
    REFUSAL_SEAT_GONE,
    REFUSAL_SEAT_IN_USE,
    REFUSAL_DRAINING,
    REFUSAL_NOTHING_TO_WATCH,
    REFUSAL_REMOVED, /* by whoever is in charge of the room */
    REFUSAL_IDLE,    /* displaced from a full server */
    REFUSAL_SHUT_DOWN,
    REFUSAL_RESTARTING, /* a client that has a token keeps dialling */
    REFUSAL_KICKED,
    REFUSAL_BANNED,
    REFUSAL_COUNT
} Refusal;

/* One lower-case word, for logs and metrics. client/wording has the words for a player. */
const char *refusal_label(Refusal refusal);
