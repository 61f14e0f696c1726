/* The text of a settings file: reading it, and changing values in it without touching the rest. */
#pragma once

#include "client/storage/settings.h"

/* Applies each good line, and returns how many are bad. `problem` names the first of those. */
int settings_text_read(const char *text, KeySpeller *speller, Settings *settings,
                       FileProblem *problem);

/* Gives `text` with each setting that differs between `before` and `after` brought up to date. With
 * no `text`, gives a whole new file for `after`. The caller frees it. NULL when memory runs out. */
char *settings_text_write(const char *text, const Settings *before, const Settings *after);
