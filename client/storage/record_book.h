/* The records in use, and the file that keeps them. Saving locks the file, reads it again and adds
 * this copy's new entries, so two copies of the game lose none of each other's. */
#pragma once

#include "client/storage/file.h"
#include "client/storage/records.h"

typedef struct RecordBook {
    Records records;    /* the file as last read, plus the unsaved entries */
    const char *folder; /* not owned; NULL if the user has none, and then nothing is saved */
    RecordEntry *unsaved;
    size_t unsaved_count;
} RecordBook;

typedef enum RecordSave {
    RECORDS_SAVED,
    RECORDS_BUSY, /* another copy is saving: try again soon */
    RECORDS_FAILED,
} RecordSave;

/* False names the first bad line, or says why the file cannot be read. The book is fit for use
 * either way. A missing file is no problem. */
bool record_book_open(RecordBook *book, const char *folder, FileProblem *problem);
/* Takes in what other copies have saved since. */
bool record_book_refresh(RecordBook *book, FileProblem *problem);

/* Changes the records at once, and the file at the next save. */
void record_book_add(RecordBook *book, const RecordEntry *entry);
/* Waits for the disk. Entries that were not saved stay for the next attempt. A file with a bad line
 * or in an older format is first copied aside. One that cannot be understood is never written. */
RecordSave record_book_save(RecordBook *book, FileProblem *problem);

/* Saves what is left, waiting up to two seconds for another copy. False if that failed. */
bool record_book_close(RecordBook *book, FileProblem *problem);
