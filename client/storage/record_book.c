#include "client/storage/record_book.h"

#include "client/storage/player.h"
#include "client/storage/records_text.h"
#include "client/storage/replay_format.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const Micros CLOSE_PATIENCE_US = 2 * SECOND;

typedef struct RecordsFile {
    char path[OS_PATH_SIZE];
    /* Saving would not give back what is in the file now, so it is copied first, with this in the
     * copy's name. NULL if there is no need. */
    const char *copy_label;
} RecordsFile;

/* False if the file must not be written, and then the book's records stay as they are. A file that
 * is only damaged is usable, and sets `problem` too. */
static bool reload(RecordBook *book, RecordsFile *file, FileProblem *problem) {
    char *text = NULL;
    player_records_path(book->folder, NULL, file->path);
    if (!file_read_text(file->path, RECORDS_TEXT_SIZE, &text, problem)) {
        return false;
    }
    Records records;
    const RecordsReading reading = records_text_read(text != NULL ? text : (char[]){""}, &records);
    free(text);
    if (reading.version > RECORDS_VERSION) {
        return file_problem(problem, FILE_RECORDS_NEWER, file->path);
    }
    if (reading.bad_line != 0 && reading.good_lines == 0) {
        return file_problem(problem, FILE_RECORDS_FOREIGN, file->path);
    }
    file->copy_label = reading.version == 1 ? "format-1" : NULL;
    if (reading.bad_line != 0) {
        file->copy_label = "damaged";
        problem->first_bad_line.number = reading.bad_line;
        file_problem(problem, FILE_RECORDS_BAD_LINE, file->path);
    }
    for (size_t i = 0; i < book->unsaved_count; i++) {
        records_add(&records, &book->unsaved[i]);
    }
    book->records = records;
    return true;
}

bool record_book_refresh(RecordBook *book, FileProblem *problem) {
    *problem = (FileProblem){0};
    if (book->folder != NULL) {
        reload(book, &(RecordsFile){0}, problem);
    }
    return problem->fault == FILE_FINE;
}

bool record_book_open(RecordBook *book, const char *folder, FileProblem *problem) {
    *book = (RecordBook){.folder = folder};
    records_start(&book->records);
    return record_book_refresh(book, problem);
}

void record_book_add(RecordBook *book, const RecordEntry *entry) {
    records_add(&book->records, entry);
    RecordEntry *grown = book->folder == NULL
                             ? NULL
                             : realloc(book->unsaved, (book->unsaved_count + 1) * sizeof *grown);
    if (grown != NULL) {
        book->unsaved = grown;
        book->unsaved[book->unsaved_count++] = *entry;
    }
}

/* The copy is named by its contents, so that it never replaces an earlier one that differs. */
static bool copy_aside(const RecordsFile *file) {
    size_t size = 0;
    uint8_t *bytes = file_read(file->path, RECORDS_TEXT_SIZE, &size);
    char aside[OS_PATH_SIZE];
    const bool copied = bytes != NULL &&
                        file_path(aside, "%s.%s-%08x", file->path, file->copy_label,
                                  (unsigned)replay_data_checksum(bytes, size)) &&
                        file_write(aside, bytes, size);
    free(bytes);
    return copied;
}

static bool write_records(const Records *records, const char *path) {
    char *text = malloc(RECORDS_TEXT_SIZE);
    const bool written = text != NULL && file_write(path, text, records_text_write(records, text));
    free(text);
    return written;
}

/* The copy is whole before the file is replaced, and the file is replaced in one step, so being
 * killed at any moment loses nothing that was saved. */
static bool save_locked(RecordBook *book, FileProblem *problem) {
    RecordsFile file;
    if (!reload(book, &file, problem)) {
        return false;
    }
    if ((file.copy_label != NULL && !copy_aside(&file)) ||
        !write_records(&book->records, file.path)) {
        return file_problem(problem, FILE_RECORDS_UNSAVED, file.path);
    }
    book->unsaved_count = 0;
    return true;
}

/* The lock is a file of its own, since saving replaces the records' file. */
static RecordSave save(RecordBook *book, Micros patience_us, FileProblem *problem) {
    if (book->unsaved_count == 0) {
        return RECORDS_SAVED;
    }
    char path[OS_PATH_SIZE];
    FILE *lock =
        file_path(path, "%s/records.lock", book->folder) ? file_lock(path, patience_us) : NULL;
    if (lock == NULL) {
        file_problem(problem, FILE_RECORDS_UNSAVED, book->folder);
        return problem->error == EAGAIN ? RECORDS_BUSY : RECORDS_FAILED;
    }
    const bool saved = save_locked(book, problem);
    fclose(lock);
    return saved ? RECORDS_SAVED : RECORDS_FAILED;
}

RecordSave record_book_save(RecordBook *book, FileProblem *problem) {
    return save(book, 0, problem);
}

bool record_book_close(RecordBook *book, FileProblem *problem) {
    const RecordSave result = save(book, CLOSE_PATIENCE_US, problem);
    free(book->unsaved);
    book->unsaved = NULL;
    book->unsaved_count = 0;
    return result == RECORDS_SAVED;
}
