/* Who is connected, in which room and in which seat. The lobby takes messages and the time, and
 * gives messages back through its hooks; it has no socket and no clock. No hook may call back into
 * the lobby. Every message may be lost, repeated or reordered on its way. */
#pragma once

#include "server/lobby/saved.h"
#include "shared/base/ip.h"
#include "shared/game/score.h"
#include "shared/protocol/join.h"

#include <stddef.h>

/* The caller's number for one open link, below LobbyOptions.link_count. */
typedef int LinkId;

typedef enum LobbyEventKind {
    LOBBY_JOINED,
    LOBBY_LEFT,    /* by a goodbye */
    LOBBY_DROPPED, /* the link failed, and the seat is held */
    LOBBY_REJOINED,
    LOBBY_EXPIRED, /* an absent player lost their seat */
    LOBBY_REFUSED,
    LOBBY_DISMISSED, /* a member was sent away, for the reason in `refusal` */
    LOBBY_MOVED,     /* to another room, by quick match */
    LOBBY_STOOD_IN,  /* the computer took over from a late or silent player */
    LOBBY_MATCH_STARTED,
    LOBBY_MATCH_ENDED,
    LOBBY_CUP_STARTED,
    LOBBY_CUP_ENDED,
    LOBBY_ROUND_TRIP, /* once a point, for each player */
    LOBBY_BAD_MESSAGE,
} LobbyEventKind;

/* Holds no secret. Fields that do not apply are zero or NULL; pointers last for the call only. */
typedef struct LobbyEvent {
    LobbyEventKind kind;
    uint32_t room;      /* a serial number, not the code */
    uint32_t from_room; /* LOBBY_MOVED */
    Ip address;
    const char *name;
    Refusal refusal;
    Micros round_trip_us;

    /* LOBBY_MATCH_ENDED */
    const MatchResult *result;
    Score score;
    const char *players[2]; /* NULL for a seat in which the computer began the match */
    Side winner;
    bool forfeit;
    bool computer_played; /* any scored point, in either seat */

    int entrants;         /* LOBBY_CUP_STARTED */
    const char *champion; /* LOBBY_CUP_ENDED; NULL if no match was finished */
} LobbyEvent;

typedef struct LobbyHooks {
    void *context;
    void (*send)(void *context, LinkId link, const uint8_t *bytes, size_t size);
    /* Close the link once what was sent has gone. The lobby has already forgotten it. */
    void (*close)(void *context, LinkId link);
    /* The link's join was accepted, so it is no longer pending. May be NULL. */
    void (*admit)(void *context, LinkId link);
    void (*secure_random)(void *context, void *bytes, size_t size);
    void (*event)(void *context, const LobbyEvent *event); /* may be NULL */
    /* Both may be NULL, and then there are no tickets. */
    Ticket (*issue_ticket)(void *context);
    bool (*ticket_is_valid)(void *context, const Ticket *ticket);
    /* A message authentication code under the server's identity. Only `signed_invites` needs it. */
    void (*sign)(void *context, const void *text, size_t size, uint8_t tag[16]);
} LobbyHooks;

typedef struct LobbyOptions {
    LobbyHooks hooks;
    LobbyStorage storage;
    int link_count;      /* above max_players, so that a player can rejoin a full server */
    int max_players;     /* spectators count, and so do the gone, for their first minute */
    int max_per_address; /* 0 for no limit */
    int points;          /* 0 for POINTS_DEFAULT */
    Level level;         /* unset for adaptive */
    uint64_t seed;       /* for serves and the computer */
    /* For a game on one machine that was cut short: the score at which the first match starts. */
    SeriesScore first_score;
    /* For a server whose identity outlasts its storage: each invite proves itself, so it opens a
     * room even when the storage has never heard of it. */
    bool signed_invites;
    /* A server inside the game: one room, which needs this code. */
    bool hosted;
    RoomCode hosted_code;
    RoomKey hosted_key;
    Token host_token; /* if it is set, only a join with it as `owner_key` can open the room */
} LobbyOptions;

typedef struct LobbyCounts {
    int players; /* everyone counted against max_players */
    int spectators;
    int held_seats;
    int rooms;          /* those that are not dormant */
    int computer_seats; /* stand-ins included */
    int matches;        /* being played now: scored, and neither over nor paused */
} LobbyCounts;

typedef struct Lobby Lobby;

/* NULL when memory runs out. */
Lobby *lobby_create(const LobbyOptions *options);
void lobby_destroy(Lobby *lobby);

typedef struct RestoredRooms {
    int restored;
    int closed; /* because they do not fit, or make no sense */
} RestoredRooms;

/* Hand back what the storage kept, before any link opens. The records are sorted in place. */
RestoredRooms lobby_restore(Lobby *lobby, SavedRecord *records, int count, Micros now);
void lobby_restore_bans(Lobby *lobby, const Ban *bans, int count);
void lobby_restore_revoked(Lobby *lobby, const uint64_t *ids, int count);

/* A secure link has opened. `proof` is what its join must carry, or NULL without a password. The
 * lobby closes a link that does not join within 4 s, and one that stays silent. */
void lobby_open(Lobby *lobby, LinkId link, Ip address, const Proof *proof, Micros now);
void lobby_receive(Lobby *lobby, LinkId link, const uint8_t *bytes, size_t size, Micros now);
/* The link is gone, without a goodbye. */
void lobby_lose(Lobby *lobby, LinkId link, Micros now);

/* Does what is due, and returns when to call again at the latest, or NEVER. Call it after handing
 * over all that has arrived. It costs only what is due, and a few milliseconds late does no harm.
 * If the process was stopped, the lobby sees the gap in `now`, and counts no player as late. */
Micros lobby_advance(Lobby *lobby, Micros now);

/* Refuses newcomers, tells the players how long is left, and starts no new match. */
void lobby_drain(Lobby *lobby, Micros until, Micros now);
/* True once a draining lobby has no match being played, and the last result has been seen. */
bool lobby_drained(const Lobby *lobby);
/* Tells everyone that the server has stopped or, if it has storage for rooms, that it is
 * restarting. Then it closes every link. The storage keeps the rooms as they were, and is not used
 * again. */
void lobby_shut_down(Lobby *lobby, Micros now);

/* lobby_players and lobby_rooms are instant; lobby_count walks the rooms. */
int lobby_players(const Lobby *lobby);
int lobby_rooms(const Lobby *lobby);
LobbyCounts lobby_count(const Lobby *lobby);
