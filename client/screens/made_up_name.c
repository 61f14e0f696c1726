#include "client/screens/made_up_name.h"

#include "shared/game/random.h"

#include <stdio.h>

enum { WORDS = 32 };

static const char *const ADJECTIVES[WORDS] = {
    "Amber",  "Bold",   "Bouncy", "Brave",  "Breezy", "Bright", "Brisk",  "Calm",
    "Cheery", "Clever", "Cosmic", "Dapper", "Daring", "Eager",  "Fuzzy",  "Gentle",
    "Golden", "Happy",  "Jolly",  "Keen",   "Lively", "Lucky",  "Mellow", "Merry",
    "Mighty", "Nimble", "Plucky", "Quick",  "Snappy", "Sunny",  "Swift",  "Zippy"};
static const char *const ANIMALS[WORDS] = {
    "Alpaca",  "Badger", "Bison",  "Crane", "Dolphin", "Falcon", "Ferret", "Finch",
    "Gecko",   "Hare",   "Heron",  "Ibex",  "Jaguar",  "Kiwi",   "Koala",  "Lemur",
    "Llama",   "Lynx",   "Marmot", "Moose", "Newt",    "Otter",  "Owl",    "Panda",
    "Penguin", "Puffin", "Robin",  "Seal",  "Tiger",   "Toucan", "Walrus", "Wombat"};

Name made_up_name(uint64_t seed) {
    Random random = {seed};
    const char *adjective = ADJECTIVES[random_between(&random, 0, WORDS - 1)];
    Name name = {0};
    snprintf(name.text, sizeof name.text, "%s %s", adjective,
             ANIMALS[random_between(&random, 0, WORDS - 1)]);
    return name;
}
