/* The records, the rating, and the file that keeps them. */
#include "client/storage/record_book.h"
#include "client/storage/records_text.h"
#include "client/storage/replay_format.h"
#include "shared/game/random.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <cjson/cJSON.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define RECORDS_FILE_NAME "records.txt"

static const char *folder(void **state) {
    return ((Scratch *)*state)->path;
}

static RecordEntry match_against(Level level, int won, int lost) {
    return (RecordEntry){.finished = true,
                         .won = won > lost,
                         .points_won = won,
                         .points_lost = lost,
                         .level = level,
                         .opponent_rating = 1200};
}

static RecordEntry win_over(const char *name) {
    return (RecordEntry){.finished = true, .won = true, .friend_name = name_clean(name)};
}

static char *read_fixture(size_t *size) {
    return (char *)file_read(TESTS_FOLDER "/fixtures/version-1.records", RECORDS_TEXT_SIZE, size);
}

static void assert_file_holds(void **state, const char *text) {
    size_t size = 0;
    char *found = (char *)file_read(scratch_path(state, RECORDS_FILE_NAME).path, 4096, &size);
    assert_string_equal(found, text);
    free(found);
}

static Records saved_and_read(const Records *records) {
    static char text[RECORDS_TEXT_SIZE];
    Records read;
    records_text_write(records, text);
    assert_int_equal(records_text_read(text, &read).bad_line, 0);
    return read;
}

/* A win on the left. */
static RecordEntry win_on(uint8_t server, PersonId person, const char *name, uint64_t id) {
    const MatchResult result = {id, {1, person}, {{"Me"}, name_clean(name)}, .points = {11, 3}};
    return record_entry_of(&result, SIDE_LEFT, &(Fingerprint){{server}});
}

static void add(Records *records, RecordEntry entry) {
    records_add(records, &entry);
    *records = saved_and_read(records);
}

TEST(format_1_opens_whole_and_prints_as_json) {
    size_t size = 0;
    char *text = read_fixture(&size);
    Records records;
    assert_int_equal(records_text_read(text, &records).bad_line, 0);
    free(text);
    FILE *out = open_memstream(&text, &size);
    assert_true(records_print(&records, out));
    fclose(out);
    cJSON *json = cJSON_Parse(text);
    assert_non_null(strstr(text, "{\"rating\":1312,\"matches\":15,\"wins\":9,\"losses\":6,"
                                 "\"longest_rally\":27,\"fastest_return_kmh\":161,"
                                 "\"endless_rally\":41,\"rivals_beaten\":2,"
                                 "\"ratings\":[1180,1244,1231,1312],"));
    assert_non_null(strstr(text, "{\"name\":\"hard\",\"wins\":1,\"losses\":2}"));
    const cJSON *friends = cJSON_GetObjectItem(json, "friends");
    assert_string_equal(cJSON_GetObjectItem(friends->child, "name")->valuestring,
                        "Zoë \"Z\" \\ ; #1");
    assert_string_equal(cJSON_GetObjectItem(friends->child->next, "name")->valuestring, "12 34");
    assert_int_equal(records.lessons, LESSON_ALL);
    assert_int_equal(records.rating.deviation, 47);
    cJSON_Delete(json);
    free(text);
}

TEST(an_editors_line_endings_and_byte_order_mark_do_no_harm) {
    char text[] = "\xEF\xBB\xBFpong-records 1\r\n\r\n  wins\t3 \rfriend 1 2 Ann \r\nlosses 4";
    Records records;
    const RecordsReading reading = records_text_read(text, &records);
    assert_int_equal(reading.version, 1);
    assert_int_equal(reading.bad_line, 0);
    assert_int_equal(records.total.wins + records.total.losses, 7);
    assert_int_equal(records_against(&records, (FriendId){0}, &(Name){"Ann"}).losses, 2);
}

TEST(whatever_is_read_from_damaged_text_is_written_back_whole) {
    static char written[RECORDS_TEXT_SIZE];
    for (uint64_t seed = 0; seed < 300; seed++) {
        Random random = {seed};
        size_t size = 0;
        char *text = read_fixture(&size);
        for (int i = 0; i < 6; i++) {
            text[random_between(&random, 0, (int)size - 1)] = (char)random_next(&random);
        }
        Records first;
        Records second;
        records_text_read(text, &first);
        free(text);
        records_text_write(&first, written);
        if (records_text_read(written, &second).bad_line != 0 ||
            second.friend_count != first.friend_count || second.total.wins != first.total.wins) {
            fail_msg("seed %d", (int)seed);
        }
    }
}

