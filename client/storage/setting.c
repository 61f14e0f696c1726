#include "client/storage/setting.h"

#include "shared/base/minmax.h"
#include "shared/protocol/text.h"

#include <stdlib.h>
#include <string.h>

#define AT(field) offsetof(Settings, field)

const Setting SETTING_TABLE[] = {
    {"name", SETTING_NAME, AT(name), "Player", .help = "What other players see"},
    {"level", SETTING_LEVEL, AT(level), "default",
     .help = "The computer's level: " LEVEL_CHOICES "; default is the server's"},
    {"up_keys", SETTING_KEYS, AT(keys[BINDING_UP]), "W, Up",
     .help = "Keys go by position, and are named as on a US keyboard"},
    {"down_keys", SETTING_KEYS, AT(keys[BINDING_DOWN]), "S, Down", .help = NULL},
    {"pause_keys", SETTING_KEYS, AT(keys[BINDING_PAUSE]), "P", .help = NULL},
    {"mute_keys", SETTING_KEYS, AT(keys[BINDING_MUTE]), "M", .help = NULL},
    {"mouse", SETTING_SWITCH, AT(mouse), "on", .help = "The paddle follows the mouse"},
    {"volume", SETTING_NUMBER, AT(volume), "70", "Sound, from 0 to 100", 0, 100},
    {"mute", SETTING_SWITCH, AT(mute), "off", .help = NULL},
    {"window_width", SETTING_SIZE, AT(window_width), "auto",
     "The window; auto sizes it from the desktop", 320, 16384},
    {"window_height", SETTING_SIZE, AT(window_height), "auto", NULL, 180, 16384},
    {"full_screen", SETTING_SWITCH, AT(full_screen), "off", .help = NULL},
    {"reduced_motion", SETTING_SWITCH, AT(reduced_motion), "off", .help = "Calmer effects"},
    {"open_router_port", SETTING_SWITCH, AT(open_router_port), "on",
     .help = "When hosting, ask the router to let a friend in from the internet"},
    {"public_address", SETTING_ADDRESS, AT(public_address), "",
     .help = "When hosting, the HOST[:PORT] that invites name if the router opens no port"},
    {"phrases", SETTING_SWITCH, AT(phrases), "on", .help = "Show what others in a room say"},
    {"recent_1", SETTING_ADDRESS, AT(recent[0]), "", .help = "Recent servers, newest first"},
    {"recent_2", SETTING_ADDRESS, AT(recent[1]), "", .help = NULL},
    {"recent_3", SETTING_ADDRESS, AT(recent[2]), "", .help = NULL},
    {"recent_4", SETTING_ADDRESS, AT(recent[3]), "", .help = NULL},
    {"recent_5", SETTING_ADDRESS, AT(recent[4]), "", .help = NULL},
    {"recent_name_1", SETTING_NAME, AT(recent_names[0]), "", .help = "Their names"},
    {"recent_name_2", SETTING_NAME, AT(recent_names[1]), "", .help = NULL},
    {"recent_name_3", SETTING_NAME, AT(recent_names[2]), "", .help = NULL},
    {"recent_name_4", SETTING_NAME, AT(recent_names[3]), "", .help = NULL},
    {"recent_name_5", SETTING_NAME, AT(recent_names[4]), "", .help = NULL},
};

static bool same_key(const char *typed, const char *key) {
    for (;; typed++, key++) {
        typed += strspn(typed, "_- ");
        key += *key == '_';
        if (*typed != *key || *key == '\0') {
            return *typed == *key;
        }
    }
}

const Setting *setting_find(const char *key) {
    char folded[TEXT_SIZE];
    if (text_fold(key, folded)) {
        for (int i = 0; i < SETTING_COUNT; i++) {
            if (same_key(folded, SETTING_TABLE[i].key)) {
                return &SETTING_TABLE[i];
            }
        }
    }
    return NULL;
}

const char *setting_quote_end(const char *text) {
    const char *at = strchr(text + 1, *text);
    while (at != NULL && at[1] == *text) {
        at = strchr(at + 2, *text);
    }
    return at == NULL ? NULL : at + 1;
}

/* Copies one word or quoted text, and returns where it ended: at one of `stops`, or at the end.
 * NULL if its quotes are wrong. */
static const char *take_item(const char *text, const char *stops, char item[SETTING_LINE_SIZE]) {
    text += strspn(text, " \t");
    if (*text != '"' && *text != '\'') {
        const size_t span = strcspn(text, stops);
        size_t length = span;
        while (length > 0 && strchr(" \t", text[length - 1]) != NULL) {
            length--;
        }
        snprintf(item, SETTING_LINE_SIZE, "%.*s", (int)length, text);
        return text + span;
    }
    const char *end = setting_quote_end(text);
    if (end == NULL) {
        return NULL;
    }
    for (const char *at = text + 1; at < end - 1; at += *at == *text ? 2 : 1) {
        *item++ = *at;
    }
    *item = '\0';
    end += strspn(end, " \t");
    return strchr(stops, *end) != NULL ? end : NULL;
}

static bool bad_quotes(FileProblem *problem) {
    return file_problem(problem, "put the whole value in double quotes, and write a double quote "
                                 "inside them twice");
}

/* As it is saved, with each double quote written twice, so that a full list fits on its line. */
static size_t saved_length(const char *name) {
    size_t length = 0;
    for (; *name != '\0'; name++) {
        length += *name == '"' ? 2 : 1;
    }
    return length;
}

