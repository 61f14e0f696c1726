#include "shared/cli/cli.h"

#include "shared/os/os.h"
#include "shared/protocol/level.h"
#include "shared/protocol/name.h"
#include "shared/protocol/text.h"

#include <assert.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long's values for the options: above every character, in the order of the table. */
enum { FIRST_OPTION = 256, HELP = FIRST_OPTION + CLI_MAX_OPTIONS, VERSION };
/* Its values for an operand, and for an option that lacks its value. */
enum { OPERAND = 1, NO_VALUE = ':' };

typedef struct Arguments {
    char *values[CLI_MAX_OPTIONS]; /* NULL for an option that was not given */
    bool has_operand;
    char words[CLI_LINE_SIZE]; /* the value of a CLI_WORDS option, once it has begun */
} Arguments;

static bool read_number(const CliOption *option, const char *word) {
    const char *allowed = option->kind == CLI_INTEGER ? "+-0123456789" : "+-.0123456789";
    char *end = NULL;
    const double number = strtod(word, &end);
    if (word[strspn(word, allowed)] != '\0' || end == word || *end != '\0' ||
        number < option->min || number > option->max) {
        return false;
    }
    if (option->kind == CLI_INTEGER) {
        *(int *)option->to = (int)number;
    } else {
        *(double *)option->to = number;
    }
    return true;
}

static bool read_choice(const CliOption *option, const char *word) {
    const char *choice = option->value;
    for (int index = 0; *choice != '\0'; index++) {
        const size_t length = strcspn(choice, "|");
        if (strlen(word) == length && strncmp(word, choice, length) == 0) {
            *(int *)option->to = index;
            return true;
        }
        choice += length + (choice[length] == '|');
    }
    return false;
}

/* Stores a value, or returns what is wrong with it, which may be written in `advice`. */
static const char *read_value(const CliOption *option, const char *text, char *advice) {
    /* A file of variables may leave quotes or a carriage return around a word. */
    char folded[TEXT_SIZE];
    const char *word = text_fold(text, folded) ? text_unwrap(folded) : "";
    switch (option->kind) {
    case CLI_FLAG:
        *(bool *)option->to = true;
        return NULL;
    case CLI_TEXT:
    case CLI_TEXT_OR_EMPTY:
        *(const char **)option->to = text;
        return NULL;
    case CLI_SECRET:
        return snprintf(option->to, CLI_SECRET_SIZE, "%s", text) < CLI_SECRET_SIZE
                   ? NULL
                   : "It is too long; the limit is 1023 bytes.";
    case CLI_WORDS:
        snprintf(option->to, CLI_LINE_SIZE, "%s", text);
        return NULL;
    case CLI_INTEGER:
    case CLI_DECIMAL:
        snprintf(advice, CLI_LINE_SIZE, "Give a %snumber from %d to %d.",
                 option->kind == CLI_INTEGER ? "whole " : "", option->min, option->max);
        return read_number(option, word) ? NULL : advice;
    case CLI_CHOICE:
        snprintf(advice, CLI_LINE_SIZE, "Give one of %s.", option->value);
        return read_choice(option, word) ? NULL : advice;
    case CLI_LEVEL:
        return level_parse(word, option->to) ? NULL : "Give " LEVEL_CHOICES ".";
    case CLI_NAME:
        *(Name *)option->to = name_clean(text);
        return ((Name *)option->to)->text[0] != '\0' ? NULL : "Give a name that can be seen.";
    default:
        return option->parse(text, option->to);
    }
}

bool cli_is_service_link(const char *variable, const char *value) {
    return strstr(variable, "_PORT") != NULL &&
           (strstr(value, "udp://") == value || strstr(value, "tcp://") == value);
}

/* NULL if it counts as unset. */
static const char *read_variable(const CliOption *option) {
    const char *text = option->variable == NULL ? NULL : getenv(option->variable);
    if (text == NULL || cli_is_service_link(option->variable, text)) {
        return NULL;
    }
    return option->kind == CLI_TEXT_OR_EMPTY || text[strspn(text, "\r\n")] != '\0' ? text : NULL;
}

/* `argument` is the option's value, or NULL to look in the environment. */
static int apply(const Cli *cli, const CliOption *option, char *argument) {
    const char *text = argument != NULL ? argument : read_variable(option);
    if (text == NULL) {
        return CLI_PROCEED;
    }
    if (option->given != NULL) {
        *option->given = true;
    }
    const char *dashes = argument != NULL ? "--" : "";
    const char *source = argument != NULL ? option->name : option->variable;
    char advice[CLI_LINE_SIZE];
    const char *problem = read_value(option, text, advice);
    if (option->kind == CLI_SECRET && argument != NULL) {
        memset(argument, 0, strlen(argument));
    }
    if (problem != NULL) {
        return cli_fail(cli->program, EXIT_USAGE, "%s%s cannot be \"%.80s\". %s", dashes, source,
                        option->kind == CLI_SECRET ? "..." : text, problem);
    }
    if (option->kind == CLI_NAME && name_is_too_long(text)) {
        return cli_fail(cli->program, CLI_PROCEED,
                        "%s%s is longer than %d characters, and is cut to \"%s\".", dashes, source,
                        NAME_CHARACTERS, ((const Name *)option->to)->text);
    }
    return CLI_PROCEED;
}

