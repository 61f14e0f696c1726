/* A random evening in a private room, on a server that can be restarted. Five people play series,
 * queue, call time-outs, hide their windows, sleep, reload, leave, come back and remove each other.
 * Nobody presses anything while they are not looking. */
#pragma once

#include "client/storage/records.h"
#include "tests/sim/restarts.h"

enum { ATTENDEES = 5 };

#define GATHERING_STEP_US (100 * MILLISECOND)

typedef struct Gathering Gathering;

typedef struct Attendee {
    Gathering *gathering;
    Player *player; /* NULL while they have left, or have been removed */
    PlayerSecret secret;
    Name name;
    Records records;
    Micros away_since_us; /* NEVER while they are looking */
    Micros back_us;       /* when they next look, or come back */
    Micros answers_us;    /* until then they are slow to answer a prompt */

    /* When each last happened to them. */
    Micros gave_up_us;   /* they left or sat out, or were removed */
    Micros ruled_out_us; /* someone who was looking stopped waiting for them */
    bool played_on;      /* someone who was looking chose to play on without them, in this match */
} Attendee;

struct Gathering {
    Restartable server;
    World *world;
    Random random;
    Join invite;
    Attendee attendees[ATTENDEES];
    bool calm; /* nobody does anything but play, answer prompts and come back */
};

/* What the server holds for one person. */
typedef struct Holding {
    Side side;
    int ahead_in_queue; /* -1 outside it */
    int wins;
} Holding;

/* All that the server holds, read from its own data. It has no padding, so memcmp compares two. */
typedef struct Holdings {
    Holding of[ATTENDEES];
    int points[2], series[2], tally[2], time_outs_used[2];
    int phase, leaving, seated_first, best_of;
} Holdings;

/* `state` is a SCRATCH_TEST's. */
void gathering_open(Gathering *gathering, void **state, uint64_t seed);
void gathering_close(Gathering *gathering);
/* Runs for GATHERING_STEP_US. */
void gathering_step(Gathering *gathering);
int gathering_pick(Gathering *gathering, int count);
/* Their machine stops, and nothing reaches it, for that long. */
void attendee_sleep(Attendee *attendee, Micros for_us);
bool attendee_looks(const Attendee *attendee);

Holdings gathering_holdings(const Gathering *gathering);
/* When the serve that is in flight was let go, or NEVER if none is. */
Micros gathering_served_us(const Gathering *gathering);
