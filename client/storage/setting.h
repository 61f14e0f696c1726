/* The table of settings, and how each one's value is written in the file. */
#pragma once

#include "client/storage/settings.h"

enum {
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
    SETTING_LANGUAGE,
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

/* Ends with a setting that has no key. */
extern const Setting SETTING_TABLE[];

/* In any letter case, with or without the underscores. NULL if there is none. */
const Setting *setting_find(const char *key);

/* Reads the value at the start of `text`, and returns where it ends: only blanks and a comment come
 * after that. NULL, with the fault in `bad`, leaves the setting as it was. */
const char *setting_parse(const Setting *setting, const char *text, KeySpeller *speller,
                          Settings *settings, BadLine *bad);
void setting_format(const Setting *setting, const Settings *settings,
                    char value[SETTING_LINE_SIZE]);
