#include "shared/os/child.h"
#include "tests/tools/testing.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { TEXT_SIZE = 256 };
static const Micros PATIENCE_US = 60 * SECOND;

/* Runs a program to its end, and returns its status. */
static int run(ChildOptions options, const char *input, char output[TEXT_SIZE]) {
    Child *child = child_start(&options);
    assert_non_null(child);
    child_write(child, input, strlen(input));
    child_close_input(child);
    size_t length = 0;
    size_t size = 0;
    while (child_read(child, output + length, TEXT_SIZE - 1 - length, &size, PATIENCE_US) ==
           CHILD_PIPE_OK) {
        length += size;
    }
    output[length] = '\0';
    int status = 0;
    while (!child_ended(child, &status)) {
        os_sleep_until(os_now_us() + MILLISECOND);
    }
    child_stop(&child);
    return status;
}

TEST(arguments_and_input_arrive_as_they_are) {
    char output[TEXT_SIZE];
    run((ChildOptions){.arguments = WORDS("printf", "<%s>", "a b", "$HOME;*", "")}, "", output);
    assert_string_equal(output, "<a b><$HOME;*><>");
    run((ChildOptions){.arguments = WORDS("cat")}, "ball\n", output);
    assert_string_equal(output, "ball\n");
}

TEST(the_status_tells_an_exit_from_a_signal_and_a_missing_program_from_both) {
    char output[TEXT_SIZE];
    assert_int_equal(run((ChildOptions){.arguments = WORDS("sh", "-c", "exit 3")}, "", output), 3);
    assert_int_equal(run((ChildOptions){.arguments = WORDS("sh", "-c", "kill $$")}, "", output),
                     128 + SIGTERM);
    assert_null(child_start(&(ChildOptions){.arguments = WORDS("no-such-program")}));
    assert_int_equal(errno, ENOENT);
}

TEST(it_gets_neither_the_hidden_variables_nor_our_files) {
    setenv("PONG_PASSWORD", "secret", 1);
    setenv("SHOWN", "yes", 1);
    const int file = fcntl(STDERR_FILENO, F_DUPFD, 40);
    assert_int_equal(file, 40);
    const char *script = "echo $PONG_PASSWORD$SHOWN >&2; test -e /proc/self/fd/40";
    const ChildOptions options = {
        .arguments = WORDS("sh", "-c", script), .hidden_variables = "PONG_", .read_errors = true};
    char output[TEXT_SIZE];
    assert_int_equal(run(options, "", output), 1);
    assert_string_equal(output, "yes\n");
    close(file);
}

TEST(a_program_that_neither_reads_nor_writes_holds_nobody_up) {
    Child *child = child_start(&(ChildOptions){.arguments = WORDS("sleep", "600")});
    char block[CHILD_WRITE_LIMIT] = {0};
    size_t size = 0;
    assert_int_equal(child_read(child, block, sizeof block, &size, 0), CHILD_PIPE_NOT_READY);
    ChildPipe result = CHILD_PIPE_OK;
    while (result == CHILD_PIPE_OK) {
        result = child_write(child, block, sizeof block);
    }
    assert_int_equal(result, CHILD_PIPE_NOT_READY);
    child_stop(&child);
    assert_null(child);
}

TEST(it_and_what_it_started_die_with_a_parent_that_is_killed) {
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* so that both orphans can be waited for here */
    if (fork() == 0) {
        Child *child = child_start(
            &(ChildOptions){.arguments = WORDS("sh", "-c", "sleep 60 & echo started; wait")});
        char output[TEXT_SIZE];
        size_t size = 0;
        child_read(child, output, sizeof output, &size, PATIENCE_US);
        raise(SIGKILL);
    }
    int killed = 0;
    for (int status = 0; wait(&status) > 0;) {
        killed += WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
    }
    assert_int_equal(killed, 3);
}

TEST(a_program_is_found_on_the_path_or_beside_this_one_but_never_in_the_current_folder) {
    char path[OS_PATH_SIZE];
    assert_int_equal(chdir("/bin"), 0);
    setenv("PATH", ":.:../bin:", 1);
    assert_false(child_find_program("sh", path));
    assert_true(child_find_program("child_test", path));
    setenv("PATH", ".:/nowhere:/bin", 1);
    assert_true(child_find_program("sh", path));
    assert_string_equal(path, "/bin/sh");
}

int main(void) {
    os_guard_standard_streams();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_and_input_arrive_as_they_are),
        cmocka_unit_test(the_status_tells_an_exit_from_a_signal_and_a_missing_program_from_both),
        cmocka_unit_test(it_gets_neither_the_hidden_variables_nor_our_files),
        cmocka_unit_test(a_program_that_neither_reads_nor_writes_holds_nobody_up),
        cmocka_unit_test(it_and_what_it_started_die_with_a_parent_that_is_killed),
        cmocka_unit_test(
            a_program_is_found_on_the_path_or_beside_this_one_but_never_in_the_current_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
