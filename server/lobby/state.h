/* The lobby's data, shared by the files of this folder and by nothing else.
 *
 * The lobby owns its rooms, and a room owns its members. A message only changes state and wakes the
 * room; room_run then applies the rules and sends what is due. */
#pragma once

#include "server/lobby/address_counts.h"
#include "server/lobby/lobby.h"
#include "server/lobby/snapshot_stream.h"

enum { NO_LINK = -1, SPECTATOR_LIMIT = 500, REMOVALS_KEPT = 4 };

/* A client counts as present for this long after its last packet. */
#define PRESENT_US SECOND
/* A point, or a result, stays on the screen for this long before anything cuts in. */
#define POINT_IN_VIEW_US (700 * MILLISECOND)
#define RESULT_IN_VIEW_US (2500 * MILLISECOND)
/* How long a player may keep someone waiting for a key: before a match, and at its result. */
#define ANSWER_WITHIN_US (15 * SECOND)
#define REMATCH_WITHIN_US (30 * SECOND)

typedef struct Room Room;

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
    bool paused, away;
    uint8_t epoch;
} ClientStatus;

/* A client that was let in. It outlives its link, for as long as its place is held. */
typedef struct Member {
    uint32_t key; /* the token's first bytes, for Lobby.by_token */
    uint32_t id;  /* counts up in the order of arrival */
    PersonId person;
    bool bot;
    Token token;
    /* Its join's nonce, until its first input shows that it has the token. */
    uint64_t join_nonce;
    bool has_token;
    Ticket ticket; /* the one that it came with or was given, if there is a password */
    Name wanted_name;
    Name name; /* as shown, which differs if someone else in the room had the wanted one */
    uint64_t name_hash;
    Level level;
    Ip address;
    LinkId link;
    Micros last_received_us;
    Micros downtime_us; /* for how long the server itself has been stopped since then */
    Micros active_us;   /* when the person last did something */
    ClientStatus client;

    Room *room;
    struct Member *next; /* in Room.members */
    uint8_t visit;
    MemberState state;
    Micros state_us; /* when the state began */
    Side side;       /* SIDE_NONE without a seat */
    Micros seated_us;
    bool is_owner;
    int wins;

    Micros absence_us;      /* of unscored play that it has caused in this match */
    Micros absent_since_us; /* not yet added to that, or NEVER */
    int time_outs_used;     /* in this match */

    uint8_t requests_done;
    uint8_t phrase, phrase_count;
    Micros request_limit, phrase_limit; /* rate_limit.h */
    Micros announced_us;                /* when it was last sent the announcement */
    SnapshotStream stream;
} Member;

typedef struct TimeOut {
    bool wanted[2]; /* by Side: called for, or being held */
    Micros ends_us; /* unless both hold it */
} TimeOut;

/* The address of someone who was removed from a room, and may not yet come back. */
typedef struct Removal {
    Ip address;
    Micros until_us;
} Removal;

struct Room {
    uint32_t key; /* a private room's code, for Lobby.by_code */
    Timer timer;
    uint32_t id;
    RoomKind kind;
    Token owner_key;
    RoomKey invite_key;
    Ip creator;
    Rules next_rules; /* the match has the ones in force */
    Rotation rotation;
    /* Goes up with every change to the members, their places, names and wins, the phase, the rules
     * or the invite. */
    int64_t revision;
    uint8_t roster_revision; /* RoomState.revision */

    Member *members; /* all of them; those in the queue are in its order */
    Member *seats[2];
    int member_count, counts[MEMBER_STATE_COUNT];
    Member *moderator; /* may remove people; see owner.c */
    int64_t moderator_revision;
    Removal removals[REMOVALS_KEPT]; /* the latest first */
    Micros emptied_us;

    RoomPhase phase;
    Micros phase_us; /* when the phase began */
    int series[2], tally[2];
    bool new_pairing; /* a seat has changed hands, so the next match starts a new tally */
    Name names[2];    /* of those who began the match; empty for the computer */
    Side leaving;     /* gives up its seat if anyone is in the queue, or SIDE_NONE */
    Side forfeited;   /* or SIDE_NONE */
    bool playing_on;  /* for points, although a player is absent */
    TimeOut time_out;

