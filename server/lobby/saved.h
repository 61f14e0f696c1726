/* What is worth keeping when the server stops. The lobby reports it through LobbyStorage as it
 * changes, and is handed it back. It never waits for a disk.
 *
 * Numbers are stored as they are, so an enum that appears here may only grow at its end. */
#pragma once

#include "shared/base/ip.h"
#include "shared/base/micros.h"
#include "shared/protocol/join.h"
#include "shared/protocol/result.h"
#include "shared/protocol/table_row.h"
#include "shared/protocol/ticket.h"

#include <stddef.h>

/* A room in which this many matches have been played is a club, and its invite lasts longer. */
enum { CLUB_MATCHES = 10 };

/* What an invite says of its room's table. The rows are records. */
typedef struct SavedTable {
    int64_t id;  /* random, and kept by a new invite; 0 until the first row */
    int size;    /* in rows */
    int matches; /* of all seasons, counted up to CLUB_MATCHES */
} SavedTable;

/* With its table's rows, all that a dormant room consists of once it has forgotten its people.
 * Rooms that are not private use only the rules and level. */
typedef struct SavedInvite {
    RoomCode code;
    RoomKey key;
    Token owner_key;
    KeyHash owner; /* all zero if the owner is known only by the owner key */
    Ip creator;    /* the start of its address range, whose share of the dormant rooms is limited */
    Rules rules;
    uint8_t rotation, level;
    SavedTable table;
} SavedInvite;

typedef struct SavedRoom {
    SavedInvite invite; /* with the rules for the next match */
    uint8_t kind;
} SavedRoom;

/* A cup's clocks are saved in steps of this length, so that their running seldom causes a write. A
 * restart gives back the part of a step that had been used. */
#define CUP_CLOCK_STEP_US (10 * SECOND)

/* Someone who began a match. All zero for the computer. */
typedef struct Contestant {
    KeyHash person;
    Name name;
    bool bot;
} Contestant;

/* Arrays of two go by Side. */
typedef struct SavedCourt {
    Rules rules; /* in force */
    uint8_t phase, serve_to, leaving, forfeited;
    bool two_players;
    int rating; /* from which the adaptive computer goes on, or 0 */
    Contestant contestants[2];
    int series[2], tally[2];

    uint64_t match_id;
    Micros played_us; /* on the clock of a cup's match */
    int points[2];
    PointOrder order;
    bool computer_played[2];
    int longest_rally, top_speed, rating_sum;
    Micros absence_us[2];
    int time_outs_used[2];
    bool wants_time_out[2], played_on[2];
} SavedCourt;

/* Where a member stands. A restart drops any call to a seat. */
typedef enum SavedPlace {
    SAVED_UNDECIDED,
    SAVED_WATCHING,
    SAVED_QUEUED,
    SAVED_ARRIVING,
    SAVED_UNREADY,
    SAVED_UNPAIRED,
    SAVED_READY,
    SAVED_PLAYING,
    SAVED_RESTING,
    SAVED_FINISHED,
    SAVED_PLACE_COUNT
} SavedPlace;

typedef struct SavedMember {
    KeyHash person;
    uint64_t session;
    Ticket ticket;
    uint32_t court, turn;
    int wins;
    Token token;
    Ip address;
    Name name;
    uint8_t place, side, level, requests_done, missed;
    bool is_owner, bot, onlooker, unclaimed;
    bool remembered, has_left; /* with the first, the record's time is when it was last heard */
} SavedMember;

/* The record's id is its room's. */
typedef struct SavedCup {
    Micros left_us; /* on its clock */
    CupPlan plan;
    uint8_t stage;
} SavedCup;

/* One person in a cup. See CupRow. */
typedef struct SavedEntrant {
    KeyHash person;
    uint32_t turn;
    int wins, losses, points_won, points_lost;
    Name name;
    uint8_t number, opponent, last_opponent, round;
    bool bot, was_odd;
} SavedEntrant;

/* A result that has yet to reach one of its players. The record's time is when the match ended. */
typedef struct SavedResult {
    KeyHash person;
    PlayerResult told;
} SavedResult;

/* Someone who was sent away. The record's time is when. */
typedef struct SavedDismissal {
    KeyHash person;
    Token token;
    RoomCode code;  /* of the room from which they were removed */
    Ip address;     /* that is barred with them; all zero if none is */
    uint8_t reason; /* Refusal */
} SavedDismissal;

/* A room's records are restored in this order. */
typedef enum RecordKind {
    RECORD_ROOM,
    RECORD_COURT,
    RECORD_MEMBER,
    RECORD_CUP,
    RECORD_ENTRANT,
    RECORD_RESULT,
    RECORD_DISMISSAL,
    RECORD_TABLE_ROW, /* stays last. Its id is its slot plus one, within its table */
    RECORD_KIND_COUNT
} RecordKind;

/* One row of one of the state's tables, known by its kind and id. */
typedef struct SavedRecord {
    RecordKind kind;
    uint32_t id;
    uint32_t room;  /* the id of the room that it is part of, or 0 */
    int64_t table;  /* RECORD_TABLE_ROW's SavedTable.id; otherwise 0 */
    bool is_new;    /* it is reported for the first time */
    bool deleted;   /* and then nothing below is set */
    Micros time_us; /* on the lobby's clock, for the kinds that say so */
    union {
        SavedCourt court; /* the largest is first, so that an initialiser clears them all */
        SavedRoom settings;
        SavedMember member;
        SavedCup cup;
        SavedEntrant entrant;
        SavedResult result;
        SavedDismissal dismissal;
        TableRow table_row;
    };
} SavedRecord;

/* It ends by whichever clock gets there first. Running time alone would take years on a server that
 * is seldom up, and the calendar alone could be set back. */
typedef struct Ban {
    Micros until_us;
    IpRange range;
    Name name;         /* of the player who was banned; empty if the range itself was */
    int64_t ends_at_s; /* Unix time */
} Ban;

typedef enum Lookup { LOOKUP_PENDING, LOOKUP_FOUND, LOOKUP_MISSING } Lookup;

/* Any hook may be NULL, and none may block. Pointers last for the call only. `is_new` is true the
 * first time that a key is reported. */
typedef struct LobbyStorage {
    void *context;
    /* With this, unless `tables_only`, a shutdown is a restart: players are told to come back. The
     * records of one call must be written together. */
    void (*keep_records)(void *context, const SavedRecord *records, int count);
    /* With these, invites have keys. Keeping an invite again renews it. */
    void (*keep_invite)(void *context, const SavedInvite *invite, bool is_new);
    void (*forget_invite)(void *context, const RoomKey *key);
    /* After LOOKUP_PENDING the lobby ignores the join, and asks again when it is repeated. If it
     * finds a room with a table, it sets `rows` to TABLE_ROW_LIMIT slots, which the caller frees.
     */
    Lookup (*find_invite)(void *context, const RoomKey *key, SavedInvite *invite, TableRow **rows);
    void (*keep_bans)(void *context, const Ban *bans, int count);
    /* The ids of the tickets that kicks and bans have ended, oldest first. */
    void (*keep_revoked)(void *context, const uint64_t *ids, int count);
    /* Whether what is kept now would outlast the process. */
    bool (*is_saving)(void *context);
    /* Unix time, for when people last played. */
    int64_t (*calendar_s)(void);
    bool tables_only; /* keep_records is given nothing but tables' rows */
} LobbyStorage;
