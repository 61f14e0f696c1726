#include "shared/protocol/player_name.h"

#include "shared/game/random.h"
#include "shared/protocol/level.h"
#include "shared/protocol/unicode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORD_COUNT = 32 };

static const char *const ADJECTIVES[WORD_COUNT] = {
    "Amber",  "Bold",   "Bouncy", "Brave",  "Breezy", "Bright", "Calm",   "Cheery",
    "Clever", "Cosmic", "Dapper", "Daring", "Eager",  "Fancy",  "Gentle", "Golden",
    "Happy",  "Jolly",  "Keen",   "Lively", "Lucky",  "Mellow", "Merry",  "Mighty",
    "Nimble", "Plucky", "Quick",  "Silver", "Snappy", "Sunny",  "Swift",  "Witty"};
static const char *const ANIMALS[WORD_COUNT] = {
    "Badger", "Bison", "Crane", "Dolphin", "Falcon", "Ferret", "Finch",   "Fox",
    "Gecko",  "Hare",  "Heron", "Ibis",    "Koala",  "Lemur",  "Llama",   "Lynx",
    "Marmot", "Moose", "Newt",  "Otter",   "Owl",    "Panda",  "Penguin", "Puffin",
    "Quail",  "Raven", "Robin", "Seal",    "Tiger",  "Walrus", "Wombat",  "Wren"};

/* Lower-case Cyrillic and Greek letters whose small or capital form passes for a Latin one. */
static const uint32_t LOOKALIKES[] = U"0аеорсухкмтнвѕіјαβεικμνορτυχϲςσ";
static const char LATIN[] = "oaeopcyxkmthbsijabeikmnoptuxccc";

Name name_made_up(uint64_t seed) {
    Random random = {seed};
    const char *adjective = ADJECTIVES[random_between(&random, 0, WORD_COUNT - 1)];
    const char *animal = ANIMALS[random_between(&random, 0, WORD_COUNT - 1)];
    Name name = {0};
    snprintf(name.text, sizeof name.text, "%s %s", adjective, animal);
    return name;
}

static utf8proc_int32_t as_latin(utf8proc_int32_t letter) {
    for (size_t i = 0; i < sizeof LATIN - 1; i++) {
        if (LOOKALIKES[i] == (uint32_t)letter) {
            return LATIN[i];
        }
    }
    return letter;
}

static bool is_space_mark_or_punctuation(utf8proc_int32_t letter) {
    const utf8proc_category_t category = unicode_category(letter);
    return letter == ' ' ||
           (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME) ||
           (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO);
}

static uint64_t hash_letter(uint64_t hash, utf8proc_int32_t letter) {
    return random_next(&(Random){hash ^ (uint64_t)letter});
}

uint64_t name_hash(const Name *name) {
    char *parts = unicode_normalize(name->text, UNICODE_NFKD);
    uint64_t hash = 0;
    for (const char *at = parts; at != NULL && *at != '\0';) {
        utf8proc_int32_t part = 0;
        at += utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &part);
        const utf8proc_int32_t letter = as_latin(unicode_lower(part));
        if (letter == 'm') {
            hash = hash_letter(hash_letter(hash, 'r'), 'n');
        } else if (!is_space_mark_or_punctuation(letter)) {
            hash = hash_letter(hash, letter);
        }
    }
    free(parts);
    return hash;
}

Name name_numbered(const Name *name, int number) {
    char suffix[16];
    const int kept_characters = NAME_CHARACTERS - snprintf(suffix, sizeof suffix, " %d", number);
    int size = 0;
    for (int characters = 0; name->text[size] != '\0'; size++) {
        characters += (name->text[size] & 0xC0) != 0x80;
        if (characters > kept_characters) {
            break;
        }
    }
    char text[NAME_SIZE + sizeof suffix];
    snprintf(text, sizeof text, "%.*s%s", size, name->text, suffix);
    return name_clean(text);
}

static bool reads_as_computer(const Name *name) {
    const uint64_t hash = name_hash(name);
    for (Level level = LEVEL_UNSET; level < LEVEL_COUNT; level++) {
        Name label;
        snprintf(label.text, sizeof label.text, "Computer %s", level_name(level));
        if (hash == name_hash(&label)) {
            return true;
        }
    }
    return hash == name_hash(&(Name){"The computer"});
}

Name name_for_person(const Name *name, uint64_t seed) {
    return name->text[0] == '\0' || reads_as_computer(name) ? name_made_up(seed) : *name;
}