    Micros spectators_us;     /* when they are next served */
    int64_t spectators_event; /* the event that they were last sent */
    Micros watchable_us; /* when it last had a match, or its watchers last looked for another */

    /* What the storage was last told. */
    SavedInvite kept;
    bool is_saved;
    int saved_points;
    int64_t saved_revision;

    Match match;
};

/* Whoever is at the other end of a link. */
typedef struct Peer {
    Timer timer; /* closes the link unless it joins */
    bool open, needs_proof;
    Ip address;
    Proof proof;
    RoomKey asked_key; /* that the storage is looking up for it */
    Member *member;
} Peer;

/* Where an invite leads: to an open room, to a dormant one, or to a hosted game's unopened room. */
typedef struct JoinTarget {
    Room *room;
    bool dormant;
    SavedInvite invite; /* of the dormant room */
} JoinTarget;

struct Lobby {
    LobbyOptions options;
    Peer *links;
    TimerHeap rooms, pending;
    void *by_code, *by_token; /* index.h */
    AddressCounts addresses;
    int member_count;
    uint32_t rooms_opened, members_admitted;
    Room *seeker; /* the quick-match room whose one player wants an opponent */
    bool draining;
    Micros drain_until_us;
    Micros called_us, due_us; /* when the lobby last ran, and when it asked to run again */
    Micros none_idle_until_us;
    Random random;
    uint32_t run; /* see Roster.run */
    Ban *bans;
    uint64_t *revoked; /* tickets' ids */
    int ban_count, revoked_count;
    Announcement announcement;
    Micros announcement_ends_us;
    AddressRate wrong_codes, wrong_passwords;
};

static inline Room *room_of(Timer *timer) {
    return (Room *)(void *)((char *)timer - offsetof(Room, timer));
}

/* The rooms in no particular order, for `index` below lobby_rooms. Waking a room reorders them. */
static inline Room *room_at(const Lobby *lobby, int index) {
    return room_of(lobby->rooms.entries[index + 1].timer);
}

/* A room for each member, as many again that are empty, and one for a member who is being moved. */
static inline int room_capacity(const LobbyOptions *options) {
    return 2 * options->max_players + 1;
}

static inline int room_players(const Room *room) {
    return (room->seats[SIDE_LEFT] != NULL) + (room->seats[SIDE_RIGHT] != NULL);
}

static inline int room_spectators(const Room *room) {
    return room->member_count - room_players(room);
}

static inline bool room_has_queue(const Room *room) {
    return room->counts[MEMBER_QUEUED] + room->counts[MEMBER_CALLED] > 0;
}

/* A scored match is being played at this moment. */
static inline bool room_is_playing(const Room *room) {
    return room->phase == ROOM_MATCH && !room->match.frozen;
}

/* When something may next cut in without dropping a rally, or NEVER during one. */
static inline Micros room_next_break_us(const Room *room, Micros now) {
    const MatchEvent *event = match_last_event(&room->match);
    if (event_ends_match(event)) {
        return event->born_us + RESULT_IN_VIEW_US;
    }
    if (event_has_flight(event) && !(event->flight.serve && now < room->match.launch_us)) {
        return NEVER;
    }
    return event->kind == EVENT_SERVE ? event->born_us + POINT_IN_VIEW_US : now;
}

static inline bool member_present(const Member *member, Micros now) {
    return member != NULL && now - member->last_received_us < PRESENT_US;
}

/* True if it has a seat, and the computer has handed that over. */
static inline bool member_has_paddle(const Member *member) {
    return member != NULL && member->state > MEMBER_ARRIVING;
}

/* Those who watch a quick match are only counted: they have no name there, and no phrases. */
static inline bool member_is_listed(const Member *member) {
    return member->room->kind == ROOM_PRIVATE || member->side != SIDE_NONE;
}

/* When it has kept someone waiting for its key for too long, or NEVER. */
static inline Micros member_answer_by_us(const Member *member) {
    switch (member->state) {
    case MEMBER_CALLED:
    case MEMBER_UNREADY:
        return member->state_us + ANSWER_WITHIN_US;
    case MEMBER_FINISHED:
        return member->state_us + REMATCH_WITHIN_US;
    default:
        return NEVER;
    }
}

/* Of a member who has a seat. NULL for the computer. */
static inline Member *member_opponent(const Member *member) {
    return member->room->seats[side_other(member->side)];
}
