/* What is worth keeping when the server stops: rooms, invites and bans. The lobby reports these
 * through LobbyStorage as they change, and is handed them back. It never waits for a disk.
 *
 * Their numbers are stored as they are, so an enum that appears here may only grow at its end. */
#pragma once

#include "shared/base/ip.h"
#include "shared/base/micros.h"
#include "shared/protocol/join.h"
#include "shared/protocol/ticket.h"

#include <stddef.h>

/* All that a dormant room consists of. Rooms that are not private use only the rules and level. */
typedef struct SavedInvite {
    RoomCode code;
    RoomKey key;
    Token owner_key;
    Ip creator; /* the start of its address range, whose share of the dormant rooms is limited */
    Rules rules;
    uint8_t rotation, level;
} SavedInvite;

/* Where a member stands. A restart drops any call to a seat, and any result on the screen. */
typedef enum SavedPlace {
    SAVED_UNDECIDED,
    SAVED_WATCHING,
    SAVED_QUEUED,
    SAVED_ARRIVING,
    SAVED_UNREADY,
    SAVED_UNPAIRED,
    SAVED_READY,
    SAVED_PLAYING,
    SAVED_PLACE_COUNT
} SavedPlace;

typedef struct SavedMember {
    Micros absence_us;
    Ticket ticket;
    uint32_t id;
    int wins;
    Token token;
    Ip address;
    Name name;
    uint8_t place, side, level, time_outs_used, requests_done;
    bool is_owner, holds_time_out;
} SavedMember;

typedef struct SavedRoom {
    uint32_t id;
    SavedInvite invite; /* with the rules for the next match */
    Rules rules;        /* in force */
    uint8_t kind, leaving, serve_to;
    bool in_match, new_pairing, two_players;
    int rating; /* from which the adaptive computer goes on, or 0 */
    /* Each by Side. */
    int points[2], series[2], tally[2];
    bool computer_played[2];
    Name names[2];
    int longest_rally, top_speed;

    int member_count;
    SavedMember members[]; /* those in the queue are in its order */
} SavedRoom;

static inline size_t saved_room_size(int member_count) {
    return sizeof(SavedRoom) + (size_t)member_count * sizeof(SavedMember);
}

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
 * first time that a room or key is reported. */
typedef struct LobbyStorage {
    void *context;
    /* With these, a shutdown is a restart: players are told to come back. */
    void (*keep_room)(void *context, const SavedRoom *room, bool is_new);
    void (*forget_room)(void *context, uint32_t id);
    /* With these, invites have keys. Keeping an invite again renews it. */
    void (*keep_invite)(void *context, const SavedInvite *invite, bool is_new);
    void (*forget_invite)(void *context, const RoomKey *key);
    /* After LOOKUP_PENDING the lobby ignores the join, and asks again when it is repeated. */
    Lookup (*find_invite)(void *context, const RoomKey *key, SavedInvite *invite);
    void (*keep_bans)(void *context, const Ban *bans, int count);
    /* The ids of the tickets that kicks and bans have ended, oldest first. */
    void (*keep_revoked)(void *context, const uint64_t *ids, int count);
} LobbyStorage;
