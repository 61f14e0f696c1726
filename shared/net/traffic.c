#include "shared/net/traffic.h"

const char *rejection_label(Rejection rejection) {
    static const char *const LABELS[REJECTION_COUNT] = {
        [REJECTION_JUNK] = "junk",         [REJECTION_COOKIE] = "cookie",
        [REJECTION_RATE] = "rate",         [REJECTION_CROWDED] = "crowded",
        [REJECTION_UNSEALED] = "unsealed", [REJECTION_ABANDONED] = "abandoned",
        [REJECTION_FLOOD] = "flood",
    };
    return LABELS[rejection];
}
