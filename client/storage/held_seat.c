#include "client/storage/held_seat.h"

#include "client/storage/file.h"

#include <errno.h>
#include <string.h>

enum {
    REFRESH_SECONDS = 2,
    /* The server takes a few seconds to notice a dead program, and only then starts counting. */
    FRESH_SECONDS = SEAT_HOLD_SECONDS + REFRESH_SECONDS + 5,
    /* Release 2.0.0's, which lets a match outlast an upgrade. */
    NOTED_INVITE_SIZE = 376,
};

/* Stored as it lies in memory: it is good for a minute, on this machine only. */
typedef struct Record {
    int64_t written_s;
    Token token;
    char server[NOTED_INVITE_SIZE];
} Record;

_Static_assert((int)INVITE_SIZE <= NOTED_INVITE_SIZE, "an invite fits in a note");

static bool note_path(char path[OS_PATH_SIZE], const char *folder, int number) {
    return file_path(path, "%s/seat-%d", folder, number);
}

static bool read_seat(FILE *file, int64_t now_s, HeldSeat *seat) {
    Record record;
    if (fseek(file, 0, SEEK_SET) != 0 || fread(&record, sizeof record, 1, file) != 1 ||
        record.written_s < now_s - FRESH_SECONDS || record.written_s > now_s + FRESH_SECONDS) {
        return false;
    }
    record.server[sizeof record.server - 1] = '\0';
    seat->token = record.token;
    return invite_read(record.server, &seat->server) == INVITE_GOOD && seat->server.has_fingerprint;
}

static void write_record(SeatNote *note, const Record *record) {
    note->written_s = record->written_s;
    if (note->file != NULL && fseek(note->file, 0, SEEK_SET) == 0) {
        fwrite(record, sizeof *record, 1, note->file);
        fflush(note->file);
    }
}

bool held_seat_find(SeatNote *note, const char *folder, int64_t now_s, SeatFilter *wanted,
                    const void *context, HeldSeat *seat) {
    if (note->file != NULL) {
        return read_seat(note->file, now_s, seat) && (wanted == NULL || wanted(seat, context));
    }
    for (int number = 0; number < SEAT_NOTES; number++) {
        /* Reading comes before locking. Another copy that is claiming its note at this moment would
         * otherwise skip one that is locked only to be read, and become the wrong player. */
        char path[OS_PATH_SIZE];
        FILE *file = note_path(path, folder, number) ? fopen(path, "rb") : NULL;
        if (file == NULL) {
            continue;
        }
        const bool found =
            read_seat(file, now_s, seat) && (wanted == NULL || wanted(seat, context));
        fclose(file);
        if (found && (note->file = os_open_locked(path)) != NULL) {
            note->number = number;
            return true;
        }
    }
    return false;
}

void held_seat_claim(SeatNote *note, const char *folder) {
    char path[OS_PATH_SIZE];
    while (note->file == NULL && note->number < SEAT_NOTES &&
           note_path(path, folder, note->number)) {
        note->file = file_lock(path, 0);
        if (note->file != NULL || errno != EAGAIN) {
            return;
        }
        note->number++;
    }
}

void held_seat_claim_next(SeatNote *note, const char *folder) {
    const int next = note->number + 1;
    held_seat_close(note);
    note->number = next;
    held_seat_claim(note, folder);
}

void held_seat_keep(SeatNote *note, int64_t now_s, const HeldSeat *seat) {
    if (now_s / REFRESH_SECONDS != note->written_s / REFRESH_SECONDS) {
        Record record = {.written_s = now_s, .token = seat->token};
        invite_format(&seat->server, record.server);
        write_record(note, &record);
    }
}

void held_seat_forget(SeatNote *note) {
    write_record(note, &(Record){0});
}

void held_seat_close(SeatNote *note) {
    if (note->file != NULL) {
        fclose(note->file);
    }
    *note = (SeatNote){0};
}
