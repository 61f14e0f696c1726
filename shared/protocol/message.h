/* The messages, and their bytes. docs/protocol.md describes the exchange. A counter that was
 * read holds only its low bits; see counter_widen. */
#pragma once

#include "shared/game/path.h"
#include "shared/protocol/announcement.h"
#include "shared/protocol/bits.h"
#include "shared/protocol/join.h"
#include "shared/protocol/match_event.h"
#include "shared/protocol/page.h"
#include "shared/protocol/prompt.h"
#include "shared/protocol/request.h"
#include "shared/protocol/result.h"

enum {
    SEQUENCE_BITS = 12,
    TICK_BITS = 16,
    EVENT_BITS = 8,
    EPOCH_BITS = 4,
    /* Sized so that the worst case fits MESSAGE_MAX_BYTES. */
    INPUT_TICKS = 255,
    SPECTATOR_TICKS = 150,
    AGE_LIMIT_MS = 60000,
    RATING_STEP = 5,
};

/* What a paddle did on each tick after `from`. */
typedef struct Moves {
    Tick from;
    int count;
    Move each[INPUT_TICKS];
} Moves;

typedef struct Input {
    int64_t sequence;
    int64_t ack;      /* the latest snapshot's sequence */
    int ack_delay_ms; /* since that arrived, so that the server can work out the round trip */
    bool starved;     /* no snapshot has come for a while: reply to each input */
    bool paused;
    bool distracted; /* paused, or without the focus: ask before starting a match with a newcomer */
    bool hidden;     /* the player is not looking */
    uint64_t result_taken; /* confirms the result with this id, or is 0 */
    bool result_recorded;  /* and it is in the player's records, so the server may forget it */
    Prompt answer;         /* repeated until the prompt goes */
    Request request;
    uint8_t request_number; /* RoomState.requests_done, as the client knows it */
    int64_t epoch; /* the seat's, as the client knows it; the moves count only if it is current */
    Moves moves;   /* every tick that is not yet acknowledged */
    bool has_second;
    Moves second; /* the right paddle's, on the same ticks, from two players at one machine */
    bool has_mark;
    int64_t mark_event;
    Tick mark; /* the tick on which that event's flight started on screen */
} Input;

/* A client's RoomState, with the names, tokens and times that go with it. The list of people is
 * separate: see page.h. Sent whenever the RoomState changes, until it is acknowledged. */
typedef struct Roster {
    RoomState room_state;
    uint32_t id; /* this client's, in the list of people */
    PersonId person;
    uint32_t court;
    uint8_t default_points; /* the server's */
    Name names[2];
    Fixed own_y; /* at the own seat's acknowledged tick */
    int shutdown_ms;
    /* Differs after each restart of a server that keeps its rooms, and is 0 for any other. */
    uint32_t run;
    int countdown_ms[3]; /* left of RoomState.countdowns */
    int cup_clock_ms;    /* left of RoomState.cup's clock */
    Token token;
    Ticket ticket;   /* if the server has a password */
    Token owner_key; /* for one who may change the invite */
    bool has_code;
    RoomCode code;
    RoomKey key; /* all zero if the invite ends with the room */
} Roster;

/* Sent with events, and with every fourth snapshot. */
typedef struct NetStats {
    int round_trip_ms[3], jitter_ms[3]; /* by Side; SIDE_NONE is a spectator's own */
    int spectators;
} NetStats;

typedef struct RemotePath {
    Fixed from_y;
    Moves moves;
    int age_ms; /* since the server stepped its last tick */
    Stance stance;
    Tell tell; /* sent only with a stance */
} RemotePath;

/* All that has changed since the latest snapshot that the client acknowledged. */
typedef struct Snapshot {
    int64_t sequence;
    bool wants_ack;
    Side driven;         /* the seat that follows this client's inputs, if any */
    Tick stepped;        /* that seat's latest tick, which acknowledges the inputs */
    RemotePath paths[2]; /* of the other seats */
    int event_count;
    MatchEvent events[EVENTS_KEPT];
    bool has_roster, has_net_stats, has_page;
    Roster roster;
    NetStats net_stats;
    Page page;
} Snapshot;

/* The most ticks in each of a snapshot's paths. A player is sent only the opponent's, so it can be
 * as long as an input. After a stall at the server it then still holds the opponent's contact. */
static inline int snapshot_tick_limit(const Snapshot *snapshot) {
    return snapshot->driven == SIDE_NONE ? SPECTATOR_TICKS : INPUT_TICKS;
}

/* The client's come first. */
typedef enum MessageKind {
    MESSAGE_JOIN,
    MESSAGE_INPUT,
    MESSAGE_GOODBYE,
    MESSAGE_SNAPSHOT,
    MESSAGE_REFUSAL,
    MESSAGE_ANNOUNCEMENT,
    MESSAGE_RESULT,
    MESSAGE_KIND_COUNT,
} MessageKind;

typedef struct Message {
    MessageKind kind;
    union {
        Snapshot snapshot; /* the largest is first, so that an initialiser clears them all */
        Join join;
        Input input;
        Refusal refusal;
        Announcement announcement;
        PlayerResult result;
    };
} Message;

/* Returns the size, or 0 if a field is out of its range. */
size_t message_write(Message *message, uint8_t bytes[MESSAGE_MAX_BYTES]);
/* False for anything that is not exactly one message. Names come out clean. */
bool message_read(Message *message, const uint8_t *bytes, size_t size);

/* The path's moves after `from`, up to its end or INPUT_TICKS of them. */
void moves_from_path(Moves *moves, const Path *path, Tick from);
