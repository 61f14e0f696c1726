/* Names of players and servers, made safe to draw and to log. */
#pragma once

#include <stdbool.h>

enum { NAME_CHARACTERS = 20, NAME_SIZE = 4 * NAME_CHARACTERS + 1, CLEAN_TEXT_LIMIT = 120 };

typedef struct Name {
    char text[NAME_SIZE]; /* UTF-8, terminated */
} Name;

/* Normalises `text`, trims it, removes control and direction-changing characters and bytes that are
 * not UTF-8, and cuts it to NAME_CHARACTERS. The result may be empty. */
Name name_clean(const char *text);
/* True if name_clean has to cut something visible from the end. */
bool name_is_too_long(const char *text);

/* name_clean for a text of up to `limit` characters, at most CLEAN_TEXT_LIMIT. `clean` holds four
 * bytes for each, and a terminator. False if the text had to be cut. */
bool text_clean(const char *text, int limit, char *clean);