TEST(beating_a_rival_opens_the_next) {
    Records records;
    records_start(&records);
    for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
        const RecordEntry loss = match_against(rival_level(rung), 9, 11);
        const RecordEntry win = match_against(rival_level(rung), 11, 9);
        records_add(&records, &loss);
        assert_int_equal(records_open_rung(&records), rung);
        records_add(&records, &win);
    }
    assert_int_equal(records_rivals_beaten(&records), RIVAL_COUNT);
    assert_int_equal(records_open_rung(&records), RIVAL_COUNT);
}

TEST(in_a_series_the_rung_is_won_with_the_series_and_is_never_lost) {
    Records records;
    records_start(&records);
    RecordEntry win = match_against(rival_level(1), 11, 9);
    win.mid_series = true;
    records_add(&records, &win);
    records = saved_and_read(&records);
    assert_int_equal(records.levels[rival_level(1)].wins, 1);
    assert_int_equal(records_open_rung(&records), 1);

    win.mid_series = false;
    records_add(&records, &win);
    const RecordEntry loss = match_against(rival_level(1), 0, 11);
    records_add(&records, &loss);
    records = saved_and_read(&records);
    assert_int_equal(records_open_rung(&records), 2);
}

TEST(a_win_never_lowers_the_rating_and_the_expected_share_explains_each_move) {
    for (uint64_t seed = 0; seed < 3000; seed++) {
        Random random = {seed};
        const Rating before = {random_between(&random, RATING_MIN, RATING_MAX),
                               random_between(&random, 0, RATING_FIRST_DEVIATION)};
        const int opponent = random_between(&random, RATING_MIN, RATING_MAX);
        const int fewer = random_between(&random, 0, 9);
        const int won = seed % 2 == 0 ? 11 : fewer;
        const int lost = seed % 2 == 0 ? fewer : 11;
        const int change = rating_after(before, opponent, won, lost).value - before.value;
        const long surplus =
            lround(100.0 * won / (won + lost)) - rating_expected_percent(before.value, opponent);
        if ((won > lost && change < 0) || change * surplus < 0) {
            fail_msg("seed %d: %d-%d changed it by %d", (int)seed, won, lost, change);
        }
    }
}

TEST(a_crowd_of_strangers_does_not_push_out_a_friend) {
    Records records;
    records_start(&records);
    const RecordEntry ann = win_over("Ann");
    records_add(&records, &ann);
    records_add(&records, &ann);
    for (int i = 0; i < 2 * RECORD_FRIENDS; i++) {
        RecordEntry stranger = win_over("");
        snprintf(stranger.friend_name.text, NAME_SIZE, "Stranger %d", i);
        records_add(&records, &stranger);
    }
    assert_int_equal(records_against(&records, (FriendId){0}, &ann.friend_name).wins, 2);
    assert_string_equal(records.friends[0].name.text, "Stranger 999");
    assert_int_equal(records.total.wins, 2 + 2 * RECORD_FRIENDS);
    assert_int_equal(records.rating_count, 0);
}

TEST(the_rating_follows_the_points_and_stays_on_its_scale) {
    const Rating start = {1200, 60};
    assert_true(rating_after(start, 1200, 11, 2).value > rating_after(start, 1200, 11, 8).value);
    assert_true(rating_after(start, 1200, 5, 11).value < 1200);
    assert_true(rating_after(start, 1600, 9, 11).value > 1200);
    assert_int_equal(rating_after(start, 700, 11, 9).value, 1200);
    assert_in_range(rating_after(RATING_FIRST, 820, 9, 11).value, 750, 900);
    Rating best = RATING_FIRST;
    Rating worst = RATING_FIRST;
    for (int match = 0; match < 100; match++) {
        best = rating_after(best, RATING_MAX, 99, 0);
        worst = rating_after(worst, RATING_MIN, 0, 99);
    }
    assert_int_equal(best.value, RATING_MAX);
    assert_int_equal(worst.value, RATING_MIN);
}

