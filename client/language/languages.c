#include "client/language/languages.h"

#include "client/language/format.h"
#include "shared/game/random.h"
#include "shared/protocol/language_tag.h"
#include "shared/protocol/player_name.h"

#include <string.h>

enum { LANGUAGE_LIMIT = 128 };

const Language *language_choose(const char *wanted) {
    if (strcmp(wanted, PSEUDO_LANGUAGE.tag) == 0) {
        return &PSEUDO_LANGUAGE;
    }
    const char *tags[LANGUAGE_LIMIT];
    int count = 0;
    for (; count < LANGUAGE_COUNT && count < LANGUAGE_LIMIT; count++) {
        tags[count] = LANGUAGES[count].tag;
    }
    const int chosen = language_tag_choose(wanted, tags, count);
    return chosen >= 0 ? &LANGUAGES[chosen] : NULL;
}

/* One of the parts that `separator` divides the text into, up to the first of `ends`. */
static const char *pick(const char *text, char separator, const char *ends, Random *random) {
    const char *picked = text;
    int seen = 1;
    for (const char *at = text; strchr(ends, *at) == NULL; at++) {
        if (*at == separator && random_between(random, 1, ++seen) == 1) {
            picked = at + 1;
        }
    }
    return picked;
}

Name language_made_up_name(const Language *language, uint64_t seed) {
    /* TRANSLATORS: Do not translate this: write friendly names that sound right in your language.
     * A new player is given one. The game picks one line, and then one word from each pair of
     * braces, so use a line for each gender or word order. There must be at least 500 names in
     * all, of at most 20 characters each. */
    const Msgid names = MSGID_IN("made-up names", "{Brave|Clever|Swift} {Otter|Fox|Heron}");
    const char *lines = catalogue_find(language, names, 0);
    if (lines == NULL) {
        return name_made_up(seed);
    }
    Random random = {seed};
    Text name = {0};
    for (const char *at = pick(lines, '\n', "", &random); strchr("\n", *at) == NULL;) {
        if (*at == '{') {
            const char *word = pick(at + 1, '|', "}\n", &random);
            text_append(&name, word, strcspn(word, "|}\n"));
            at += strcspn(at, "}\n");
            at += *at == '}';
        } else {
            text_append(&name, at, strcspn(at, "{\n"));
            at += strcspn(at, "{\n");
        }
    }
    return name_clean(name.chars);
}
