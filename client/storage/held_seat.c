#include "client/storage/held_seat.h"

#include "client/storage/file.h"

#include <string.h>

enum {
    /* One for each copy of the game that is in a match. */
    NOTES = 16,
    REFRESH_SECONDS = 2,
    /* The server takes a few seconds to notice a dead program, and only then starts counting. */
    OFFER_SECONDS = SEAT_HOLD_SECONDS + REFRESH_SECONDS + 5,
};

/* Stored as it lies in memory: it is good for a minute, on this machine only. */
typedef struct Record {
    int64_t written_s;
    Token token;
    char server[INVITE_SIZE];
} Record;

static FILE *lock_note(const char *folder, int index) {
    char path[OS_PATH_SIZE];
    return file_path(path, "%s/seat-%d", folder, index) ? os_open_locked(path) : NULL;
}

static bool read_offer(FILE *file, int64_t now_s, HeldSeat *seat) {
    Record record;
    if (fread(&record, sizeof record, 1, file) != 1 || record.written_s < now_s - OFFER_SECONDS ||
        record.written_s > now_s + OFFER_SECONDS) {
        return false;
    }
    record.server[INVITE_SIZE - 1] = '\0';
    seat->token = record.token;
    return invite_parse(record.server, &seat->server) == NULL && seat->server.has_fingerprint;
}

static void write_record(FILE *file, const Record *record) {
    if (fseek(file, 0, SEEK_SET) == 0) {
        fwrite(record, sizeof *record, 1, file);
        fflush(file);
    }
}

/* Locks the first note that nobody is using and that offers a wanted seat. With NULL for `wanted`,
 * it locks the first that offers none. */
static FILE *claim_note(const char *folder, int64_t now_s, SeatFilter *wanted, const void *context,
                        HeldSeat *seat) {
    for (int index = 0; index < NOTES; index++) {
        FILE *file = lock_note(folder, index);
        if (file != NULL) {
            const bool offers = read_offer(file, now_s, seat);
            if (wanted == NULL ? !offers : offers && wanted(seat, context)) {
                return file;
            }
            /* Notes are claimed in order, so there are none after one that was never written. */
            const bool last = ftell(file) == 0;
            fclose(file);
            if (last) {
                break;
            }
        }
    }
    return NULL;
}

bool held_seat_find_where(SeatNote *note, const char *folder, int64_t now_s, SeatFilter *wanted,
                          const void *context, HeldSeat *seat) {
    *note = (SeatNote){.file = claim_note(folder, now_s, wanted, context, seat)};
    return note->file != NULL;
}

static bool any_seat(const HeldSeat *seat, const void *context) {
    (void)seat;
    (void)context;
    return true;
}

bool held_seat_find(SeatNote *note, const char *folder, int64_t now_s, HeldSeat *seat) {
    return held_seat_find_where(note, folder, now_s, any_seat, NULL, seat);
}

void held_seat_keep(SeatNote *note, const char *folder, int64_t now_s, const HeldSeat *seat) {
    if (now_s / REFRESH_SECONDS == note->written_s / REFRESH_SECONDS &&
        memcmp(&note->token, &seat->token, sizeof note->token) == 0) {
        return;
    }
    note->written_s = now_s;
    note->token = seat->token;
    if (note->file == NULL && os_make_folder(folder)) {
        HeldSeat unused;
        note->file = claim_note(folder, now_s, NULL, NULL, &unused);
    }
    if (note->file != NULL) {
        Record record;
        memset(&record, 0, sizeof record);
        record.written_s = now_s;
        record.token = seat->token;
        invite_format(&seat->server, record.server);
        write_record(note->file, &record);
    }
}

void held_seat_close(SeatNote *note) {
    if (note->file != NULL) {
        fclose(note->file);
    }
    *note = (SeatNote){0};
}

void held_seat_forget(SeatNote *note) {
    if (note->file != NULL) {
        static const Record BLANK;
        write_record(note->file, &BLANK);
    }
    held_seat_close(note);
}
