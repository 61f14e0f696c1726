#include "shared/cli/cli.h"

#include "shared/protocol/level.h"
#include "shared/protocol/name.h"
#include "shared/protocol/unicode.h"

#include <stdarg.h>
#include <string.h>

enum { HELP_COLUMN = 26, HELP_WIDTH = 80 };

static bool is_printable(utf8proc_int32_t character) {
    const utf8proc_category_t category = unicode_category(character);
    return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
           category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
}

void cli_make_printable(char *text) {
    char *out = text;
    for (const char *end = text + strlen(text); text < end;) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t size =
            utf8proc_iterate((const utf8proc_uint8_t *)text, end - text, &character);
        if (size > 0 && is_printable(character)) {
            memmove(out, text, (size_t)size);
            out += size;
        } else {
            *out++ = '?';
        }
        text += size > 0 ? size : 1;
    }
    *out = '\0';
}

int cli_fail(const char *program, int status, const char *format, ...) {
    char line[CLI_LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    cli_make_printable(line);
    fprintf(stderr, "%s: %s\n", program, line);
    fflush(stderr);
    return status;
}

void cli_print(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}

/* What an option accepts and what it starts as, ready to follow its help. */
static void describe_values(const CliOption *option, char *text, size_t size) {
    text[0] = '\0';
    if (option->kind == CLI_INTEGER || option->kind == CLI_DECIMAL) {
        const double start =
            option->kind == CLI_INTEGER ? *(const int *)option->to : *(const double *)option->to;
        const int used = snprintf(text, size, " (%d to %d)", option->min, option->max);
        if (start >= option->min && start <= option->max) {
            snprintf(text + used - 1, size - (size_t)used, "; default %.10g)", start);
        }
    } else if (option->kind == CLI_LEVEL) {
        const Level start = *(const Level *)option->to;
        snprintf(text, size, " (" LEVEL_CHOICES "%s%s)", start == LEVEL_UNSET ? "" : "; default ",
                 level_name(start));
    } else if (option->kind == CLI_NAME && ((const Name *)option->to)->text[0] != '\0') {
        snprintf(text, size, " (default %s)", ((const Name *)option->to)->text);
    }
}

/* Writes `text` in the second column, of a line on which `column` characters stand already. */
static void write_wrapped(FILE *out, int column, const char *text) {
    for (bool first = true; *text != '\0'; first = false) {
        const int length = (int)strcspn(text, " ");
        if (column + 1 + length > HELP_WIDTH || (first && column >= HELP_COLUMN - 1)) {
            fputc('\n', out);
            column = 0;
        }
        column += fprintf(out, "%*s%.*s", column < HELP_COLUMN ? HELP_COLUMN - column : 1, "",
                          length, text);
        text += length + (text[length] == ' ');
    }
    fputc('\n', out);
}

static void write_option(FILE *out, const CliOption *option) {
    char values[CLI_LINE_SIZE / 4];
    describe_values(option, values, sizeof values);
    const bool both = option->name != NULL && option->variable != NULL;
    char text[CLI_LINE_SIZE];
    snprintf(text, sizeof text, "%s%s.%s%s", option->help, values, both ? " $" : "",
             both ? option->variable : "");
    const int column = option->name == NULL ? fprintf(out, "  $%s", option->variable)
                                            : fprintf(out, "  --%s%s%s", option->name,
                                                      option->value == NULL ? "" : " ",
                                                      option->value == NULL ? "" : option->value);
    write_wrapped(out, column, text);
}

void cli_write_help(const Cli *cli, FILE *out) {
    fprintf(out, "Usage: %s %s\n\n%s\n\nOptions:\n", cli->program, cli->usage, cli->about);
    for (const CliOption *option = cli->options; option->to != NULL; option++) {
        write_option(out, option);
    }
    write_option(out, &(CliOption){.name = "help", .help = "Print this help"});
    write_option(out, &(CliOption){.name = "version", .help = "Print the version"});
}
