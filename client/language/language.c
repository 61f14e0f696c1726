#include "client/language/language.h"

#include "client/language/catalogue.h"
#include "client/language/format.h"
#include "shared/protocol/unicode.h"

#include <stdlib.h>
#include <string.h>

const Language PSEUDO_LANGUAGE = {.tag = "en-XA", .name = "Pseudo-language", .pseudo = true};

/* TRANSLATORS: What stands between a number's whole part and its fraction, as in 2.5. */
static const Msgid DECIMAL_MARK = MSGID_IN("decimal mark", ".");
/* TRANSLATORS: What groups a number's digits, as in 12,000. For a space, use a no-break one. */
static const Msgid GROUP_SEPARATOR = MSGID_IN("digit group separator", ",");

/* Each is in the form that it takes within a date. */
static const Msgid MONTHS[] = {
    MSGID_IN("month in a date", "Jan"), MSGID_IN("month in a date", "Feb"),
    MSGID_IN("month in a date", "Mar"), MSGID_IN("month in a date", "Apr"),
    MSGID_IN("month in a date", "May"), MSGID_IN("month in a date", "Jun"),
    MSGID_IN("month in a date", "Jul"), MSGID_IN("month in a date", "Aug"),
    MSGID_IN("month in a date", "Sep"), MSGID_IN("month in a date", "Oct"),
    MSGID_IN("month in a date", "Nov"), MSGID_IN("month in a date", "Dec"),
};

static const char *translated(const Language *language, Msgid msgid) {
    const char *translation = catalogue_find(language, msgid, 0);
    return translation != NULL ? translation : msgid.english;
}

static Wording wording(const Language *language, const char *english, const char *translation) {
    return (Wording){english, translation, translated(language, DECIMAL_MARK),
                     translated(language, GROUP_SEPARATOR),
                     language != ENGLISH && language->pseudo};
}

static Text translate(const Language *language, Msgid msgid, va_list arguments) {
    const Wording words = wording(language, msgid.english, translated(language, msgid));
    return format_message(&words, arguments);
}

Text tr(const Language *language, const char *message, ...) {
    va_list arguments;
    va_start(arguments, message);
    const Text text = translate(language, (Msgid){NULL, message}, arguments);
    va_end(arguments);
    return text;
}

Text tr_in(const Language *language, const char *context, const char *message, ...) {
    va_list arguments;
    va_start(arguments, message);
    const Text text = translate(language, (Msgid){context, message}, arguments);
    va_end(arguments);
    return text;
}

Text tr_plural(const Language *language, long count, const char *one, const char *many, ...) {
    const unsigned long n = (unsigned long)labs(count);
    const char *translation = NULL;
    if (language != ENGLISH && language->plural_form != NULL) {
        translation = catalogue_find(language, (Msgid){NULL, one}, language->plural_form(n));
    }
    if (translation == NULL) {
        translation = n == 1 ? one : many;
    }
    const Wording words = wording(language, many, translation);
    va_list arguments;
    va_start(arguments, many);
    const Text text = format_message(&words, arguments);
    va_end(arguments);
    return text;
}

static Text format_with(const Wording *words, ...) {
    va_list arguments;
    va_start(arguments, words);
    const Text text = format_message(words, arguments);
    va_end(arguments);
    return text;
}

Text tr_msgid(const Language *language, Msgid msgid) {
    if (msgid.english == NULL) {
        return (Text){0};
    }
    const Wording words = wording(language, "", translated(language, msgid));
    return format_with(&words);
}

Text verbatim(const char *format, ...) {
    const Wording words = wording(ENGLISH, format, format);
    va_list arguments;
    va_start(arguments, format);
    const Text text = format_message(&words, arguments);
    va_end(arguments);
    return text;
}

Text text_sentences(Text first, Text second) {
    static const char FULL_WIDTH_STOP[] = "。"; /* which has its own space */
    const size_t stop = strlen(FULL_WIDTH_STOP);
    const size_t length = strlen(first.chars);
    const bool spaced = length >= stop && strcmp(first.chars + length - stop, FULL_WIDTH_STOP) == 0;
    const bool both = length > 0 && second.chars[0] != '\0';
    return verbatim("%s%s%s", first.chars, both && !spaced ? " " : "", second.chars);
}

Text text_capitals(const Language *language, const char *text) {
    const char *tag = language_tag(language);
    const bool turkish = strncmp(tag, "tr", 2) == 0 && (tag[2] == '\0' || tag[2] == '-');
    Text capitals = {0};
    while (*text != '\0') {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t length =
            utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        if (length < 0) {
            break;
        }
        text += length;
        if (character == 0xDF) { /* ß */
            text_append(&capitals, "SS", 2);
            continue;
        }
        character = turkish && character == 'i' ? 0x130 /* İ */ : unicode_upper(character);
        utf8proc_uint8_t bytes[4];
        const utf8proc_ssize_t size = utf8proc_encode_char(character, bytes);
        text_append(&capitals, (const char *)bytes, (size_t)size);
    }
    return capitals;
}

Text text_number(const Language *language, long long number) {
    Wording words = wording(language, "%'lld", "%'lld");
    words.pseudo = false;
    return format_with(&words, number);
}

Text text_decimal(const Language *language, double number, int decimals) {
    const Text format = verbatim("%%'.%df", decimals);
    Wording words = wording(language, format.chars, format.chars);
    words.pseudo = false;
    return format_with(&words, number);
}

Text text_date(const Language *language, const struct tm *date) {
    /* TRANSLATORS: The day, the month and the year, as in "7 Mar 2027". */
    return tr_in(language, "date", "%d %s %d", date->tm_mday,
                 translated(language, MONTHS[date->tm_mon]), date->tm_year + 1900);
}

Text text_date_and_time(const Language *language, const struct tm *date) {
    /* TRANSLATORS: A date, then the hour (of 24) and the minute. */
    return tr_in(language, "date and time", "%s, %02d:%02d", text_date(language, date).chars,
                 date->tm_hour, date->tm_min);
}

const char *language_tag(const Language *language) {
    return language == ENGLISH ? "en" : language->tag;
}
