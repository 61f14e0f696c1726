#include "shared/protocol/language_tag.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static int find(const char *tag, const char *const offered[], int count) {
    const size_t length = strcspn(tag, "-");
    int same_language = -1;
    for (int i = 0; i < count; i++) {
        if (strcasecmp(tag, offered[i]) == 0) {
            return i;
        }
        if (same_language < 0 && strcspn(offered[i], "-") == length &&
            strncasecmp(tag, offered[i], length) == 0) {
            same_language = i;
        }
    }
    return same_language;
}

int language_tag_choose(const char *wanted, const char *const offered[], int count) {
    while (*(wanted += strspn(wanted, ",: ")) != '\0') {
        char tag[LANGUAGE_TAG_SIZE];
        snprintf(tag, sizeof tag, "%s", wanted);
        tag[strcspn(tag, ",:;.@ ")] = '\0';
        char *underscore = strchr(tag, '_');
        if (underscore != NULL) {
            *underscore = '-';
        }
        const int found = find(tag, offered, count);
        if (found >= 0) {
            return found;
        }
        wanted += strcspn(wanted, ",:");
    }
    return -1;
}
