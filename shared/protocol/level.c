#include "shared/protocol/level.h"

#include <strings.h>

const char *level_name(Level level) {
    static const char *const NAMES[LEVEL_LAST_RIVAL + 1] = {
        "",     "classic", "easy",  "normal", "hard", "expert", "adaptive", "pip",
        "echo", "moth",    "razor", "brick",  "owl",  "jinx",   "apex"};
    return NAMES[level];
}

bool level_parse(const char *text, Level *level) {
    for (Level each = LEVEL_CLASSIC; each < LEVEL_COUNT; each++) {
        if (strcasecmp(text, level_name(each)) == 0) {
            *level = each;
            return true;
        }
    }
    return false;
}
