/* Everything that a player reads is a whole message, written in English and passed through one of
 * the `tr` functions. xgettext finds the messages by those names, with any comment just above that
 * starts with "TRANSLATORS:".
 *
 * A message takes printf's %s, %d, %u and %f, with flags, widths and sizes, but no `*`. %'d groups
 * digits and %.1f takes its decimal mark as the language does. A translation may reorder the
 * arguments, as in "%2$s %1$d". */
#pragma once

#include "shared/base/msgid.h"

#include <stdbool.h>
#include <stddef.h>
#include <time.h>

/* A language with its catalogue of translations. Wherever one is asked for, NULL is English. */
typedef struct Language Language;
#define ENGLISH ((const Language *)NULL)

/* English with every message 40% longer and between these marks, for testing layouts. */
extern const Language PSEUDO_LANGUAGE;
#define PSEUDO_OPEN "«"
#define PSEUDO_CLOSE "»"

enum { TEXT_CAPACITY = 768 };

/* UTF-8, held by value. `f(tr(...).chars)` is safe, since the value lasts until the end of the
 * statement. To keep it any longer, keep the Text and not the pointer. */
typedef struct Text {
    char chars[TEXT_CAPACITY];
} Text;

#ifdef __MINGW32__
#define TAKES_ARGUMENTS(at, first) __attribute__((format(gnu_printf, at, first)))
#else
#define TAKES_ARGUMENTS(at, first) __attribute__((format(printf, at, first)))
#endif

TAKES_ARGUMENTS(2, 3) Text tr(const Language *language, const char *message, ...);

/* The context tells apart messages that are the same in English: tr_in(l, "replay", "Play"). */
TAKES_ARGUMENTS(3, 4)
Text tr_in(const Language *language, const char *context, const char *message, ...);

/* `count` chooses the form, and is passed again if it is shown:
 * tr_plural(l, wins, "%s has %d win", "%s has %d wins", name, wins). */
TAKES_ARGUMENTS(4, 5)
Text tr_plural(const Language *language, long count, const char *one, const char *many, ...);

Text tr_msgid(const Language *language, Msgid msgid);

/* What no language changes: a name, a code, an address or a score. */
TAKES_ARGUMENTS(1, 2) Text verbatim(const char *format, ...);

/* One whole sentence after another. Either may be empty. */
Text text_sentences(Text first, Text second);
Text text_capitals(const Language *language, const char *text);
Text text_number(const Language *language, long long number);
Text text_decimal(const Language *language, double number, int decimals);
Text text_date(const Language *language, const struct tm *date);
Text text_date_and_time(const Language *language, const struct tm *date);

/* Such as "en" or "pt-BR". */
const char *language_tag(const Language *language);
