#include "client/storage/settings_text.h"

#include "client/storage/setting.h"

#include <ini.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_LIMIT = SETTING_LINE_SIZE - sizeof "\r\n" };

/* Stands in for each ; in a value. inih would cut the value there, even inside quotes. */
static const char HIDDEN_SEMICOLON = '\x1F';

typedef struct Line {
    const char *start, *end, *next;
    const Setting *setting;
    char value[SETTING_LINE_SIZE];       /* with any comment that follows it */
    const char *value_start, *value_end; /* in the file's text, if the line is good */
    int blanks;                          /* at the start of that, which is just after the = */
    BadLine bad;
} Line;

static void replace_all(char *text, char from, char to) {
    while ((text = strchr(text, from)) != NULL) {
        *text = to;
    }
}

static int take_pair(void *context, const char *section, const char *key, const char *value) {
    (void)section;
    Line *line = context;
    line->setting = setting_find(key);
    line->bad.setting = name_clean(key);
    line->bad.fault = line->setting == NULL ? LINE_UNKNOWN_SETTING : LINE_FINE;
    snprintf(line->value, sizeof line->value, "%s", value);
    replace_all(line->value, HIDDEN_SEMICOLON, ';');
    return 1;
}

/* inih is given one line at a time, so that each can be named or rewritten, and so that an indented
 * line is not taken for more of the value above it. The copy that it reads keeps every offset. */
static Line read_line(const char *text, KeySpeller *speller, Settings *settings) {
    const size_t length = strcspn(text, "\r\n");
    Line line = {.start = text, .end = text + length};
    line.next = line.end + (strncmp(line.end, "\r\n", 2) == 0 ? 2 : *line.end != '\0');
    char copy[LINE_LIMIT + 1] = "";
    memcpy(copy, text, length < LINE_LIMIT ? length : LINE_LIMIT);
    /* Text from a web page has no-break spaces, of two bytes each. */
    for (char *at = copy; (at = strstr(at, "\xC2\xA0")) != NULL;) {
        at[0] = at[1] = ' ';
    }
    char *sign = copy + strcspn(copy, "=:");
    replace_all(sign, ';', HIDDEN_SEMICOLON);
    if (ini_parse_string(copy, take_pair, &line) != 0) {
        line.bad.fault = LINE_NOT_A_PAIR;
    }
    if (line.setting == NULL) {
        return line;
    }
    Settings changed = *settings;
    const char *end = setting_parse(line.setting, line.value, speller, &changed, &line.bad);
    if (length > LINE_LIMIT && (end == NULL || end[strspn(end, " \t")] == '\0')) {
        line.bad.fault = LINE_TOO_LONG;
        line.bad.high = LINE_LIMIT;
    } else if (end != NULL) {
        *settings = changed;
        line.value_start = text + (sign + 1 - copy);
        line.blanks = end == line.value ? 0 : (int)strspn(sign + 1, " \t");
        line.value_end = line.value_start + line.blanks + (end - line.value);
    }
    return line;
}

int settings_text_read(const char *text, KeySpeller *speller, Settings *settings, BadLine *first) {
    const Setting *router = setting_find("open_router_port");
    bool router_read = false;
    int bad_lines = 0;
    for (int number = 1; *text != '\0'; number++) {
        const Line line = read_line(text, speller, settings);
        text = line.next;
        if (line.bad.fault == LINE_FINE) {
            router_read |= line.setting == router;
            continue;
        }
        /* A mistyped attempt to keep the port shut must not open it. */
        if (line.setting == router || (line.setting == NULL && !router_read)) {
            settings->open_router_port = false;
        }
        if (bad_lines++ == 0) {
            *first = line.bad;
            first->number = number;
        }
    }
    return bad_lines;
}

/* Gives a new text, with `middle` in place of what lies from `start` to `end`. */
static char *splice(const char *text, const char *start, const char *end, const char *middle) {
    char *spliced = malloc(strlen(text) + strlen(middle) + 1);
    if (spliced != NULL) {
        sprintf(spliced, "%.*s%s%s", (int)(start - text), text, middle, end);
    }
    return spliced;
}

static bool holds(const Setting *setting, const Settings *settings, const char *value) {
    char held[SETTING_LINE_SIZE];
    setting_format(setting, settings, held);
    return strcmp(held, value) == 0;
}

/* Changes the setting's last line, which is the one that counts. Only its value is rewritten, if
 * the line then reads as it should. Otherwise the line becomes a comment above a new one, so that
 * what the user wrote is still there. */
static char *with_value(const char *text, const Setting *setting, const char *value) {
    const char *end = text + strlen(text);
    Line last = {.start = end, .end = end};
    Settings scratch = {0};
    for (Line line = {.next = text}; *line.next != '\0';) {
        line = read_line(line.next, NULL, &scratch);
        last = line.setting == setting ? line : last;
    }
    char added[2 * SETTING_LINE_SIZE];
    if (last.value_start != NULL) {
        const bool was_empty = last.value_start == last.value_end;
        snprintf(added, sizeof added, "%s%s", was_empty ? " " : "", value);
        char *edited = splice(text, last.value_start + last.blanks, last.value_end, added);
        if (edited == NULL ||
            (read_line(edited + (last.start - text), NULL, &scratch).value_start != NULL &&
             holds(setting, &scratch, value))) {
            return edited;
        }
        free(edited);
    }
    const char *ending = strstr(text, "\r\n") != NULL ? "\r\n" : "\n";
    const bool at_line_start = last.end == text || strchr("\r\n", last.end[-1]) != NULL;
    snprintf(added, sizeof added, "%s%s = %s%s", at_line_start ? "" : ending, setting->key, value,
             last.end == end ? ending : "");
    char *edited = splice(text, last.end, last.end, added);
    if (edited == NULL || last.setting == NULL) {
        return edited;
    }
    const char *old_line = edited + (last.start - text);
    char *commented = splice(edited, old_line, old_line, "; ");
    free(edited);
    return commented;
}

char *settings_text_write(const char *text, const Settings *before, const Settings *after) {
    char *edited = strdup(text);
    for (const Setting *setting = SETTING_TABLE; setting->key && edited != NULL; setting++) {
        char value[SETTING_LINE_SIZE];
        setting_format(setting, after, value);
        if (!holds(setting, before, value)) {
            char *earlier = edited;
            edited = with_value(earlier, setting, value);
            free(earlier);
        }
    }
    return edited;
}
