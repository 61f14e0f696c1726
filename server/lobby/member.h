/* The lobby's people. See state.h.
 *
 *   person  --<  member of a room  --  client, while a program is connected or may redial
 *
 * What someone has in a room belongs to the member, so it outlasts any link and any program. */
#pragma once

#include "server/lobby/lobby.h"
#include "server/lobby/snapshot_stream.h"

enum { NO_LINK = -1, NO_SLOT = -1 };

/* A client counts as present for this long after its last packet. */
#define PRESENT_US SECOND
/* Someone who comes back is shown what they missed for this long. */
#define MISSED_IN_VIEW_US (10 * SECOND)

typedef struct Room Room;
typedef struct Court Court;
typedef struct Member Member;
typedef struct OwedResult OwedResult;

/* Whoever has a certain key. The lobby knows them while they are a member or are owed a result. */
typedef struct Person {
    KeyHash hash; /* first, for Lobby.by_person */
    Member *members;
    OwedResult *results; /* oldest first */
} Person;

struct OwedResult {
    Timer timer; /* in Lobby.owed */
    Person *person;
    OwedResult *next;
    SavedRecord record;
};

/* Only transitions.c changes a member's state. */
typedef enum MemberState {
    /* Without a seat. */
    MEMBER_UNDECIDED, /* is asked whether to play next or to watch */
    MEMBER_WATCHING,
    MEMBER_QUEUED,
    MEMBER_CALLED, /* is first in the queue, and has been offered a seat */
    /* With a seat. */
    MEMBER_ARRIVING, /* the computer is still finishing its point in that seat */
    MEMBER_RESTING,  /* is alone, and plays the computer only after pressing a key */
    MEMBER_UNREADY,  /* has an opponent, who is waiting for this player's key */
    MEMBER_UNPAIRED, /* kept an opponent waiting, so quick match skips it until it presses a key */
    MEMBER_READY,    /* wants the next match to start */
    MEMBER_PLAYING,
    MEMBER_FINISHED, /* is at the result, and has not asked for another match */
    MEMBER_STATE_COUNT
} MemberState;

/* What a client said about itself in its latest input. */
typedef struct ClientStatus {
    bool paused;
    bool distracted; /* it is paused, or its window lacks the focus */
    bool hidden;     /* its player cannot see it */
    uint8_t epoch;
} ClientStatus;

/* A member's running program. It outlives its link by REJOIN_WITHIN_US, and counts against the
 * limits on players for that long. */
typedef struct Client {
    LinkId link;
    Micros last_received_us;
    Micros downtime_us; /* for how long the server itself has been stopped since then */
    Micros active_us;   /* when the person last did something */
    ClientStatus status;
    /* It was restored, and has not come back yet. Its absence is the server's fault, so it is not
     * skipped in a queue or charged for unscored play. */
    bool restored;
    bool was_moved;                     /* to its present room, without asking */
    Micros request_limit, phrase_limit; /* rate_limit.h */
    Micros announced_us;                /* when it was last sent the announcement */
    Micros missed_until_us;             /* when Member.missed has been in view for long enough */
    uint64_t result_taken;              /* the id of the latest result that it has confirmed */
    uint64_t result_sent;
    Micros result_sent_us;
    SnapshotStream stream;
} Client;

/* One person in one room. */
struct Member {
    uint32_t token_start; /* the token's first bytes, for Lobby.by_token */
    uint32_t id;          /* counts up in the order of arrival */

    /* Every packet reads these, so they lie together, where one fetch from memory brings them. */
    /* NULL once it has been gone for a minute, or has left. It is then only remembered. */
    Client *client;
    Room *room;
    Court *court; /* where it sits, or which it watches; never NULL in a room */
    Side side;    /* SIDE_NONE without a seat */
    MemberState state;
    Missed missed;
    uint8_t court_changes, requests_done;
    bool onlooker; /* only watches: it has no name in the room, and is never remembered */
    bool bot, is_owner;
    bool has_answered;       /* an input has shown that its first join got through */
    bool slept_through_call; /* so it is not called again until it is looking */
    bool may_be_owed;        /* if false, its person is owed no result */

    Token token;
    Person *person;
    Member *next_of_person;
    /* It was saved by a release that knew no keys. Its person is made up, until its token or its
     * name comes back with a real one. */
    bool unclaimed;
    Name wanted_name;
    Name name; /* as shown, which differs if someone else in the room had the wanted one */
    uint64_t name_hash;
    Level level;

    uint64_t session; /* Join.nonce, of the program that holds it or last did */
    bool has_left;    /* by a goodbye */
    Ip address;
    Ticket ticket;        /* the one that it came with or was given, if there is a password */
    Timer memory;         /* in Lobby.remembered, while it has no client */
    Micros last_heard_us; /* while it has no client */

    Member *next;    /* in Room.members */
    Micros state_us; /* when the state began */
    uint32_t turn;   /* see RoomPerson.turn */
    int wins;
    int slot;          /* in the room's list of people */
    SavedRecord saved; /* what the storage was last told; its id is 0 before that */
};

static inline bool member_has_link(const Member *member) {
    return member->client != NULL && member->client->link != NO_LINK;
}

/* It has just been heard from, although it may be away. */
static inline bool member_present(const Member *member, Micros now) {
    return member != NULL && member->client != NULL &&
           now - member->client->last_received_us < PRESENT_US;
}

static inline bool member_is_restored(const Member *member) {
    return member->client != NULL && member->client->restored;
}

static inline bool member_looking(const Member *member, Micros now) {
    return member_present(member, now) && !member->client->status.hidden;
}

/* As others are told it. A silence must last a little longer before they are, so that a poor link
 * does not make their screens flicker. */
static inline Presence member_presence(const Member *member, Micros now) {
    if (member->client == NULL || now - member->client->last_received_us >= SILENCE_US) {
        return PRESENCE_GONE;
    }
    return member->client->status.hidden ? PRESENCE_AWAY : PRESENCE_HERE;
}

/* True if it has a seat, and the computer has handed that over. */
static inline bool member_has_paddle(const Member *member) {
    return member != NULL && member->state > MEMBER_ARRIVING;
}