TEST(copies_that_save_at_once_lose_none_of_each_others_matches) {
    enum { COPIES = 4, MATCHES = 20 };
    FileProblem problem;
    RecordBook book;
    record_book_open(&book, folder(state), &problem);
    for (int copy = 0; copy < COPIES; copy++) {
        if (fork() == 0) {
            RecordEntry entry = match_against(LEVEL_HARD, 11, 3);
            entry.bests.longest_rally = 10 + copy;
            for (int match = 0; match < MATCHES; match++) {
                record_book_add(&book, &entry);
                while (record_book_save(&book, &problem) == RECORDS_BUSY) {
                    usleep(1000);
                }
            }
            _exit(0);
        }
    }
    while (wait(NULL) > 0) {
    }
    assert_true(record_book_refresh(&book, &problem));
    assert_int_equal(book.records.levels[LEVEL_HARD].wins, COPIES * MATCHES);
    assert_int_equal(book.records.rating_count, RECORD_RATINGS);
    assert_int_equal(book.records.bests.longest_rally, 10 + COPIES - 1);
}

TEST(a_match_that_could_not_be_saved_is_saved_once_later) {
    const Scratch file = scratch_write(state, RECORDS_FILE_NAME, "wins 5\n", 7);
    const RecordEntry entry = win_over("Ann");
    FileProblem problem;
    RecordBook book;
    record_book_open(&book, folder(state), &problem);
    record_book_add(&book, &entry);
    chmod(file.path, 0400);
    assert_int_equal(record_book_save(&book, &problem), RECORDS_FAILED);
    assert_int_equal(problem.fault, FILE_RECORDS_UNSAVED);
    assert_file_holds(state, "wins 5\n");
    chmod(file.path, 0600);
    assert_true(record_book_close(&book, &problem));
    assert_true(record_book_open(&book, folder(state), &problem));
    assert_int_equal(book.records.total.wins, 6);
}

TEST(a_damaged_file_is_named_and_copied_aside_before_it_is_replaced) {
    scratch_write(state, RECORDS_FILE_NAME, "wins 5\nlosses many\n", 19);
    const RecordEntry entry = win_over("Ann");
    FileProblem problem;
    RecordBook book;
    assert_false(record_book_open(&book, folder(state), &problem));
    assert_int_equal(problem.first_bad_line.number, 2);
    record_book_add(&book, &entry);
    assert_true(record_book_close(&book, &problem));
    assert_int_equal(scratch_count(folder(state)), 3); /* with the lock */
    assert_true(record_book_open(&book, folder(state), &problem));
    assert_int_equal(book.records.total.wins, 6);
}

TEST(a_newer_releases_file_is_left_alone) {
    scratch_write(state, RECORDS_FILE_NAME, "pong-records 3\n", 15);
    const RecordEntry entry = win_over("Ann");
    FileProblem problem;
    RecordBook book;
    assert_false(record_book_open(&book, folder(state), &problem));
    record_book_add(&book, &entry);
    assert_false(record_book_close(&book, &problem));
    assert_int_equal(problem.fault, FILE_RECORDS_NEWER);
    assert_file_holds(state, "pong-records 3\n");
}

TEST(a_friend_goes_by_the_person_and_on_another_server_by_the_name) {
    char old[] = "pong-records 1\nfriend 4 1 Ann\n";
    Records records;
    records_text_read(old, &records);
    add(&records, win_on(1, 7, "Ann", 10));
    add(&records, win_on(1, 7, "Annie", 20));
    add(&records, win_on(2, 8, "Annie", 30));
    add(&records, win_on(1, 7, "Ann Lee", 40));
    assert_int_equal(records.friend_count, 1);
    assert_string_equal(records.friends[0].name.text, "Ann Lee");
    assert_int_equal(records.friends[0].score.wins, 8);

    /* A stranger with her name, and another server that claims her id. */
    add(&records, win_on(1, 9, "Ann Lee", 50));
    add(&records, win_on(3, 7, "Eve", 60));
    assert_int_equal(records.friend_count, 3);
    const FriendId ann = friend_id(&(Fingerprint){{2}}, 8);
    assert_int_equal(records_against(&records, ann, &(Name){"Renamed"}).wins, 8);
}

TEST(a_result_that_comes_again_counts_once_and_each_side_of_it_counts) {
    Records records;
    records_start(&records);
    const MatchResult result = {77, {1, 2}, {{"Ann"}, {"Bo"}}, .points = {11, 3}};
    for (int i = 0; i < 4; i++) {
        add(&records, record_entry_of(&result, (Side)(i % 2), &(Fingerprint){{1}}));
    }
    assert_int_equal(records.total.wins, 1);
    assert_int_equal(records.total.losses, 1);
}

TEST(a_match_that_reached_the_file_in_a_failed_save_is_not_added_again) {
    FileProblem problem;
    RecordBook books[2];
    const RecordEntry entry = win_on(1, 7, "Ann", 10);
    for (int i = 0; i < 2; i++) {
        record_book_open(&books[i], folder(state), &problem);
        record_book_add(&books[i], &entry);
    }
    assert_true(record_book_close(&books[0], &problem));
    assert_true(record_book_close(&books[1], &problem));
    assert_int_equal(books[1].records.total.wins, 1);
}

