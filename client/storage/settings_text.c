#include "client/storage/settings_text.h"

#include "client/storage/setting.h"

#include <ctype.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

enum { HEAD_LIMIT = SETTING_LINE_SIZE - sizeof "\r\n" };

/* inih is given one line at a time, so that each can be named or rewritten, and so that an indented
 * line is not taken for more of the value above it. */
typedef struct Line {
    const char *start, *end, *next;
    char head[HEAD_LIMIT + 1]; /* as much of the line as inih takes */
    bool has_pair;
    char key[SETTING_LINE_SIZE], value[SETTING_LINE_SIZE];
    const Setting *setting;
    const char *value_start; /* in the file's text */
} Line;

static Line line_at(const char *text) {
    const char *end = text + strcspn(text, "\r\n");
    const int ending = strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0';
    return (Line){.start = text, .end = end, .next = end + ending};
}

static int take_pair(void *context, const char *section, const char *key, const char *value) {
    (void)section;
    (void)value;
    Line *line = context;
    line->has_pair = true;
    snprintf(line->key, sizeof line->key, "%s", key);
    return 1;
}

static bool begins_comment(const char *at, const char *value, SettingKind kind) {
    const bool after_blank = isblank((unsigned char)at[-1]);
    if (*at == '#' && (kind == SETTING_NAME || kind == SETTING_KEYS)) {
        /* A name such as "Ann #1" may hold a #, and so may a key's. */
        return at > value && after_blank && isblank((unsigned char)at[1]);
    }
    return *at == '#' || (*at == ';' && after_blank);
}

/* Where the comment after a value begins, or else the end of the line. A quote protects what it
 * encloses if it opens the value or, in a list, any item. */
static const char *find_comment(const char *value, SettingKind kind) {
    const char *at = value;
    for (bool item_starts = true; *at != '\0' && !begins_comment(at, value, kind);) {
        const char *close = item_starts && strchr("\"'", *at) ? setting_quote_end(at) : NULL;
        if (close != NULL) {
            at = close + strspn(close, " \t");
            if (strchr(";#", *at) != NULL) {
                break;
            }
            item_starts = false;
        } else {
            item_starts = (*at == ',' && kind == SETTING_KEYS) ||
                          (item_starts && isblank((unsigned char)*at));
            at++;
        }
    }
    return at;
}

/* Finds the value, since inih knows neither quotes nor comments that begin with #. True if a
 * comment follows it. */
static bool delimit_value(Line *line) {
    const char *after_sign = line->head + strcspn(line->head, "=:") + 1;
    const char *start = after_sign + strspn(after_sign, " \t");
    const char *comment = find_comment(start, line->setting->kind);
    const char *end = comment;
    while (end > start && isspace((unsigned char)end[-1])) {
        end--;
    }
    snprintf(line->value, sizeof line->value, "%.*s", (int)(end - start), start);
    line->value_start = line->start + ((end == start ? after_sign : start) - line->head);
    return *comment != '\0';
}

/* False if the line is none of a pair, a heading, a comment and a blank. */
static bool split_line(Line *line) {
    const size_t length = (size_t)(line->end - line->start);
    memcpy(line->head, line->start, length < HEAD_LIMIT ? length : HEAD_LIMIT);
    /* Text from a web page has no-break spaces. Two plain ones leave every offset as it is. */
    for (char *at = line->head; (at = strstr(at, "\xC2\xA0")) != NULL;) {
        at[0] = at[1] = ' ';
    }
    const bool well_formed = ini_parse_string(line->head, take_pair, line) == 0;
    line->setting = line->has_pair ? setting_find(line->key) : NULL;
    return well_formed;
}

static bool read_line(Line *line, KeySpeller *speller, Settings *settings, FileProblem *problem) {
    if (!split_line(line)) {
        return file_problem(problem, "write it as key = value, or put ; before a comment");
    }
    if (!line->has_pair) {
        return true;
    }
    if (line->setting == NULL) {
        return file_problem(problem, "there is no such setting. pong --print-settings lists them");
    }
    if (!delimit_value(line) && line->end - line->start > HEAD_LIMIT) {
        return file_problem(problem, "shorten it to %d bytes", HEAD_LIMIT);
    }
    return setting_parse(line->setting, line->value, speller, settings, problem);
}

