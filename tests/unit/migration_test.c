/* fixtures/state-1.db was written by release 2.0.0. store_test checks what it holds once opened. */
#include "client/storage/file.h"
#include "server/store/database.h"
#include "server/store/tables.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Rows {
    char text[16384];
} Rows;

static int append_row(void *rows, int count, char **values, char **names) {
    (void)names;
    char *text = ((Rows *)rows)->text;
    for (int i = 0; i < count; i++) {
        const size_t used = strlen(text);
        snprintf(text + used, sizeof(Rows) - used, "%s%c", values[i] != NULL ? values[i] : "NULL",
                 i + 1 < count ? ' ' : '\n');
    }
    return 0;
}

static Rows query(const char *path, const char *sql) {
    Rows rows = {0};
    sqlite3 *connection = NULL;
    assert_int_equal(sqlite3_open_v2(path, &connection, SQLITE_OPEN_READWRITE, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_exec(connection, sql, append_row, &rows, NULL), SQLITE_OK);
    sqlite3_close(connection);
    assert_true(strlen(rows.text) + 1 < sizeof rows.text);
    return rows;
}

static Scratch first_format(void **state, const char *name) {
    size_t size = 0;
    uint8_t *bytes = file_read(TESTS_FOLDER "/fixtures/state-1.db", 1 << 20, &size);
    const Scratch copy = scratch_write(state, name, bytes, size);
    free(bytes);
    return copy;
}

static DatabaseFault open_and_close(const char *path) {
    StoredState stored = {0};
    DatabaseError error;
    Database *database =
        database_open(&(DatabaseOptions){.path = path, .invite_limit = 50}, 0, &stored, &error);
    if (database != NULL) {
        changes_clear(&stored.contents);
        database_close(database);
    }
    return error.fault;
}

/* Columns that every format has. */
static Rows contents_of(const char *path) {
    return query(path, "SELECT hex(identity_seed) FROM server; SELECT hex(key), code FROM invites;"
                       "SELECT hex(address), until_us FROM bans; SELECT id FROM revoked_tickets;"
                       "SELECT id FROM rooms; SELECT name FROM members ORDER BY name");
}

static void assert_same_rows(Rows one, Rows other) {
    assert_string_equal(one.text, other.text);
}

TEST(a_migrated_state_has_the_tables_of_a_new_one) {
    static const char SCHEMA[] =
        "PRAGMA user_version;"
        "SELECT t.name, c.name, c.type, c.pk FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' ORDER BY 1, 2;"
        "SELECT sql FROM sqlite_master WHERE type <> 'table' AND sql NOT NULL ORDER BY name";
    const Scratch migrated = first_format(state, "old.db");
    const Scratch fresh = scratch_path(state, "new.db");
    assert_int_equal(open_and_close(migrated.path), DATABASE_OK);
    assert_int_equal(open_and_close(fresh.path), DATABASE_OK);
    assert_same_rows(query(migrated.path, SCHEMA), query(fresh.path, SCHEMA));
}

TEST(a_ban_of_the_first_format_keeps_its_remaining_days) {
    const Scratch old = first_format(state, "state.db");
    query(old.path, "UPDATE server SET clock_us = 20 * 86400000000");
    assert_int_equal(open_and_close(old.path), DATABASE_OK);
    const Rows days =
        query(old.path, "SELECT round((ends_at_s - strftime('%s', 'now')) / 86400.0) FROM bans");
    assert_string_equal(days.text, "10.0\n10.0\n");
}

TEST(a_state_that_cannot_be_read_after_migrating_stays_in_its_old_format) {
    const Scratch old = first_format(state, "state.db");
    query(old.path, "UPDATE server SET identity_seed = x'00'");
    assert_int_equal(open_and_close(old.path), DATABASE_DAMAGED);
    assert_same_rows(query(old.path, "PRAGMA user_version"), (Rows){"1\n"});
}

static int writes_left;

/* The last write is torn, as when the power fails. */
static ssize_t write_until_killed(int file, const void *bytes, size_t size, off_t offset) {
    const bool last = --writes_left == 0;
    const ssize_t written = pwrite(file, bytes, last ? size / 2 : size, offset);
    if (last) {
        raise(SIGKILL);
    }
    return written;
}

/* False if the migration ended before that write. */
static bool kill_at_write(const char *path, int write) {
    const pid_t child = fork();
    if (child == 0) {
        writes_left = write;
        sqlite3_vfs *system = sqlite3_vfs_find(NULL);
        system->xSetSystemCall(system, "pwrite", (sqlite3_syscall_ptr)write_until_killed);
        system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)write_until_killed);
        _exit((int)open_and_close(path));
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) || status == 0);
    return WIFSIGNALED(status);
}

TEST(a_migration_keeps_a_copy_and_loses_nothing_wherever_it_is_killed) {
    const Rows before = contents_of(first_format(state, "untouched.db").path);
    int write = 0;
    for (bool killed = true; killed;) {
        char name[32];
        snprintf(name, sizeof name, "%d.db", ++write);
        const Scratch old = first_format(state, name);
        killed = kill_at_write(old.path, write);
        assert_int_equal(open_and_close(old.path), DATABASE_OK);
        assert_same_rows(contents_of(old.path), before);
        snprintf(name, sizeof name, "%d.format-1.db", write);
        const Scratch copy = scratch_path(state, name);
        assert_same_rows(contents_of(copy.path), before);
        assert_same_rows(query(copy.path, "PRAGMA user_version"), (Rows){"1\n"});
    }
    assert_true(write > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_migrated_state_has_the_tables_of_a_new_one),
        SCRATCH_TEST(a_ban_of_the_first_format_keeps_its_remaining_days),
        SCRATCH_TEST(a_state_that_cannot_be_read_after_migrating_stays_in_its_old_format),
        SCRATCH_TEST(a_migration_keeps_a_copy_and_loses_nothing_wherever_it_is_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
