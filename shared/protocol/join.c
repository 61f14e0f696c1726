#include "shared/protocol/join.h"

const char *refusal_label(Refusal refusal) {
    static const char *const LABELS[REFUSAL_COUNT] = {
        [REFUSAL_NONE] = "none",
        [REFUSAL_FULL] = "full",
        [REFUSAL_ADDRESS_FULL] = "address_full",
        [REFUSAL_ROOM_FULL] = "room_full",
        [REFUSAL_NO_SUCH_ROOM] = "no_such_room",
        [REFUSAL_WRONG_PASSWORD] = "wrong_password",
        [REFUSAL_TOO_MANY_GUESSES] = "too_many_guesses",
        [REFUSAL_NEEDS_CODE] = "needs_code",
        [REFUSAL_SEAT_GONE] = "seat_gone",
        [REFUSAL_SEAT_IN_USE] = "seat_in_use",
        [REFUSAL_DRAINING] = "draining",
        [REFUSAL_NOTHING_TO_WATCH] = "nothing_to_watch",
        [REFUSAL_REMOVED] = "removed",
        [REFUSAL_IDLE] = "idle",
        [REFUSAL_SHUT_DOWN] = "shut_down",
        [REFUSAL_RESTARTING] = "restarting",
        [REFUSAL_KICKED] = "kicked",
        [REFUSAL_BANNED] = "banned",
        [REFUSAL_REPLACED] = "replaced",
    };
    return LABELS[refusal];
}
