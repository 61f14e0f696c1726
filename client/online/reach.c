#include "client/online/reach.h"

#include <stdbool.h>
#include <stdlib.h>

Reach reach_of(const char *dotted) {
    char *rest = NULL;
    const long a = strtol(dotted, &rest, 10);
    const long b = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    if (a <= 0 || a == 127 || a >= 224) {
        return REACH_MACHINE;
    }
    /* The private, carrier-grade and link-local ranges of RFC 1918, 6598 and 3927. */
    const bool inner = a == 10 || (a == 172 && b / 16 == 1) || (a == 192 && b == 168) ||
                       (a == 100 && b / 64 == 1) || (a == 169 && b == 254);
    return inner ? REACH_NETWORK : REACH_INTERNET;
}
