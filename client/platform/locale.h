/* Which languages the player's system or browser asks for, and getting one ready to be shown. */
#pragma once

#include "client/language/catalogue.h"
#include "client/platform/fonts.h"

/* Tags for language_choose, best first. */
Text locale_preferences(void);

typedef enum LanguageState {
    LANGUAGE_READY,
    LANGUAGE_DOWNLOADING, /* ask again later */
    LANGUAGE_NOT_DOWNLOADED,
    LANGUAGE_NO_FONT,
} LanguageState;

/* The language in use. Its owner frees `download`, which in the page holds the catalogue. */
typedef struct Locale {
    Language language;
    unsigned char *download;
} Locale;

/* Puts `wanted` in use once it is ready. The app looks for fonts that have its letters, and waits
 * for that. The page downloads its catalogue. */
LanguageState locale_load(Locale *locale, Fonts *fonts, const Language *wanted);