static void add_word(Arguments *read, const char *word) {
    const size_t used = strlen(read->words);
    snprintf(read->words + used, sizeof read->words - used, "%s%s", used == 0 ? "" : " ", word);
}

static int take_operand(const Cli *cli, const char *text, Arguments *read) {
    if (read->words[0] != '\0') {
        add_word(read, text);
        return CLI_PROCEED;
    }
    if (cli->operand == NULL || read->has_operand) {
        return cli_fail(cli->program, EXIT_USAGE,
                        "\"%.80s\" is one argument too many. Put quotes around a value with spaces "
                        "in it, or see %s --help.",
                        text, cli->program);
    }
    *cli->operand = text;
    read->has_operand = true;
    return CLI_PROCEED;
}

/* Leaves out any "=VALUE", which may be a password. */
static int refuse_unknown(const Cli *cli, const char *argument) {
    char typed[CLI_LINE_SIZE / 8];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(argument, "="), argument);
    const char *nearest = cli_nearest(cli, typed + strspn(typed, "-"), false);
    if (nearest != NULL) {
        return cli_fail(cli->program, EXIT_USAGE, "There is no option %s. Did you mean --%s?",
                        typed, nearest);
    }
    return cli_fail(cli->program, EXIT_USAGE, "There is no option %s. See %s --help.", typed,
                    cli->program);
}

/* Notes the value of the option that getopt_long has found in `argument`. */
static int take_option(const Cli *cli, int found, const char *argument, Arguments *read) {
    const int index = (found < FIRST_OPTION ? optopt : found) - FIRST_OPTION;
    const int length = (int)strcspn(argument, "=");
    if (index < 0) {
        return refuse_unknown(cli, argument);
    }
    if (found == '?') {
        return cli_fail(cli->program, EXIT_USAGE, "%.*s takes no value. Give it alone.", length,
                        argument);
    }
    const CliOption *option = &cli->options[index];
    /* An abbreviation would read --password SECRET as --password-file SECRET. */
    if ((size_t)length != strlen("--") + strlen(option->name)) {
        return refuse_unknown(cli, argument);
    }
    if (option->kind == CLI_FLAG) {
        read->values[index] = "";
        return optarg == NULL ? CLI_PROCEED : take_operand(cli, optarg, read);
    }
    if (found == NO_VALUE || (argument[length] != '=' && strncmp(optarg, "--", 2) == 0)) {
        return cli_fail(cli->program, EXIT_USAGE, "--%s needs a value. Give it as --%s=%s.",
                        option->name, option->name, option->value);
    }
    if (option->kind == CLI_SECRET && read->values[index] != NULL) { /* given twice */
        memset(read->values[index], 0, strlen(read->values[index]));
    }
    if (option->kind == CLI_WORDS) {
        add_word(read, optarg);
    }
    read->values[index] = option->kind == CLI_WORDS ? read->words : optarg;
    return CLI_PROCEED;
}

static void list_options(const Cli *cli, struct option *list) {
    for (int i = 0; cli->options[i].to != NULL; i++) {
        assert(i < CLI_MAX_OPTIONS);
        const CliOption *option = &cli->options[i];
        const int flag_value = option->value == NULL ? no_argument : optional_argument;
        if (option->name != NULL) {
            *list++ = (struct option){option->name,
                                      option->kind == CLI_FLAG ? flag_value : required_argument,
                                      NULL, FIRST_OPTION + i};
        }
    }
    *list++ = (struct option){"help", no_argument, NULL, HELP};
    *list = (struct option){"version", no_argument, NULL, VERSION};
}

static int read_arguments(const Cli *cli, int argc, char **argv, Arguments *read) {
    struct option list[CLI_MAX_OPTIONS + 3] = {0};
    list_options(cli, list);
    int status = CLI_PROCEED;
    optind = 0; /* starts afresh */
    for (int at = 1; status == CLI_PROCEED; at = optind) {
        const int found = getopt_long(argc, argv, "-:h", list, NULL);
        if (found == -1) {
            break;
        }
        if (found == HELP || found == 'h') {
            cli_write_help(cli, stdout);
            status = EXIT_SUCCESS;
        } else if (found == VERSION) {
            cli_print("%s %s", cli->program, PONG_VERSION);
            status = EXIT_SUCCESS;
        } else {
            status = found == OPERAND ? take_operand(cli, optarg, read)
                                      : take_option(cli, found, argv[at], read);
        }
    }
    for (int at = optind; status == CLI_PROCEED && at < argc; at++) {
        status = take_operand(cli, argv[at], read); /* after "--" */
    }
    return status;
}

int cli_parse(const Cli *cli, int argc, char **argv) {
    os_guard_standard_streams();
    /* Nothing is stored until all is read, so that the help shows the defaults. */
    Arguments read = {0};
    int status = read_arguments(cli, argc, argv, &read);
    for (int i = 0; status == CLI_PROCEED && cli->options[i].to != NULL; i++) {
        status = apply(cli, &cli->options[i], read.values[i]);
    }
    return status;
}
