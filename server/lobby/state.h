/* The lobby's data, shared by the files of this folder and by nothing else.
 *
 *   lobby  --<  room: invite, owner, rules, members (member.h)
 *                 |-- format: who plays whom (format.h)
 *                 '--< courts: two seats and a match (court.h)
 *
 * The lobby owns its rooms, and a room its members and courts. A message only changes state and
 * wakes a court or room; run.c then applies the rules and sends what is due. */
#pragma once

#include "server/lobby/address_counts.h"
#include "server/lobby/document.h"
#include "server/lobby/format.h"
#include "server/lobby/table.h"

enum {
    ROOM_CLIENT_LIMIT = 502, /* two players and 500 others */
    ROOM_MEMORY_LIMIT = 128, /* members who are only remembered */
    OWED_RESULT_LIMIT = 10000,
};

/* How long a member is remembered, and why someone was sent away. */
#define MEMORY_US (12 * 3600 * SECOND)

typedef struct Cup Cup; /* cup.h */

struct Room {
    RoomCode code; /* a private room's; first, for Lobby.by_code */
    /* In Lobby.rooms, unless the room is dormant. It then stays in memory only while it remembers
     * members, and is found by its code or through them. */
    Timer timer;
    uint32_t id;

    /* Every packet reads these, so they lie together. */
    RoomKind kind;
    const Format *format;
    Cup *cup;         /* NULL unless the format is the cup */
    Court *courts;    /* there is always one. Newcomers watch the first */
    Rules next_rules; /* each court's match has the ones in force */
    Rotation rotation;
    uint8_t roster_revision; /* changes with the invite */
    /* Goes up with every change that the list of people or the storage may need to hear of. */
    int64_t revision;

    /* Worked out by room_publish, at `published_revision`, as the documents are. */
    int64_t published_revision;
    Member *moderator; /* may remove people; see owner.c */
    bool owner_away;

    Table table;
    RoomKey invite_key;
    Token owner_key;
    KeyHash owner;
    Ip creator;
    Level level;
    Member *members; /* in the order of their arrival */
    int member_count, client_count, counts[MEMBER_STATE_COUNT];
    uint32_t turns; /* the latest Member.turn */
    Micros emptied_us;
    Document documents[DOCUMENT_KIND_COUNT];

    /* What the storage was last told. */
    SavedInvite kept;
    SavedRecord saved;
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

/* Where an invite leads: to a room in memory, to a stored one, or to a hosted game's unopened room.
 */
typedef struct JoinTarget {
    Room *room;
    bool stored;
    SavedInvite invite; /* of the stored room */
    TableRow *rows;     /* of its table, or NULL; see LobbyStorage.find_invite */
} JoinTarget;

typedef struct RecordList {
    SavedRecord *each;
    int count, capacity;
} RecordList;

struct Lobby {
    LobbyOptions options;
    Peer *links;
    TimerHeap rooms, courts, pending; /* each by when it is next due */
    TimerHeap remembered, owed;       /* members and results, by when they are forgotten */
    void *by_code, *by_token;         /* index.h */
    void *by_person;                  /* persons.c */
    AddressCounts addresses;
    int client_count, room_count, court_count;
    /* The latest ids and numbers that were given out. */
    uint32_t rooms_opened, courts_opened, members_admitted, entrants_made, records_made, news_made;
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
    RecordList dismissals; /* oldest first */
    RecordList unsaved;    /* for the storage, at the end of this pass */
    Announcement announcement;
    Micros announcement_ends_us;
    AddressRate wrong_codes, wrong_passwords;
};

#define OWNER_OF(timer, Type, field) ((Type *)(void *)((char *)(timer)-offsetof(Type, field)))

/* The rooms that are not dormant, in no particular order, for `index` below lobby_rooms. Waking a
 * room reorders them. */
static inline Room *room_at(const Lobby *lobby, int index) {
    return OWNER_OF(lobby->rooms.entries[index + 1].timer, Room, timer);
}

/* Every court, for `index` below `courts.count`. */
static inline Court *court_at(const Lobby *lobby, int index) {
    return OWNER_OF(lobby->courts.entries[index + 1].timer, Court, timer);
}

/* The members who are only remembered, for `index` below `remembered.count`. */
static inline Member *remembered_at(const Lobby *lobby, int index) {
    return OWNER_OF(lobby->remembered.entries[index + 1].timer, Member, memory);
}

static inline int memory_capacity(const LobbyOptions *options) {
    return 2 * options->max_players + ROOM_MEMORY_LIMIT;
}

/* A room for each member, as many as there are players that are empty, and one for a member who is
 * being moved. */
static inline int room_capacity(const LobbyOptions *options) {
    return 2 * options->max_players + memory_capacity(options) + 1;
}

/* Each room's first, and one more for each player. */
static inline int court_capacity(const LobbyOptions *options) {
    return room_capacity(options) + options->max_players;
}

static inline bool room_is_private(const Room *room) {
    return room->kind == ROOM_PRIVATE;
}

static inline bool room_is_dormant(const Room *room) {
    return room->timer.place == 0;
}

static inline bool court_is_pressed(const Court *court, Micros now) {
    const Format *format = court->room->format;
    return format->is_pressed != NULL && format->is_pressed(court, now);
}

static inline bool court_seat_is_claimed(const Court *court, Side side, Micros now) {
    const Format *format = court->room->format;
    return format->claims_seat != NULL && format->claims_seat(court, side, now);
}