static bool parse_keys(const char *value, KeySpeller *speller, KeyNames *keys,
                       FileProblem *problem) {
    KeyNames parsed = {0};
    for (int count = 0; *value != '\0' || count == 0; count++) {
        char item[SETTING_LINE_SIZE];
        value = take_item(value + (count > 0), ",", item);
        if (value == NULL) {
            return bad_quotes(problem);
        }
        const Name typed = name_clean(item);
        if (*typed.text == '\0' && (count > 0 || *value != '\0')) {
            return file_problem(problem, "a key is missing by a comma. The , and ; keys go in "
                                         "double quotes");
        }
        if (count == BINDING_KEYS) {
            return file_problem(problem, "list at most %d keys", BINDING_KEYS);
        }
        const char *name =
            speller == NULL || *typed.text == '\0' ? typed.text : speller(typed.text);
        if (name == NULL || (*name == '\0' && *typed.text != '\0') ||
            saved_length(name) >= KEY_NAME_SIZE) {
            return file_problem(problem,
                                "there is no key \"%s\". Use names such as W, Up or Left Shift, "
                                "with commas between them",
                                typed.text);
        }
        memcpy(parsed.names[count], name, strlen(name));
    }
    *keys = parsed;
    return true;
}

static bool parse_switch(const char *word, bool *on, FileProblem *problem) {
    static const char *const WORDS[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (strcmp(word, WORDS[i]) == 0) {
            *on = i % 2 == 1;
            return true;
        }
    }
    return file_problem(problem, "use on or off");
}

static bool parse_number(const Setting *setting, const char *word, int *number,
                         FileProblem *problem) {
    const bool is_size = setting->kind == SETTING_SIZE;
    if (is_size && strcmp(word, "auto") == 0) {
        *number = 0;
        return true;
    }
    char *end = NULL;
    const long parsed = strtol(word, &end, 10);
    if (end == word || *end != '\0' || parsed < setting->low || parsed > setting->high) {
        return file_problem(problem, "use a whole number from %d to %d%s", setting->low,
                            setting->high, is_size ? ", or auto" : "");
    }
    *number = (int)parsed;
    return true;
}

static bool parse_level(const char *word, Level *level, FileProblem *problem) {
    if (*word == '\0' || strcmp(word, "default") == 0) {
        *level = LEVEL_UNSET;
        return true;
    }
    return level_parse(word, level) || file_problem(problem, "use default, " LEVEL_CHOICES);
}

static bool parse_address(const char *word, char address[ADDRESS_SIZE], FileProblem *problem) {
    if (*word == '\0') {
        *address = '\0';
        return true;
    }
    Invite server;
    const char *cause = invite_parse_address(word, &server);
    if (cause != NULL) {
        return file_problem(problem, "%.*s", (int)strlen(cause) - 1, cause);
    }
    if (strlen(server.host) + strlen(server.path) > SETTING_HOST_LIMIT) {
        return file_problem(problem, "use a shorter name for the host");
    }
    invite_format_address(&server, address);
    return true;
}

bool setting_parse(const Setting *setting, const char *value, KeySpeller *speller,
                   Settings *settings, FileProblem *problem) {
    void *field = (char *)settings + setting->offset;
    char item[SETTING_LINE_SIZE];
    char folded[TEXT_SIZE];
    if (!text_fold(value, folded)) {
        return file_problem(problem, "this is not UTF-8. Save the file as UTF-8");
    }
    if (setting->kind == SETTING_KEYS) {
        return parse_keys(value, speller, field, problem);
    }
    if (take_item(value, "", item) == NULL) {
        return bad_quotes(problem);
    }
    text_fold(item, folded);
    const char *word = text_unwrap(folded);
    switch (setting->kind) {
    case SETTING_LEVEL:
        return parse_level(word, field, problem);
    case SETTING_SWITCH:
        return parse_switch(word, field, problem);
    case SETTING_NUMBER:
    case SETTING_SIZE:
        return parse_number(setting, word, field, problem);
    case SETTING_ADDRESS:
        return parse_address(*word == '\0' ? word : item, field, problem); /* a path has case */
    default: {
        const Name name = name_clean(item);
        *(Name *)field = name.text[0] != '\0' ? name : name_clean(setting->initial);
        return true;
    }
    }
}

/* Writes `item` and a terminator, and returns where that is. */
static char *put_item(char *at, const char *item) {
    const bool quoted = strpbrk(item, ";#,\"'") != NULL;
    *at = '"';
    for (at += quoted; *item != '\0'; item++) {
        *at++ = *item;
        if (*item == '"') {
            *at++ = '"';
        }
    }
    *at = '"';
    at += quoted;
    *at = '\0';
    return at;
}

static void format_keys(const KeyNames *keys, char *value) {
    char *at = value;
    *at = '\0';
    for (int i = 0; i < BINDING_KEYS; i++) {
        if (keys->names[i][0] != '\0') {
            at = put_item(at == value ? at : at + sprintf(at, ", "), keys->names[i]);
        }
    }
}

void setting_format(const Setting *setting, const Settings *settings,
                    char value[SETTING_LINE_SIZE]) {
    const void *field = (const char *)settings + setting->offset;
    switch (setting->kind) {
    case SETTING_NAME:
        put_item(value, ((const Name *)field)->text);
        break;
    case SETTING_LEVEL: {
        const Level level = *(const Level *)field;
        put_item(value, level == LEVEL_UNSET ? "default" : level_name(level));
        break;
    }
    case SETTING_KEYS:
        format_keys(field, value);
        break;
    case SETTING_SWITCH:
        put_item(value, *(const bool *)field ? "on" : "off");
        break;
    case SETTING_NUMBER:
    case SETTING_SIZE:
        if (setting->kind == SETTING_SIZE && *(const int *)field == 0) {
            put_item(value, "auto");
        } else {
            sprintf(value, "%d", (int)clamp64(*(const int *)field, setting->low, setting->high));
        }
        break;
    case SETTING_ADDRESS:
        put_item(value, field);
        break;
    }
}
