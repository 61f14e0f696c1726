#include "client/storage/record_book.h"

#include "client/storage/records_text.h"
#include "client/storage/replay_format.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { CLOSE_ATTEMPTS = 200, CLOSE_RETRY_US = 10 * MILLISECOND };

typedef enum FileState { FILE_GOOD, FILE_DAMAGED, FILE_UNUSABLE } FileState;

static FileState parse(char *text, size_t size, const char *path, Records *records,
                       FileProblem *problem) {
    const RecordsReading reading = records_text_read(text, size, records);
    if (size > RECORDS_TEXT_SIZE) {
        file_problem(problem, FILE_TOO_LARGE, path);
        return FILE_UNUSABLE;
    }
    if (reading.version > RECORDS_VERSION) {
        file_problem(problem, FILE_RECORDS_NEWER, path);
        return FILE_UNUSABLE;
    }
    if (reading.bad_line != 0) {
        problem->first_bad_line.number = reading.bad_line;
        file_problem(problem, FILE_RECORDS_BAD_LINE, path);
        return FILE_DAMAGED;
    }
    return FILE_GOOD;
}

/* An unusable file leaves the book's records as they are. */
static FileState reload(RecordBook *book, char path[OS_PATH_SIZE], FileProblem *problem) {
    size_t size = 0;
    char *text = file_path(path, "%s/" RECORDS_FILE_NAME, book->folder)
                     ? (char *)file_read(path, RECORDS_TEXT_SIZE + 1, &size)
                     : NULL;
    if (text == NULL && errno != ENOENT) {
        file_problem(problem, FILE_UNREADABLE, path);
        return FILE_UNUSABLE;
    }
    Records records;
    const FileState state =
        parse(text != NULL ? text : (char[]){""}, size, path, &records, problem);
    free(text);
    if (state != FILE_UNUSABLE) {
        for (size_t i = 0; i < book->unsaved_count; i++) {
            records_add(&records, &book->unsaved[i]);
        }
        book->records = records;
    }
    return state;
}

bool record_book_refresh(RecordBook *book, FileProblem *problem) {
    char path[OS_PATH_SIZE];
    *problem = (FileProblem){0};
    return book->folder == NULL || reload(book, path, problem) == FILE_GOOD;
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
static bool copy_aside(const char *path) {
    size_t size = 0;
    uint8_t *bytes = file_read(path, RECORDS_TEXT_SIZE, &size);
    char aside[OS_PATH_SIZE];
    const bool copied =
        bytes != NULL &&
        file_path(aside, "%s.damaged-%08x", path, (unsigned)replay_data_checksum(bytes, size)) &&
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

static RecordSave cannot_save(const RecordBook *book, FileProblem *problem) {
    file_problem(problem, FILE_RECORDS_UNSAVED, book->folder);
    return RECORDS_FAILED;
}

static RecordSave save_locked(RecordBook *book, FileProblem *problem) {
    char path[OS_PATH_SIZE];
    const FileState state = reload(book, path, problem);
    if (state == FILE_UNUSABLE) {
        return RECORDS_FAILED;
    }
    if ((state == FILE_DAMAGED && !copy_aside(path)) || !write_records(&book->records, path)) {
        return cannot_save(book, problem);
    }
    book->unsaved_count = 0;
    return RECORDS_SAVED;
}

/* The lock is a file of its own, since saving replaces the records' file. */
RecordSave record_book_save(RecordBook *book, FileProblem *problem) {
    if (book->unsaved_count == 0) {
        return RECORDS_SAVED;
    }
    char path[OS_PATH_SIZE];
    FILE *lock = os_make_folder(book->folder) && file_path(path, "%s/records.lock", book->folder)
                     ? os_open_locked(path)
                     : NULL;
    if (lock == NULL) {
        const bool busy = errno == EAGAIN;
        cannot_save(book, problem);
        return busy ? RECORDS_BUSY : RECORDS_FAILED;
    }
    const RecordSave result = save_locked(book, problem);
    fclose(lock);
    return result;
}

bool record_book_close(RecordBook *book, FileProblem *problem) {
    RecordSave result = record_book_save(book, problem);
    for (int attempt = 0; result == RECORDS_BUSY && attempt < CLOSE_ATTEMPTS; attempt++) {
        os_sleep_until(os_now_us() + CLOSE_RETRY_US);
        result = record_book_save(book, problem);
    }
    free(book->unsaved);
    book->unsaved = NULL;
    book->unsaved_count = 0;
    return result == RECORDS_SAVED;
}
