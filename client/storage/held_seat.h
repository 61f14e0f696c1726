/* Each running copy of the game locks one numbered note, and the number decides which player it is:
 * see player_secret_numbered. The note also says where that player has a seat, so that the seat can
 * be offered back after a crash or a reload. Failures are silent, because play does not depend on
 * the notes.
 *
 * `folder` is the user's data folder, and `now_s` is time(NULL), which outlasts a restart. */
#pragma once

#include "shared/protocol/invite.h"
#include "shared/protocol/join.h"

#include <stdio.h>

enum { SEAT_NOTES = 16 };

typedef struct HeldSeat {
    Invite server; /* with its fingerprint, and the room if that is a private one */
    Token token;   /* all zero, unless release 2.0.0 wrote the note */
} HeldSeat;

/* Starts as all zero. */
typedef struct SeatNote {
    FILE *file; /* NULL until a note is claimed, and if none could be */
    int number;
    int64_t written_s;
} SeatNote;

typedef bool SeatFilter(const HeldSeat *seat, const void *context);

/* Looks for a seat that its server may still hold, and for which `wanted` is true; NULL wants any.
 * A copy that has a note looks only there. One that has none claims the note that it finds. */
bool held_seat_find(SeatNote *note, const char *folder, int64_t now_s, SeatFilter *wanted,
                    const void *context, HeldSeat *seat);
/* Claims the first free note, unless this copy has one. */
void held_seat_claim(SeatNote *note, const char *folder);
/* Gives the note up for a later one, and so makes this copy another player. */
void held_seat_claim_next(SeatNote *note, const char *folder);

/* Call on every frame while admitted. Writes every few seconds, and never waits for the disk. */
void held_seat_keep(SeatNote *note, int64_t now_s, const HeldSeat *seat);
/* The seat was left, refused or declined. The note stays this copy's. */
void held_seat_forget(SeatNote *note);
/* Unlocks the note, and leaves what it says. */
void held_seat_close(SeatNote *note);
