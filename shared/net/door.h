/* Who may take one of a server's slots. A link is a stranger from its connect until its join is
 * accepted. Only strangers are limited here, so a player with a token can always reach the lobby,
 * however many players the server or that address has. The door has no socket and no clock. */
#pragma once

#include "shared/net/host.h"

/* How long a stranger may hold a slot, and how soon it may lose it to a newer one. */
#define STRANGER_LIFE_US (4 * SECOND)
#define STRANGER_GRACE_US SECOND

enum { DOOR_PACES = 4096 };

typedef struct Stranger {
    NetAddress address;
    uint32_t connect_id;
    int slot;
    Micros since;
} Stranger;

typedef struct Door {
    uint8_t key[16];
    int per_address; /* strangers at once; 0 for no limit on them or their rate */
    int free_count, stranger_count;
    int free_slots[HOST_MAX_SLOTS];
    Stranger strangers[HOST_MAX_SLOTS]; /* oldest first */
    Micros paces[DOOR_PACES];           /* of connects, by a keyed hash of the address */
} Door;

typedef enum KnockKind {
    KNOCK_REJECTED,
    KNOCK_REPEATED,   /* this connect already has `slot` */
    KNOCK_ROOM,       /* it may enter */
    KNOCK_DISPLACING, /* it may enter once the stranger in `slot` has been dropped */
} KnockKind;

typedef struct Knock {
    KnockKind kind;
    int slot;
    Rejection rejection;
} Knock;

/* The door must be zeroed. */
void door_open(Door *door, int slots, int max_per_address);

/* Shows that a connect's sender can be reached at its address. Nothing is stored. */
uint32_t door_cookie(const Door *door, NetAddress address, Micros now);

Knock door_knock(Door *door, NetAddress from, const Frame *connect, Micros now);
/* Returns the new stranger's slot. */
int door_enter(Door *door, NetAddress from, const Frame *connect, Micros now);
/* Ends a link's time as a stranger, and then its hold on the slot. */
void door_admit(Door *door, int slot);
void door_free(Door *door, int slot);
