/* The text of a settings file: reading it, and changing values in it without touching the rest. */
#pragma once

#include "client/storage/settings.h"

/* Applies each good line, and returns how many are bad. */
int settings_text_read(const char *text, KeySpeller *speller, Settings *settings, BadLine *first);

/* Gives `text` with each setting that differs between `before` and `after` brought up to date. The
 * caller frees it. NULL when memory runs out. */
char *settings_text_write(const char *text, const Settings *before, const Settings *after);
