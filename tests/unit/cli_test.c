#include "shared/cli/cli.h"
#include "shared/protocol/level.h"
#include "shared/protocol/name.h"
#include "tests/tools/testing.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Outcome {
    int status;
    char said[4096]; /* on either stream */
    int count, colour;
    double seconds;
    bool loud, count_given;
    Level level;
    Name name;
    const char *secret, *operand;
} Outcome;

static int parse_quietly(const Cli *cli, char **argv, char *said, size_t size) {
    int argc = 0;
    while (argv[argc] != NULL) {
        argc++;
    }
    FILE *capture = tmpfile();
    const int out = dup(STDOUT_FILENO);
    const int err = dup(STDERR_FILENO);
    fflush(NULL);
    dup2(fileno(capture), STDOUT_FILENO);
    dup2(fileno(capture), STDERR_FILENO);
    const int status = cli_parse(cli, argc, argv);
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    close(out);
    close(err);
    rewind(capture);
    said[fread(said, 1, size - 1, capture)] = '\0';
    fclose(capture);
    return status;
}

static Outcome parse(char **argv) {
    Outcome o = {.count = 5, .operand = "a default"};
    const CliOption options[] = {
        {"count", "N", "TEST_COUNT", CLI_INTEGER, &o.count, &o.count_given, 1, 99, .help = "Many"},
        {"seconds", "S", NULL, CLI_DECIMAL, &o.seconds, .max = 10, .help = "Long"},
        {"colour", "red|green", NULL, CLI_CHOICE, &o.colour, .help = "Hue"},
        {"loud", NULL, NULL, CLI_FLAG, &o.loud, .help = "Noise"},
        {"level", "LEVEL", NULL, CLI_LEVEL, &o.level, .help = "Strength"},
        {"name", "NAME", NULL, CLI_NAME, &o.name, .help = "Label"},
        {"secret-word", "TEXT", NULL, CLI_TEXT, &o.secret, .help = "Hush"},
        {0},
    };
    const Cli cli = {"test", "[OPTIONS] [THING]", "A test.", options, &o.operand};
    o.status = parse_quietly(&cli, argv, o.said, sizeof o.said);
    return o;
}

#define PARSE(...) parse((char *[]){"test", __VA_ARGS__, NULL})

static void assert_refused(Outcome outcome, const char *words) {
    assert_int_equal(outcome.status, EXIT_USAGE);
    assert_ptr_equal(strchr(outcome.said, '\n'), outcome.said + strlen(outcome.said) - 1);
    if (strstr(outcome.said, words) == NULL) {
        fail_msg("no \"%s\" in: %s", words, outcome.said);
    }
}

TEST(every_kind_of_option_is_read_on_either_side_of_the_operand) {
    const Outcome o = PARSE("--count=7", "--seconds", "0.5", "thing", "--colour", "Green", "--loud",
                            "--level", "HARD", "--name", " Zoë\n", "--secret-word=--x y");
    assert_int_equal(o.status, CLI_PROCEED);
    assert_true(o.count == 7 && o.count_given && o.seconds == 0.5 && o.colour == 1 && o.loud);
    assert_int_equal(o.level, LEVEL_HARD);
    assert_string_equal(o.name.text, "Zoë");
    assert_string_equal(o.secret, "--x y");
    assert_string_equal(o.operand, "thing");
    assert_string_equal(o.said, "");
    assert_string_equal(PARSE("--", "--loud").operand, "--loud");
}

TEST(an_option_wins_over_its_variable_which_wins_over_the_default) {
    setenv("TEST_COUNT", "\"12\"\r", 1);
    assert_int_equal(PARSE("--loud").count, 12);
    setenv("TEST_COUNT", "lots", 1);
    assert_refused(PARSE("--loud"), "TEST_COUNT cannot be \"lots\"");
    assert_int_equal(PARSE("--count", "3").count, 3);
    setenv("TEST_COUNT", "", 1);
    const Outcome o = PARSE("--loud");
    assert_true(o.count == 5 && !o.count_given);
}

TEST(a_number_is_decimal_whole_and_in_range) {
    char *const bad[] = {"0",    "100", "-1",  "",    "1e1", "0x10",
                         "1,00", "1.5", "nan", "7 7", "7x",  "99999999999999999999"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_refused(PARSE("--count", bad[i]), "a whole number from 1 to 99");
    }
    assert_int_equal(PARSE("--count", "010").count, 10);
    assert_int_equal(PARSE("--count", "９９").count, 99);
}

TEST(wrong_usage_gets_one_line_that_names_the_cause) {
    assert_refused(PARSE("--color", "red"), "Did you mean --colour?");
    assert_refused(PARSE("-count", "3"), "Did you mean --count?");
    assert_refused(PARSE("--frobnicate"), "no option --frobnicate. See test --help");
    assert_refused(PARSE("--count"), "--count needs a value");
    assert_refused(PARSE("--name", "--loud"), "--name needs a value");
    assert_refused(PARSE("--loud=no"), "--loud takes no value");
    assert_refused(PARSE("--help=me"), "--help takes no value");
    assert_refused(PARSE("--colour", "re"), "red|green");
    assert_refused(PARSE("--level", "god"), LEVEL_CHOICES);
    assert_refused(PARSE("--name", "\t"), "--name cannot be");
    assert_refused(PARSE("one", "two"), "\"two\" is one argument too many");
    assert_refused(PARSE("--count", "1\n\033[2J\xff"), "\"1??[2J?\"");
}

TEST(an_abbreviation_is_refused_without_repeating_its_value) {
    const Outcome o = PARSE("--secret=hunter2");
    assert_refused(o, "Did you mean --secret-word?");
    assert_null(strstr(o.said, "hunter2"));
}

TEST(the_help_shows_defaults_whatever_else_was_given) {
    const Outcome o = PARSE("--count", "70", "--help");
    assert_int_equal(o.status, EXIT_SUCCESS);
    assert_non_null(strstr(o.said, "Many (1 to 99; default 5). $TEST_COUNT\n"));
    assert_string_equal(PARSE("--version").said, "test " PONG_VERSION "\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_option_is_read_on_either_side_of_the_operand),
        cmocka_unit_test(an_option_wins_over_its_variable_which_wins_over_the_default),
        cmocka_unit_test(a_number_is_decimal_whole_and_in_range),
        cmocka_unit_test(wrong_usage_gets_one_line_that_names_the_cause),
        cmocka_unit_test(an_abbreviation_is_refused_without_repeating_its_value),
        cmocka_unit_test(the_help_shows_defaults_whatever_else_was_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
