#include "client/storage/file.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_is_still_old(const char *path) {
    size_t size = 0;
    char *text = (char *)file_read(path, 100, &size);
    assert_string_equal(text, "old");
    free(text);
}

TEST(a_write_that_runs_out_of_room_keeps_the_old_file_and_leaves_no_other) {
    const Scratch file = scratch_write(state, "file", "old", 3);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    const bool written = file_write(file.path, "much longer", 11);
    const int cause = errno;
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_int_equal(cause, EFBIG);
    assert_is_still_old(file.path);
    assert_int_equal(scratch_count(scratch_path(state, "").path), 1);
}

TEST(a_read_only_file_or_a_special_one_is_not_replaced) {
    const Scratch file = scratch_write(state, "file", "old", 3);
    assert_int_equal(chmod(file.path, S_IRUSR), 0);
    assert_false(file_write(file.path, "new", 3));
    assert_is_still_old(file.path);

    const Scratch pipe = scratch_path(state, "pipe");
    assert_int_equal(mkfifo(pipe.path, S_IRWXU), 0);
    assert_false(file_write(pipe.path, "new", 3));
}

TEST(a_linked_file_is_written_where_it_really_is_and_is_private) {
    const Scratch file = scratch_write(state, "file", "older", 5);
    const Scratch link = scratch_path(state, "link");
    assert_int_equal(symlink("file", link.path), 0);
    assert_true(file_write(link.path, "old", 3));
    assert_is_still_old(file.path);
    struct stat status;
    assert_int_equal(stat(file.path, &status), 0);
    assert_int_equal(status.st_mode & (S_IRWXG | S_IRWXO), 0);
}

TEST(a_link_to_a_file_that_is_not_there_yet_stays_a_link) {
    const Scratch link = scratch_path(state, "link");
    assert_int_equal(symlink("second", link.path), 0);
    assert_int_equal(symlink("dotfiles/file", scratch_path(state, "second").path), 0);
    assert_true(file_write(link.path, "old", 3));
    assert_is_still_old(scratch_path(state, "dotfiles/file").path);
    struct stat status;
    assert_int_equal(lstat(link.path, &status), 0);
    assert_true(S_ISLNK(status.st_mode));
}

TEST(a_problem_stays_on_one_line_whatever_its_path) {
    FileProblem problem;
    assert_false(file_problem(&problem, FILE_UNREADABLE, "a\nb\x1B"));
    assert_string_equal(problem.path, "a?b?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_write_that_runs_out_of_room_keeps_the_old_file_and_leaves_no_other),
        SCRATCH_TEST(a_read_only_file_or_a_special_one_is_not_replaced),
        SCRATCH_TEST(a_linked_file_is_written_where_it_really_is_and_is_private),
        SCRATCH_TEST(a_link_to_a_file_that_is_not_there_yet_stays_a_link),
        SCRATCH_TEST(a_problem_stays_on_one_line_whatever_its_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
