/* A program's command line. One table names each option, its environment variable, its range and
 * its help; this module reads them, writes --help and --version, and words the usage errors. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Exit statuses, besides EXIT_SUCCESS and EXIT_FAILURE; and what cli_parse returns to go on. */
enum { EXIT_USAGE = 2, CLI_PROCEED = -1 };

enum { CLI_MAX_OPTIONS = 32, CLI_LINE_SIZE = 1024, CLI_SECRET_SIZE = 1024 };

/* Each kind says what CliOption.to points at. */
typedef enum CliKind {
    CLI_FLAG, /* bool. With a `value`, --flag=TEXT is another way to give the operand */
    CLI_TEXT, /* const char *, which is never repeated in a message and so may be a secret */
    CLI_TEXT_OR_EMPTY, /* the same, and an empty variable is read too, to be refused */
    CLI_SECRET,        /* char[CLI_SECRET_SIZE]. The argument is wiped from the process list */
    CLI_WORDS,   /* char[CLI_LINE_SIZE]: the value and the operands after it, joined by spaces */
    CLI_INTEGER, /* int, from min to max */
    CLI_DECIMAL, /* double, from min to max */
    CLI_CHOICE,  /* int: the index among the words of `value`, which is like "text|json" */
    CLI_LEVEL,   /* Level */
    CLI_NAME,    /* Name, cleaned and not empty. Cutting it prints a note */
    CLI_CUSTOM,  /* whatever `parse` fills */
} CliKind;

typedef struct CliOption {
    const char *name;     /* without dashes; NULL for a variable that has no option */
    const char *value;    /* its placeholder in the help, such as "N" */
    const char *variable; /* may be NULL. The option wins, and an empty variable counts as unset */
    CliKind kind;
    void *to;    /* holds the default, which the help shows unless it is out of range or empty */
    bool *given; /* may be NULL; set when the option or its variable is used */
    int min, max;
    /* Returns NULL, or a sentence that names the cause and what to do. */
    const char *(*parse)(const char *text, void *to);
    const char *help; /* without a full stop; the range, default and variable are added */
} CliOption;

typedef struct Cli {
    const char *program;
    const char *usage;        /* what follows the program's name, such as "[OPTIONS] [ADDRESS]" */
    const char *about;        /* printed as it is, above the options */
    const CliOption *options; /* ends at an entry with no `to` */
    const char **operand;     /* receives the one argument that is no option; NULL allows none */
} Cli;

/* Fills in what the table points at. Returns CLI_PROCEED, or the status with which to exit now that
 * the help, the version or an error has been printed. */
int cli_parse(const Cli *cli, int argc, char **argv);

void cli_write_help(const Cli *cli, FILE *out);

/* The option's name, or the variable, that `typed` is probably a slip for; or NULL. */
const char *cli_nearest(const Cli *cli, const char *typed, bool variable);

/* Kubernetes sets NAME_PORT=udp://ADDRESS for each service. Such a variable counts as unset. */
bool cli_is_service_link(const char *variable, const char *value);

/* Prints "PROGRAM: message" on standard error, always as one line, and returns `status`. */
int cli_fail(const char *program, int status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Prints one line on standard output, and flushes it. */
void cli_print(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Turns what could break a line or steer a terminal into '?', bytes that are not UTF-8 included. */
void cli_make_printable(char *text);
