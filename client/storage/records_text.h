/* The records as the text of their file. docs/files.md describes the format. */
#pragma once

#include "client/storage/records.h"

enum { RECORDS_VERSION = 2, RECORDS_TEXT_SIZE = 256 * 1024 };

typedef struct RecordsReading {
    int version;    /* 0 if the text does not give one */
    int good_lines; /* that are not blank */
    int bad_line;   /* the first, counted from 1; 0 if there is none */
} RecordsReading;

/* Gives new records, changed by each good line. `text` is cut into lines in place. */
RecordsReading records_text_read(char *text, Records *records);

/* Returns the size. */
size_t records_text_write(const Records *records, char text[RECORDS_TEXT_SIZE]);
