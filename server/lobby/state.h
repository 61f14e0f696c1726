/* What the lobby keeps, shared by the files of this folder and by nothing else.
 *
 * The lobby owns its rooms, and a room owns its members. A message only changes state and wakes the
 * room; room_run then applies the rules and sends what is due. */
#pragma once

#include "server/lobby/address_counts.h"
#include "server/lobby/lobby.h"
#include "server/lobby/snapshot_stream.h"

enum { NO_LINK = -1, SPECTATOR_LIMIT = 500 };

/* Somebody who has been heard within this long is there. */
#define PRESENT_US SECOND

typedef struct Room Room;

/* A client that was let in. It outlives its link, for as long as its place is held. */
typedef struct Member {
    uint32_t key; /* the token's first bytes, to find it by */
    Token token;
    Name name;
    Level level;
    Ip address;
    LinkId link;
    Micros last_received_us;
    bool has_token; /* it has answered a snapshot, so it can come back */

    Room *room;
    uint8_t visit;
    Side side;       /* SIDE_NONE for a spectator */
    bool waiting;    /* has the seat, but the computer is finishing its point */
    Micros since_us; /* it took the seat, or was asked for a key */
    struct Member *next_spectator;

    bool paused, away, wants_rematch, offered;
    bool needs_key; /* the countdown waits for it */
    bool unpaired;
    uint8_t epoch_seen;
    SnapshotStream stream;
} Member;

typedef enum RoomKind { ROOM_QUICK, ROOM_SOLO, ROOM_PRIVATE } RoomKind;

struct Room {
    uint32_t key; /* a private room's code */
    Timer timer;
    uint32_t id;
    RoomKind kind;
    Member *seats[2];
    Member *spectators; /* in the order of their arrival */
    int spectator_count;
    Micros spectators_us;     /* when they are next looked after */
    int64_t spectators_event; /* the event that they were last sent */
    Micros open_us;           /* since when a seat has been open, or NEVER */
    Micros player_left_us;
    Match match;
};

/* Whoever is at the other end of a link. */
typedef struct Peer {
    Timer timer; /* to close it, until it joins */
    bool open, needs_proof;
    Ip address;
    Proof proof;
    Member *member;
} Peer;

struct Lobby {
    LobbyOptions options;
    Peer *links;
    TimerHeap rooms, pending;
    void *by_code, *by_token; /* index.h */
    AddressCounts addresses;
    int member_count;
    uint32_t rooms_opened;
    Room *seeker; /* the quick-match room whose one player wants an opponent */
    bool draining;
    Micros drain_until_us;
    Random random;
    AddressRate guesses; /* of wrong codes and passwords */
};

static inline Room *room_of(Timer *timer) {
    return (Room *)(void *)((char *)timer - offsetof(Room, timer));
}

/* A room for each member, as many again that are empty, and one for a member who is being moved. */
static inline int room_capacity(const LobbyOptions *options) {
    return 2 * options->max_players + 1;
}

static inline bool member_present(const Member *member, Micros now) {
    return member != NULL && now - member->last_received_us < PRESENT_US;
}

/* member.c: members and their links. */
Member *member_create(Lobby *lobby, const Join *join, Ip address);
/* Takes it out of its room, and closes any link. */
void member_destroy(Lobby *lobby, Member *member, Refusal reason, Micros now);
void member_report(Lobby *lobby, const Member *member, LobbyEventKind kind);
/* Closes a silent link, and gives up on a member who has not come back. True if it is gone. */
bool member_expire(Lobby *lobby, Member *member, NextDeadline *deadline);
void peer_send(Lobby *lobby, LinkId link, Message *message);
/* Says why, unless that is REFUSAL_NONE, and closes the link. */
void peer_close(Lobby *lobby, LinkId link, Refusal why);
void peer_forget(Lobby *lobby, LinkId link);
void lobby_report(Lobby *lobby, LobbyEvent event);

/* admission.c: who gets in, and to which room. */
void admission_decide(Lobby *lobby, LinkId link, const Join *join, Micros now);

/* room.c: a room's life, and who is in it. */
Room *room_create(Lobby *lobby, RoomKind kind, Rules rules, Level level, Micros now);
void room_destroy(Lobby *lobby, Room *room, Refusal reason, Micros now);
void room_wake(Lobby *lobby, Room *room, Micros now);
void room_enter(Lobby *lobby, Room *room, Member *member, Micros now);
void room_leave(Lobby *lobby, Member *member, Micros now);
void room_claim_seat(Member *spectator, Side side, Micros now);
/* Holds the match while no player is there to play it, and lets it go when one is. */
void room_update_freeze(Room *room, NextDeadline *deadline);
void room_run(Lobby *lobby, Room *room, Micros now);

/* seats.c: when a paddle changes hands, and when a match starts. True if anything changed. */
bool seats_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline);
/* A seat that a spectator may take, or SIDE_NONE. */
Side seats_open_side(const Room *room, NextDeadline *deadline);
void seats_take_input(Lobby *lobby, Member *member, const Input *input, Micros now);

/* quick.c: pairing and unpairing. True if anything changed. */
bool quick_apply_rules(Lobby *lobby, Room *room, NextDeadline *deadline);
/* The room whose player wants an opponent, if any. The caller brings one. */
Room *quick_take_seeker(Lobby *lobby, Micros now);

/* standing.c: what a member is told. */
RoomState room_state_of(const Lobby *lobby, const Member *member, Micros now);
void room_state_send_if_due(Lobby *lobby, Member *member, NextDeadline *deadline);
