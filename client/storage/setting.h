/* The table of settings, and how each one's value is written in the file. */
#pragma once

#include "client/storage/settings.h"

enum {
    SETTING_COUNT = 16 + 2 * RECENT_SERVERS,
    /* The most that inih takes at once, with a line's ending and the terminator. */
    SETTING_LINE_SIZE = 200,
    /* The longest host and path that leave room on a line for the key, scheme and port. */
    SETTING_HOST_LIMIT = 170,
};

typedef enum SettingKind {
    SETTING_NAME,
    SETTING_LEVEL,
    SETTING_KEYS,
    SETTING_SWITCH,
    SETTING_NUMBER,
    SETTING_SIZE, /* a number, or auto, which is held as 0 */
    SETTING_ADDRESS,
} SettingKind;

typedef struct Setting {
    const char *key;
    SettingKind kind;
    size_t offset; /* in Settings */
    const char *initial;
    const char *help; /* NULL when that of the setting before covers it */
    int low, high;
} Setting;

extern const Setting SETTING_TABLE[SETTING_COUNT];

/* In any letter case, with or without the underscores. NULL if there is none. */
const Setting *setting_find(const char *key);

/* False, with the reason, leaves the setting as it was. */
bool setting_parse(const Setting *setting, const char *value, KeySpeller *speller,
                   Settings *settings, FileProblem *problem);
void setting_format(const Setting *setting, const Settings *settings,
                    char value[SETTING_LINE_SIZE]);

/* Points past the quote that closes the one at `text`, or is NULL. A doubled quote is text. */
const char *setting_quote_end(const char *text);
