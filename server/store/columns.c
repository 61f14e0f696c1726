#include "server/store/columns.h"

#include "shared/base/minmax.h"

#include <string.h>

void columns_list(sqlite3_str *sql, const Column *columns, const char *format) {
    static const char *const TYPES[] = {
        [COLUMN_INTEGER] = "INTEGER", [COLUMN_BLOB] = "BLOB", [COLUMN_TEXT] = "TEXT"};
    for (const Column *column = columns; column->name != NULL; column++) {
        sqlite3_str_appendall(sql, column == columns ? "" : ", ");
        sqlite3_str_appendf(sql, format, column->name, TYPES[column->kind]);
    }
}

static int64_t get_integer(const void *field, size_t size) {
    return size == 1   ? *(const uint8_t *)field
           : size == 4 ? *(const uint32_t *)field
                       : *(const int64_t *)field;
}

static void set_integer(void *field, size_t size, int64_t value) {
    if (size == 1) {
        *(uint8_t *)field = (uint8_t)value;
    } else if (size == 4) {
        *(uint32_t *)field = (uint32_t)value;
    } else {
        *(int64_t *)field = value;
    }
}

int columns_bind(sqlite3_stmt *statement, int first, const Column *columns, const void *record) {
    for (const Column *column = columns; column->name != NULL; column++, first++) {
        const char *field = (const char *)record + column->offset;
        if (column->kind == COLUMN_INTEGER) {
            const int64_t value = get_integer(field, column->size);
            sqlite3_bind_int64(statement, first, clamp64(value, 0, column->max));
        } else if (column->kind == COLUMN_BLOB) {
            sqlite3_bind_blob(statement, first, field, (int)column->size, SQLITE_STATIC);
        } else {
            sqlite3_bind_text(statement, first, field, -1, SQLITE_STATIC);
        }
    }
    return first;
}

static bool read_field(sqlite3_stmt *statement, int index, const Column *column, void *field) {
    if (column->kind == COLUMN_INTEGER) {
        const int64_t value = sqlite3_column_int64(statement, index);
        const bool valid = value >= 0 && value <= column->max;
        set_integer(field, column->size, valid ? value : 0);
        return valid;
    }
    const void *bytes = sqlite3_column_blob(statement, index);
    const size_t size = (size_t)sqlite3_column_bytes(statement, index);
    if (column->kind == COLUMN_BLOB ? size != column->size : size >= column->size) {
        return false;
    }
    memset(field, 0, column->size);
    if (size > 0) {
        memcpy(field, bytes, size);
    }
    return true;
}

bool columns_read(sqlite3_stmt *statement, int first, const Column *columns, void *record) {
    for (const Column *column = columns; column->name != NULL; column++, first++) {
        if (!read_field(statement, first, column, (char *)record + column->offset)) {
            return false;
        }
    }
    return true;
}
