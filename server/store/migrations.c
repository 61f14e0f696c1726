#include "server/store/migrations.h"

#include "server/store/copy.h"
#include "server/store/tables.h"

#include <string.h>

/* A step is a list of SQL statements that ends at NULL. It spells its tables and columns out, and
 * does not use those of tables.c, because it must do the same thing in every later release.
 * migration_test checks that the steps arrive at the tables which a new state has. */

static const char *const FROM_1_TO_2[] = {
    /* Bans end by the calendar too. Each keeps the time that it had left. */
    "ALTER TABLE bans ADD COLUMN ends_at_s INTEGER",
    "UPDATE bans SET ends_at_s = strftime('%s', 'now')"
    " + max(until_us - (SELECT clock_us FROM server), 0) / 1000000 + 1",

    NULL,
};

/* By the format that the step starts from. */
static const char *const *const STEPS[STATE_FORMAT] = {[1] = FROM_1_TO_2};

int migrations_keep_copy(sqlite3 *connection, const char *path, int format) {
    const char *extension = strrchr(path, '.');
    const size_t stem = extension == NULL ? strlen(path) : (size_t)(extension - path);
    char *copy = sqlite3_mprintf("%.*s.format-%d.db", (int)stem, path, format);
    const int result = copy == NULL ? SQLITE_NOMEM : copy_database(connection, copy);
    sqlite3_free(copy);
    return result;
}

static int run_step(sqlite3 *connection, const char *const *statements) {
    int result = SQLITE_OK;
    for (; result == SQLITE_OK && *statements != NULL; statements++) {
        result = sqlite3_exec(connection, *statements, NULL, NULL, NULL);
    }
    return result;
}

int migrations_begin(sqlite3 *connection, int format) {
    int result = sqlite3_exec(connection, "BEGIN IMMEDIATE", NULL, NULL, NULL);
    for (; result == SQLITE_OK && format < STATE_FORMAT; format++) {
        result = run_step(connection, STEPS[format]);
    }
    return result == SQLITE_OK ? tables_mark_format(connection) : result;
}
