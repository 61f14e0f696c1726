/* Maps a struct's fields to a table's columns, so that one list creates, writes and reads a row. */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum ColumnKind {
    COLUMN_INTEGER, /* a field of 1, 4 or 8 bytes, from 0 to `max` */
    COLUMN_BLOB,    /* of exactly the field's size */
    COLUMN_TEXT,    /* a terminated char array */
} ColumnKind;

/* A list of these ends at one with no name. */
typedef struct Column {
    const char *name;
    size_t offset, size;
    int64_t max;
    ColumnKind kind;
} Column;

#define COLUMN(kind, name, Type, field, max)                                                       \
    { name, offsetof(Type, field), sizeof((Type *)0)->field, max, COLUMN_##kind }

/* Appends `format` once for each column, separated by commas. In the format, the first %s is the
 * column's name and the second its SQL type. */
void columns_list(sqlite3_str *sql, const Column *columns, const char *format);

/* Binds the fields to the parameters from `first`, and returns the next parameter. The record must
 * last until the statement has run. Integers are clamped, so that what is written can be read. */
int columns_bind(sqlite3_stmt *statement, int first, const Column *columns, const void *record);
/* Reads the result's columns from `first`. False if one has the wrong type, size or range. */
bool columns_read(sqlite3_stmt *statement, int first, const Column *columns, void *record);
