/* The languages that this build has: English, and one for each .po file in assets/languages. */
#pragma once

#include "client/language/catalogue.h"
#include "shared/protocol/name.h"

#include <stdint.h>

/* English is first. languages.cmake writes the table. In the page it has no catalogues, since only
 * the one in use is downloaded. */
extern const Language LANGUAGES[];
extern const int LANGUAGE_COUNT;

/* The first that this build has of a list of tags (see language_tag.h), or NULL if it has none of
 * them. PSEUDO_LANGUAGE is given only for its tag alone. */
const Language *language_choose(const char *wanted);

/* A friendly name for a player who has not chosen one, from words that the language supplies. */
Name language_made_up_name(const Language *language, uint64_t seed);
