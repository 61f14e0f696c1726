#include "client/storage/setting.h"

#include "shared/base/minmax.h"
#include "shared/protocol/text.h"

#include <ctype.h>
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
    {"high_contrast", SETTING_SWITCH, AT(high_contrast), "off", .help = "Stronger colours"},
    {"text_size", SETTING_NUMBER, AT(text_size), "100", "In per cent, from 100 to 200", 100, 200},
    {"play_by_ear", SETTING_SWITCH, AT(play_by_ear), "off", .help = "Sounds that follow the ball"},
    {"language", SETTING_LANGUAGE, AT(language), "auto",
     .help = "Such as pt-BR; auto is the system's"},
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
    {0},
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
    char folded[TEXT_SIZE] = "";
    text_fold(key, folded);
    const Setting *setting = SETTING_TABLE;
    while (setting->key != NULL && !same_key(folded, setting->key)) {
        setting++;
    }
    return setting->key != NULL ? setting : NULL;
}

/* Whether an unquoted item, which began at `start`, stops before `at`. */
static bool ends_item(const char *start, const char *at, SettingKind kind) {
    const bool after_blank = at == start || isblank((unsigned char)at[-1]);
    if (kind != SETTING_NAME && kind != SETTING_KEYS) {
        return strchr(";#", *at) != NULL;
    }
    /* A name such as "Ann #1" may hold a #, and so may a key's. */
    return *at == '\0' || (*at == ',' && kind == SETTING_KEYS) || (*at == ';' && after_blank) ||
           (*at == '#' && at > start && after_blank && isblank((unsigned char)at[1]));
}

/* Copies one word or quoted text, and returns where it ends. NULL if its quotes are wrong. */
static const char *take_item(const char *start, SettingKind kind, char item[SETTING_LINE_SIZE]) {
    const char *first = start + strspn(start, " \t");
    if (*first != '"' && *first != '\'') {
        const char *end = first;
        for (const char *at = first; !ends_item(start, at, kind); at++) {
            end = isblank((unsigned char)*at) ? end : at + 1;
        }
        snprintf(item, SETTING_LINE_SIZE, "%.*s", (int)(end - first), first);
        return end == first ? start : end;
    }
    const char *at = first + 1;
    for (; *at != *first || at[1] == *first; at += *at == *first ? 2 : 1) {
        if (*at == '\0') {
            return NULL;
        }
        *item++ = *at;
    }
    *item = '\0';
    const char next = at[1 + strspn(at + 1, " \t")];
    return strchr(kind == SETTING_KEYS ? ",;#" : ";#", next) != NULL ? at + 1 : NULL;
}

/* Adds an item to a value, in quotes if it needs them. */
static void put_item(char *value, const char *item) {
    const char *quote = strpbrk(item, ";#,\"'") != NULL ? "\"" : "";
    char *at = value + strlen(value);
    at += sprintf(at, "%s%s", at == value ? "" : ", ", quote);
    for (; *item != '\0'; item++) {
        at += *item == '"' ? sprintf(at, "\"\"") : sprintf(at, "%c", *item);
    }
    sprintf(at, "%s", quote);
}

static LineFault parse_key(const char *item, KeySpeller *speller, char key[KEY_NAME_SIZE],
                           BadLine *bad) {
    bad->key = name_clean(item);
    if (bad->key.text[0] == '\0') {
        return LINE_KEY_MISSING;
    }
    const char *name = speller == NULL ? bad->key.text : speller(bad->key.text);
    /* The limit is on the name as it is saved, so that a full list always fits on its line. */
    char saved[SETTING_LINE_SIZE] = "";
    name = name == NULL ? "" : name;
    put_item(saved, name);
    if (saved[0] == '\0' || strlen(saved) >= KEY_NAME_SIZE) {
        return LINE_UNKNOWN_KEY;
    }
    memcpy(key, name, strlen(name) + 1);
    return LINE_FINE;
}

/* `item` is the first of the list, and `*end` is moved past the others. */
static LineFault parse_keys(char item[SETTING_LINE_SIZE], const char **end, KeySpeller *speller,
                            KeyNames *keys, BadLine *bad) {
    *keys = (KeyNames){0};
    bad->high = BINDING_KEYS;
    for (int i = 0; i < BINDING_KEYS; i++) {
        const char *next = *end + strspn(*end, " \t");
        const LineFault fault = parse_key(item, speller, keys->names[i], bad);
        if (fault != LINE_FINE || *next != ',') {
            const bool no_keys = fault == LINE_KEY_MISSING && i == 0 && *next != ',';
            return no_keys ? LINE_FINE : fault;
        }
        *end = take_item(next + 1, SETTING_KEYS, item);
        if (*end == NULL) {
            return LINE_BAD_QUOTES;
        }
    }
    return LINE_TOO_MANY_KEYS;
}

