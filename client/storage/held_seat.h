/* A note of the seat that this program is playing in, so that it can be offered back after a crash.
 * Each running copy locks its own note, so no other copy sees a live seat. Only the user can read
 * the notes. Failures are silent, because play does not depend on them.
 *
 * `folder` is the user's data folder, and `now_s` is time(NULL), which outlasts a restart. */
#pragma once

#include "shared/protocol/invite.h"
#include "shared/protocol/join.h"

#include <stdio.h>

typedef struct HeldSeat {
    Invite server; /* its fingerprint is that of the identity to pin before sending the token */
    Token token;
} HeldSeat;

/* Starts as all zero. */
typedef struct SeatNote {
    FILE *file;
    int64_t written_s;
    Token token;
} SeatNote;

/* Looks for a seat that a dead program left, and that its server may still hold. If there is one,
 * `note` now owns it, so that no other copy offers it too. */
bool held_seat_find(SeatNote *note, const char *folder, int64_t now_s, HeldSeat *seat);
/* The same, among the seats for which `wanted` is true. */
typedef bool SeatFilter(const HeldSeat *seat, const void *context);
bool held_seat_find_where(SeatNote *note, const char *folder, int64_t now_s, SeatFilter *wanted,
                          const void *context, HeldSeat *seat);

/* Call on every frame while admitted. Writes every few seconds, and never waits for the disk. */
void held_seat_keep(SeatNote *note, const char *folder, int64_t now_s, const HeldSeat *seat);

/* Unlocks the note and leaves it as it is, for a seat that the server may still hold. */
void held_seat_close(SeatNote *note);
/* The seat was left, refused or declined: erases the note. Harmless when there is none. */
void held_seat_forget(SeatNote *note);
