/* A language's translations, in the .mo format that gettext's msgfmt compiles from a .po file. */
#pragma once

#include "client/language/language.h"

struct Language {
    const char *tag;
    const char *name; /* in the language itself */
    unsigned long (*plural_form)(unsigned long n);
    const unsigned char *catalogue; /* not owned */
    size_t catalogue_size;
    bool pseudo;
};

/* The translation in that plural form, or NULL if there is none. It points into the catalogue. A
 * damaged catalogue only loses translations. */
const char *catalogue_find(const Language *language, Msgid msgid, unsigned long form);

/* Each translation in turn, in its first form, and NULL after the last. */
const char *catalogue_translation(const Language *language, unsigned index);
