/* What a client asks for when its link opens, and why a server may say no. */
#pragma once

#include "shared/game/rules.h"
#include "shared/protocol/cup.h"
#include "shared/protocol/level.h"
#include "shared/protocol/name.h"
#include "shared/protocol/person.h"
#include "shared/protocol/room_code.h"
#include "shared/protocol/secret.h"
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

static inline bool token_equal(const Token *a, const Token *b) {
    return secret_equal(a->bytes, b->bytes, sizeof a->bytes);
}

static inline bool token_is_set(const Token *token) {
    return !token_equal(token, &(Token){0});
}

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
    /* These two are for a held place: the token's, or with none, the person's in the room with the
     * code, or with neither, the person's quick match or game against the computer. */
    JOIN_REJOIN,
    JOIN_RELEASE, /* gives it up. REFUSAL_SEAT_GONE says that it is done */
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
    CupPlan cup; /* with `minutes` set, a private room that this join opens is open for that cup */
    bool two_players; /* this client plays both seats, in a room of its own */
    Name second_name; /* of the right seat's player, with two_players; it stays in the client */
    bool confirms_results; /* see session_confirm_result; it stays in the client too */
    bool hidden;           /* the player is not looking */
    /* In a private room: sees the room and its people, and takes no part. It is not listed, and
     * leaves alone any place that the same person has there. */
    bool onlooker;
    bool has_code; /* JOIN_REJOIN and JOIN_RELEASE */
    RoomCode code;
    RoomKey key;     /* JOIN_ROOM; all zero if the player has only the code */
    Token owner_key; /* JOIN_ROOM; all zero for a guest */
    /* Random, and the same in every join of one visit, so that the server can tell a redial from
     * another window of the same person. */
    uint64_t nonce;
    Token token; /* JOIN_REJOIN and JOIN_RELEASE */
    /* If another program is using this person's place, be refused with REFUSAL_SEAT_IN_USE, and do
     * not take over from it. */
    bool only_if_vacant;
    Proof proof;
    Ticket ticket; /* from an earlier visit; stands in for the proof */
} Join;

static inline bool join_is_for_held_place(const Join *join) {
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
    REFUSAL_REPLACED, /* by another window of the same person */
    REFUSAL_COUNT
} Refusal;

/* One lower-case word, for logs and metrics. client/wording has the words for a player. */
const char *refusal_label(Refusal refusal);
