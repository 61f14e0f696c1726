#include "client/language/format.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { MAX_ARGUMENTS = 9, MAX_WIDTH = 20, PSEUDO_EXTRA_PERCENT = 40 };

typedef enum Type { TYPE_NONE, TYPE_STRING, TYPE_INTEGER, TYPE_REAL } Type;

/* One "%2$'05d" of a message. */
typedef struct Conversion {
    int index; /* of its argument, from 0 */
    Type type;
    bool is_unsigned, plus, zeros, grouped;
    int width;
    int precision; /* -1 for none */
    int longs;
    bool is_size;
} Conversion;

typedef struct Argument {
    Type type;
    const char *string;
    long long integer;
    double real;
} Argument;

void text_append(Text *text, const char *bytes, size_t length) {
    const size_t used = strlen(text->chars);
    if (used + length >= TEXT_CAPACITY) {
        size_t whole = 0;
        for (size_t i = 0; i < length && used + i < TEXT_CAPACITY; i++) {
            if (((unsigned char)bytes[i] & 0xC0) != 0x80) {
                whole = i;
            }
        }
        length = whole;
    }
    memcpy(text->chars + used, bytes, length);
    text->chars[used + length] = '\0';
}

static void append_string(Text *text, const char *string) {
    text_append(text, string, strlen(string));
}

static int read_number(const char **at) {
    int number = 0;
    for (; isdigit((unsigned char)**at); ++*at) {
        if (number < TEXT_CAPACITY) {
            number = number * 10 + (**at - '0');
        }
    }
    return number;
}

/* Reads from just after a '%'. `next` counts the conversions that name no position. */
static Conversion read_conversion(const char **at, int *next) {
    Conversion conversion = {.precision = -1};
    const char *after_position = *at;
    const int position = read_number(&after_position);
    if (position > 0 && *after_position == '$') {
        conversion.index = position - 1;
        *at = after_position + 1;
    } else {
        conversion.index = (*next)++;
    }
    const size_t flags = strspn(*at, "+0'");
    conversion.plus = memchr(*at, '+', flags) != NULL;
    conversion.zeros = memchr(*at, '0', flags) != NULL;
    conversion.grouped = memchr(*at, '\'', flags) != NULL;
    *at += flags;
    conversion.width = read_number(at);
    if (**at == '.') {
        ++*at;
        conversion.precision = read_number(at);
    }
    for (; **at == 'l' || **at == 'z'; ++*at) {
        if (**at == 'l') {
            conversion.longs++;
        } else {
            conversion.is_size = true;
        }
    }
    conversion.is_unsigned = **at == 'u';
    if (**at == 's') {
        conversion.type = TYPE_STRING;
    } else if (**at == 'd' || **at == 'u') {
        conversion.type = TYPE_INTEGER;
    } else if (**at == 'f') {
        conversion.type = TYPE_REAL;
    }
    if (**at != '\0') {
        ++*at;
    }
    return conversion;
}

static long long take_integer(Conversion conversion, va_list *list) {
    if (conversion.is_size) {
        return (long long)va_arg(*list, size_t);
    }
    if (conversion.longs > 1) {
        return va_arg(*list, long long);
    }
    if (conversion.longs == 1) {
        return va_arg(*list, long);
    }
    const int integer = va_arg(*list, int);
    return conversion.is_unsigned ? (long long)(unsigned)integer : integer;
}

static void take_arguments(const char *english, va_list *list, Argument arguments[MAX_ARGUMENTS]) {
    Conversion conversions[MAX_ARGUMENTS] = {0};
    int next = 0;
    for (const char *at = strchr(english, '%'); at != NULL; at = strchr(at, '%')) {
        if (*++at == '%') {
            at++;
            continue;
        }
        const Conversion conversion = read_conversion(&at, &next);
        if (conversion.index < MAX_ARGUMENTS) {
            conversions[conversion.index] = conversion;
        }
    }
    for (int i = 0; i < MAX_ARGUMENTS && conversions[i].type != TYPE_NONE; i++) {
        arguments[i].type = conversions[i].type;
        if (conversions[i].type == TYPE_STRING) {
            arguments[i].string = va_arg(*list, const char *);
        } else if (conversions[i].type == TYPE_REAL) {
            arguments[i].real = va_arg(*list, double);
        } else {
            arguments[i].integer = take_integer(conversions[i], list);
        }
    }
}

