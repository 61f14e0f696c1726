#include "shared/cli/cli.h"

#include "shared/base/micros.h"
#include "shared/base/minmax.h"

#include <stdbool.h>

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_NAME = 64, MOST_SLIPS = 2 };

/* Levenshtein's distance, in any letter case. `known` is no longer than LONGEST_NAME. */
static int64_t slips_between(const char *typed, const char *known) {
    const size_t length = strlen(known);
    int64_t row[LONGEST_NAME + 1] = {0};
    for (size_t i = 0; i <= length; i++) {
        row[i] = (int64_t)i;
    }
    for (; *typed != '\0'; typed++) {
        int64_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            const bool same =
                tolower((unsigned char)*typed) == tolower((unsigned char)known[i - 1]);
            const int64_t changed = diagonal + !same;
            diagonal = row[i];
            row[i] = min64(changed, min64(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

const char *cli_nearest(const Cli *cli, const char *typed, bool variable) {
    const char *nearest = NULL;
    int64_t fewest = MOST_SLIPS + 1;
    for (const CliOption *option = cli->options; option->to != NULL; option++) {
        const char *known = variable ? option->variable : option->name;
        if (known == NULL || typed[0] == '\0') {
            continue;
        }
        const bool begun = strncasecmp(typed, known, strlen(typed)) == 0;
        const int64_t slips = min64(slips_between(typed, known), begun ? MOST_SLIPS : INT64_MAX);
        if (slips < fewest) {
            fewest = slips;
            nearest = known;
        }
    }
    return nearest;
}