static LineFault parse_switch(const char *word, bool *on) {
    static const char *const WORDS[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (strcmp(word, WORDS[i]) == 0) {
            *on = i % 2 == 1;
            return LINE_FINE;
        }
    }
    return LINE_NOT_A_SWITCH;
}

static bool parse_number(const Setting *setting, const char *word, int *number) {
    char *end = NULL;
    const long parsed = strtol(word, &end, 10);
    *number = (int)parsed;
    return end != word && *end == '\0' && parsed >= setting->low && parsed <= setting->high;
}

static LineFault parse_address(const char *item, char address[ADDRESS_SIZE], BadLine *bad) {
    Invite server;
    bad->address = invite_read_address(item, &server);
    bad->high = SETTING_HOST_LIMIT;
    if (bad->address != INVITE_GOOD) {
        return LINE_BAD_ADDRESS;
    }
    invite_format_address(&server, address);
    return strlen(server.host) + strlen(server.path) > SETTING_HOST_LIMIT ? LINE_TOO_LONG
                                                                          : LINE_FINE;
}

/* `field` is in a copy of the settings, which is thrown away after a fault. */
static LineFault parse_value(const Setting *setting, const char **text, KeySpeller *speller,
                             void *field, BadLine *bad) {
    char item[SETTING_LINE_SIZE];
    char folded[TEXT_SIZE];
    *text = take_item(*text, setting->kind, item);
    if (*text == NULL || !text_fold(item, folded)) {
        return *text == NULL ? LINE_BAD_QUOTES : LINE_NOT_UTF8;
    }
    const char *word = text_unwrap(folded);
    switch (setting->kind) {
    case SETTING_NAME:
        *(Name *)field = name_clean(name_clean(item).text[0] != '\0' ? item : setting->initial);
        break;
    case SETTING_KEYS:
        return parse_keys(item, text, speller, field, bad);
    case SETTING_LEVEL:
        *(Level *)field = LEVEL_UNSET;
        return *word == '\0' || strcmp(word, "default") == 0 || level_parse(word, field)
                   ? LINE_FINE
                   : LINE_NOT_A_LEVEL;
    case SETTING_SWITCH:
        return parse_switch(word, field);
    case SETTING_NUMBER:
        return parse_number(setting, word, field) ? LINE_FINE : LINE_NOT_A_NUMBER;
    case SETTING_SIZE:
        *(int *)field = 0;
        return strcmp(word, "auto") == 0 || parse_number(setting, word, field) ? LINE_FINE
                                                                               : LINE_NOT_A_SIZE;
    case SETTING_LANGUAGE:
        sprintf(field, "%.*s", LANGUAGE_TAG_SIZE - 1, *word == '\0' ? setting->initial : item);
        return strlen(item) < LANGUAGE_TAG_SIZE && text_has_only(word, LETTERS DIGITS "-_")
                   ? LINE_FINE
                   : LINE_NOT_A_LANGUAGE;
    case SETTING_ADDRESS:
        *(char *)field = '\0';
        return *word == '\0' ? LINE_FINE : parse_address(item, field, bad);
    }
    return LINE_FINE;
}

const char *setting_parse(const Setting *setting, const char *text, KeySpeller *speller,
                          Settings *settings, BadLine *bad) {
    Settings changed = *settings;
    bad->low = setting->low;
    bad->high = setting->high;
    bad->fault = parse_value(setting, &text, speller, (char *)&changed + setting->offset, bad);
    if (bad->fault != LINE_FINE) {
        return NULL;
    }
    *settings = changed;
    return text;
}

void setting_format(const Setting *setting, const Settings *settings,
                    char value[SETTING_LINE_SIZE]) {
    const void *field = (const char *)settings + setting->offset;
    *value = '\0';
    switch (setting->kind) {
    case SETTING_NAME: /* a Name is its text */
    case SETTING_LANGUAGE:
    case SETTING_ADDRESS:
        put_item(value, field);
        break;
    case SETTING_LEVEL:
        put_item(value, *(const Level *)field ? level_name(*(const Level *)field) : "default");
        break;
    case SETTING_KEYS:
        for (int i = 0; i < BINDING_KEYS; i++) {
            const char *key = ((const KeyNames *)field)->names[i];
            if (*key != '\0') {
                put_item(value, key);
            }
        }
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
    }
}