static bool add_a_win(void **state, FileProblem *problem) {
    RecordBook book;
    const RecordEntry entry = win_on(1, 7, "Ann", 10);
    record_book_open(&book, folder(state), problem);
    record_book_add(&book, &entry);
    return record_book_close(&book, problem);
}

static int saved_wins(void **state) {
    RecordBook book;
    assert_true(record_book_open(&book, folder(state), &(FileProblem){0}));
    return book.records.total.wins;
}

/* The system kills a process that writes past its limit on the size of a file. */
static bool is_killed_after_writing(void **state, rlim_t bytes) {
    if (fork() == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
        signal(SIGXFSZ, SIG_DFL);
        add_a_win(state, &(FileProblem){0});
        _exit(0);
    }
    int status = 0;
    wait(&status);
    return WIFSIGNALED(status);
}

TEST(the_migration_keeps_a_copy_and_loses_nothing_wherever_it_is_killed) {
    size_t size = 0;
    char *old = read_fixture(&size);
    scratch_write(state, RECORDS_FILE_NAME, old, size);
    rlim_t limit = 0;
    for (; is_killed_after_writing(state, limit); limit += 20) {
        assert_file_holds(state, old);
    }
    assert_true(limit > size + 20); /* so it died in the copy, and in the new file */
    assert_int_equal(saved_wins(state), 10);

    char name[64];
    sprintf(name, "records.txt.format-1-%08x", replay_data_checksum((uint8_t *)old, size));
    char *copy = (char *)file_read(scratch_path(state, name).path, 4096, &size);
    assert_string_equal(copy, old);
    free(copy);
    free(old);
}

TEST(records_in_utf16_are_read) {
    const uint16_t text[] = u"\uFEFFpong-records 1\r\nwins 5\r\n";
    scratch_write(state, RECORDS_FILE_NAME, text, sizeof text - 2);
    assert_true(add_a_win(state, &(FileProblem){0}));
    assert_int_equal(saved_wins(state), 6);
}

TEST(a_file_that_holds_no_records_is_left_alone) {
    FileProblem problem;
    scratch_write(state, RECORDS_FILE_NAME, "w\0i\0n\0s\0", 8);
    assert_false(add_a_win(state, &problem));
    assert_int_equal(problem.fault, FILE_NOT_TEXT);
    scratch_write(state, RECORDS_FILE_NAME, "{\\rtf1 wins 5}\n", 15);
    assert_false(add_a_win(state, &problem));
    assert_int_equal(problem.fault, FILE_RECORDS_FOREIGN);
    assert_file_holds(state, "{\\rtf1 wins 5}\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(format_1_opens_whole_and_prints_as_json),
        cmocka_unit_test(an_editors_line_endings_and_byte_order_mark_do_no_harm),
        cmocka_unit_test(whatever_is_read_from_damaged_text_is_written_back_whole),
        cmocka_unit_test(beating_a_rival_opens_the_next),
        cmocka_unit_test(in_a_series_the_rung_is_won_with_the_series_and_is_never_lost),
        cmocka_unit_test(a_win_never_lowers_the_rating_and_the_expected_share_explains_each_move),
        cmocka_unit_test(a_crowd_of_strangers_does_not_push_out_a_friend),
        cmocka_unit_test(the_rating_follows_the_points_and_stays_on_its_scale),
        SCRATCH_TEST(copies_that_save_at_once_lose_none_of_each_others_matches),
        SCRATCH_TEST(a_match_that_could_not_be_saved_is_saved_once_later),
        SCRATCH_TEST(a_damaged_file_is_named_and_copied_aside_before_it_is_replaced),
        SCRATCH_TEST(a_newer_releases_file_is_left_alone),
        cmocka_unit_test(a_friend_goes_by_the_person_and_on_another_server_by_the_name),
        cmocka_unit_test(a_result_that_comes_again_counts_once_and_each_side_of_it_counts),
        SCRATCH_TEST(a_match_that_reached_the_file_in_a_failed_save_is_not_added_again),
        SCRATCH_TEST(the_migration_keeps_a_copy_and_loses_nothing_wherever_it_is_killed),
        SCRATCH_TEST(records_in_utf16_are_read),
        SCRATCH_TEST(a_file_that_holds_no_records_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