int settings_text_read(const char *text, KeySpeller *speller, Settings *settings,
                       FileProblem *problem) {
    const Setting *router = setting_find("open_router_port");
    bool router_read = false;
    int bad = 0;
    for (int number = 1; *text != '\0'; number++) {
        Line line = line_at(text);
        FileProblem cause;
        const bool good = read_line(&line, speller, settings, &cause);
        router_read |= good && line.setting == router;
        /* A mistyped attempt to keep the port shut must not open it. */
        if (!good && (line.setting == router || (line.setting == NULL && !router_read))) {
            settings->open_router_port = false;
        }
        if (!good && bad++ == 0) {
            /* Cleaned, as a line of a damaged file may hold anything. */
            file_problem(problem, "line %d%s%s%s: %s", number, line.has_pair ? " (" : "",
                         name_clean(line.key).text, line.has_pair ? ")" : "", cause.text);
        }
        text = line.next;
    }
    return bad;
}

static char *put_span(char *at, const char *start, const char *end) {
    memcpy(at, start, (size_t)(end - start));
    return at + (end - start);
}

static char *put_setting(char *at, const Setting *setting, const Settings *settings,
                         const char *ending) {
    char value[SETTING_LINE_SIZE];
    setting_format(setting, settings, value);
    return at + sprintf(at, "%s =%s%s%s", setting->key, *value == '\0' ? "" : " ", value, ending);
}

static void put_file(char *at, const Settings *settings) {
    at += sprintf(at, "[pong]\n");
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (SETTING_TABLE[i].help != NULL) {
            at += sprintf(at, "\n; %s\n", SETTING_TABLE[i].help);
        }
        at = put_setting(at, &SETTING_TABLE[i], settings, "\n");
    }
}

/* Rewrites just the value, if the line then reads as it should. Otherwise the line becomes a
 * comment above a new one, so that what the user wrote is still there. */
static char *put_changed_line(char *at, Line *line, const Settings *settings, const char *ending) {
    const Setting *setting = line->setting;
    char value[SETTING_LINE_SIZE];
    setting_format(setting, settings, value);
    Settings scratch = {0};
    FileProblem unused;
    if (read_line(line, NULL, &scratch, &unused)) {
        char *end = put_span(at, line->start, line->value_start);
        end += sprintf(end, "%s%s", *line->value == '\0' ? " " : "", value);
        end = put_span(end, line->value_start + strlen(line->value), line->next);
        *end = '\0';
        Line changed = line_at(at);
        if (read_line(&changed, NULL, &scratch, &unused) && strcmp(changed.value, value) == 0) {
            return end;
        }
    }
    at = put_span(at + sprintf(at, "; "), line->start, line->end);
    return put_setting(at + sprintf(at, "%s", ending), setting, settings, ending);
}

static bool differs(const Setting *setting, const Settings *before, const Settings *after) {
    char old[SETTING_LINE_SIZE];
    char new[SETTING_LINE_SIZE];
    setting_format(setting, before, old);
    setting_format(setting, after, new);
    return strcmp(old, new) != 0;
}

/* Finds the last line for each setting, which is the one that counts. */
static void find_lines(const char *text, const char *starts[SETTING_COUNT]) {
    while (*text != '\0') {
        Line line = line_at(text);
        split_line(&line);
        if (line.setting != NULL) {
            starts[line.setting - SETTING_TABLE] = text;
        }
        text = line.next;
    }
}

static void put_changes(char *edited, const char *text, const Settings *before,
                        const Settings *after) {
    const char *ending = strstr(text, "\r\n") != NULL ? "\r\n" : "\n";
    const char *starts[SETTING_COUNT] = {0};
    find_lines(text, starts);
    char *at = edited;
    while (*text != '\0') {
        Line line = line_at(text);
        for (int i = 0; i < SETTING_COUNT; i++) {
            if (starts[i] == text && differs(&SETTING_TABLE[i], before, after)) {
                line.setting = &SETTING_TABLE[i];
            }
        }
        at = line.setting != NULL ? put_changed_line(at, &line, after, ending)
                                  : put_span(at, line.start, line.next);
        text = line.next;
    }
    for (int i = 0; i < SETTING_COUNT; i++) {
        if (starts[i] == NULL && differs(&SETTING_TABLE[i], before, after)) {
            if (at > edited && at[-1] != '\n' && at[-1] != '\r') {
                at += sprintf(at, "%s", ending);
            }
            at = put_setting(at, &SETTING_TABLE[i], after, ending);
        }
    }
    *at = '\0';
}

char *settings_text_write(const char *text, const Settings *before, const Settings *after) {
    /* Each setting adds at most a line of help and a line of its own. */
    char *edited =
        malloc((text == NULL ? 0 : strlen(text)) + SETTING_COUNT * 2 * SETTING_LINE_SIZE);
    if (edited != NULL && text == NULL) {
        put_file(edited, after);
    } else if (edited != NULL) {
        put_changes(edited, text, before, after);
    }
    return edited;
}
