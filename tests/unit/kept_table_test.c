/* A room's table in the store, and as a CSV file. */
#include "client/online/hosting_store.h"
#include "client/storage/file.h"
#include "client/storage/table_csv.h"
#include "server/store/store.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <stdlib.h>
#include <string.h>

/* A room that claims to have `size` rows, of which one is written. */
static void keep_table(Database *database, int number, Ip creator, int size, int matches) {
    InviteChange change = {.invite = {.creator = creator, .table = {number, size, matches}}};
    memcpy(&change.invite.key, &number, sizeof number);
    SavedRecord row = {RECORD_TABLE_ROW, 1, .table = number, .table_row.person = 7};
    const Changes changes = {&row, &change, .record_count = 1, .invite_count = 1};
    assert_int_equal(database_write(database, &changes, number).fault, DATABASE_OK);
}

/* Also checks that the invite and its rows are there together, or gone together. */
static bool has_table(Database *database, int number) {
    RoomKey key = {0};
    memcpy(&key, &number, sizeof number);
    const bool found = database_find_invite(database, &key, &(SavedInvite){0}) == LOOKUP_FOUND;
    TableRow *rows = database_read_table(database, number);
    assert_int_equal(rows[0].person, found ? 7 : 0);
    free(rows);
    return found;
}

static Database *open_in_memory(int invite_limit) {
    StoredState stored = {0};
    Database *database =
        database_open(&(DatabaseOptions){NULL, invite_limit}, 0, &stored, &(DatabaseError){0});
    changes_clear(&stored.contents);
    return database;
}

TEST(one_address_keeps_fifty_full_tables_and_loses_its_clubs_last) {
    Database *database = open_in_memory(1000);
    keep_table(database, 1, ip_v4(10, 0, 0, 1), TABLE_ROW_LIMIT, 1);
    for (int number = 2; number <= 200; number++) {
        keep_table(database, number, ip_v4(192, 0, 2, 1), TABLE_ROW_LIMIT,
                   number == 2 ? CLUB_MATCHES : 1);
    }
    for (int number = 1; number <= 200; number++) {
        assert_int_equal(has_table(database, number), number <= 2 || number > 151);
    }
    database_write(database, &(Changes){0}, CLUB_LIFE_US + DAY);
    assert_false(has_table(database, 2));
    database_close(database);
}

TEST(many_addresses_fill_the_server_without_pushing_out_a_smaller_club) {
    enum { FULL_TABLES = SERVER_ROW_LIMIT / TABLE_ROW_LIMIT, TABLES = FULL_TABLES + 100 };
    Database *database = open_in_memory(10000);
    keep_table(database, 1, ip_v4(10, 0, 0, 1), TABLE_ROW_LIMIT, 1);
    for (int number = 2; number <= TABLES; number++) {
        keep_table(database, number, ip_v4(192, 0, 2, (uint8_t)number), TABLE_ROW_LIMIT, 1);
    }
    int kept = 0;
    for (int number = 1; number <= TABLES; number++) {
        kept += has_table(database, number);
    }
    assert_true(kept == FULL_TABLES && has_table(database, 1));
    database_close(database);
}

/* The wins in the first slot, or -1 without a table. */
static int await_wins(HostingStore *store) {
    const Micros deadline = os_now_us() + 30 * SECOND;
    TableRow *rows = NULL;
    while (hosting_store_find_invite(store, &(SavedInvite){0}, &rows) == LOOKUP_PENDING) {
        assert_true(os_now_us() < deadline);
        os_sleep_until(os_now_us() + MILLISECOND);
    }
    const int wins = rows == NULL ? -1 : rows[0].wins;
    free(rows);
    return wins;
}

static void keep_wins(HostingStore *store, int wins) {
    const SavedRecord row = {RECORD_TABLE_ROW, 1, .table = 5, .table_row = {7, .wins = wins}};
    hosting_store_keep_invite(store, &(SavedInvite){.key = {{(uint8_t)wins}}, .table = {5, 1, 1}});
    hosting_store_keep_records(store, &row, 1);
}

TEST(a_host_finds_its_latest_rows_at_once_and_on_its_next_evening) {
    const Scratch folder = scratch_path(state, "data");
    HostingStore *store = hosting_store_open(folder.path, 7665);
    assert_true(hosting_store_is_saving(store) && await_wins(store) == -1);
    for (int wins = 1; wins <= 3; wins++) {
        keep_wins(store, wins);
        assert_int_equal(await_wins(store), wins);
    }
    hosting_store_close(store);
    store = hosting_store_open(folder.path, 7665);
    assert_int_equal(await_wins(store), 3);
    hosting_store_close(store);
}

TEST(a_host_with_a_damaged_file_leaves_it_alone_and_keeps_a_table_for_the_evening) {
    static const char JUNK[] = "This is no database, but it may be all that is left of one.";
    const Scratch file = scratch_write(state, "host-7665.db", JUNK, sizeof JUNK);
    HostingStore *store = hosting_store_open(scratch_path(state, ".").path, 7665);
    keep_wins(store, 2);
    assert_true(!hosting_store_is_saving(store) && await_wins(store) == 2);
    hosting_store_close(store);
    size_t size = 0;
    char *text = (char *)file_read(file.path, 1000, &size);
    assert_string_equal(text, JUNK);
    free(text);
}

TEST(names_stay_text_in_a_spreadsheet_and_keep_their_accents) {
    const TableRow rows[] = {
        {1, 1016, 3, 2, 1, .played_at_s = 1798891200, .name = {"Zoë \"Z\", Jr"}},
        {2, .name = {"=1+1"}},
        {3, .name = {"@SUM(A1)"}},
        {4, .name = {"-x"}},
        {5, .name = {"＝1"}},
        {6, .name = {"007"}},
        {7, .name = {"2Pac;=1"}},
    };
    const Scratch path = scratch_path(state, "tables/table.csv");
    assert_true(table_csv_save(path.path, rows, sizeof rows / sizeof *rows));
    size_t size = 0;
    char *text = (char *)file_read(path.path, 1000, &size);
    /* The time is noon in Greenwich, so the day is the same in nearly every zone. */
    assert_string_equal(text, "\xEF\xBB\xBFname,place,rating,wins,losses,cups,last_played\r\n"
                              "\"Zoë \"\"Z\"\", Jr\",1,1016,3,2,1,2027-01-02\r\n"
                              "\"'=1+1\",2,0,0,0,0,\r\n"
                              "\"'@SUM(A1)\",3,0,0,0,0,\r\n"
                              "\"'-x\",4,0,0,0,0,\r\n"
                              "\"'＝1\",5,0,0,0,0,\r\n"
                              "\"'007\",6,0,0,0,0,\r\n"
                              "\"2Pac;=1\",7,0,0,0,0,\r\n");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_address_keeps_fifty_full_tables_and_loses_its_clubs_last),
        cmocka_unit_test(many_addresses_fill_the_server_without_pushing_out_a_smaller_club),
        SCRATCH_TEST(a_host_finds_its_latest_rows_at_once_and_on_its_next_evening),
        SCRATCH_TEST(a_host_with_a_damaged_file_leaves_it_alone_and_keeps_a_table_for_the_evening),
        SCRATCH_TEST(names_stay_text_in_a_spreadsheet_and_keep_their_accents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