static void append_number(Text *text, const Wording *wording, Conversion conversion,
                          Argument argument) {
    char plain[64];
    if (argument.type == TYPE_REAL) {
        snprintf(plain, sizeof plain, "%.*f", conversion.precision, argument.real);
    } else {
        snprintf(plain, sizeof plain, "%lld", argument.integer);
    }
    const char *digits = plain[0] == '-' ? plain + 1 : plain;
    const char *sign = conversion.plus ? "+" : "";
    if (digits != plain) {
        sign = "-";
    }
    append_string(text, sign);
    const int length = (int)(strlen(sign) + strlen(digits));
    for (int i = length; i < conversion.width && i < MAX_WIDTH; i++) {
        append_string(text, conversion.zeros ? "0" : " ");
    }
    const size_t whole = strcspn(digits, ".");
    for (size_t i = 0; i < whole; i++) {
        if (conversion.grouped && i > 0 && (whole - i) % 3 == 0) {
            append_string(text, wording->group_separator);
        }
        text_append(text, digits + i, 1);
    }
    if (digits[whole] == '.') {
        append_string(text, wording->decimal_mark);
        append_string(text, digits + whole + 1);
    }
}

/* U+2068 and U+2069. */
static const char FIRST_STRONG_ISOLATE[] = {'\xE2', '\x81', '\xA8', 0};
static const char POP_ISOLATE[] = {'\xE2', '\x81', '\xA9', 0};

/* True for Hebrew, Arabic and the scripts beside them, unless an inner message has isolated it. */
static bool needs_isolating(const char *string) {
    if (strstr(string, FIRST_STRONG_ISOLATE) != NULL) {
        return false;
    }
    for (; *string != '\0'; string++) {
        utf8proc_int32_t letter = 0;
        utf8proc_iterate((const utf8proc_uint8_t *)string, -1, &letter);
        if ((letter >= 0x590 && letter <= 0x8FF) || (letter >= 0xFB1D && letter <= 0xFDFF) ||
            (letter >= 0xFE70 && letter <= 0xFEFC)) {
            return true;
        }
    }
    return false;
}

/* A right-to-left name is isolated, or it would pull the numbers and names after it to its left. */
static void append_name(Text *text, const Wording *wording, const char *name) {
    const bool isolated = strcmp(wording->translation, "%s") != 0 && needs_isolating(name);
    append_string(text, isolated ? FIRST_STRONG_ISOLATE : "");
    append_string(text, name);
    append_string(text, isolated ? POP_ISOLATE : "");
}

static void append_argument(Text *text, const Wording *wording, Conversion conversion,
                            Argument argument) {
    if (argument.type == TYPE_NONE || argument.type != conversion.type) {
        return;
    }
    if (argument.type != TYPE_STRING) {
        append_number(text, wording, conversion, argument);
    } else if (conversion.precision >= 0) {
        text_append(text, argument.string, strnlen(argument.string, (size_t)conversion.precision));
    } else {
        append_name(text, wording, argument.string);
    }
}

/* Doubles letters, so that words grow as they do in German. `owed` is in hundredths of a letter. */
static void append_lengthened(Text *text, const char *words, size_t length, int *owed) {
    size_t copied = 0;
    for (size_t i = 0; i < length; i++) {
        *owed += PSEUDO_EXTRA_PERCENT;
        if (*owed > 0 && isalpha((unsigned char)words[i])) {
            text_append(text, words + copied, i + 1 - copied);
            copied = i;
            *owed -= 100;
        }
    }
    text_append(text, words + copied, length - copied);
}

Text format_message(const Wording *wording, va_list arguments) {
    Argument taken[MAX_ARGUMENTS] = {0};
    va_list copy;
    va_copy(copy, arguments);
    take_arguments(wording->english, &copy, taken);
    va_end(copy);

    Text text = {0};
    int next = 0;
    int owed = 0;
    append_string(&text, wording->pseudo ? PSEUDO_OPEN : "");
    for (const char *at = wording->translation; *at != '\0';) {
        const size_t words = strcspn(at, "%");
        if (words > 0 && wording->pseudo) {
            append_lengthened(&text, at, words, &owed);
            at += words;
        } else if (words > 0) {
            text_append(&text, at, words);
            at += words;
        } else if (*++at == '%') {
            text_append(&text, at++, 1);
        } else {
            const Conversion conversion = read_conversion(&at, &next);
            if (conversion.index < MAX_ARGUMENTS) {
                append_argument(&text, wording, conversion, taken[conversion.index]);
            }
        }
    }
    append_string(&text, wording->pseudo ? PSEUDO_CLOSE : "");
    return text;
}
