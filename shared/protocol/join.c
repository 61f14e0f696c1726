#include "shared/protocol/join.h"

static const struct {
    const char *label, *advice;
} REFUSALS[REFUSAL_COUNT] = {
    [REFUSAL_NONE] = {"none", ""},
    [REFUSAL_FULL] = {"full", "The server is full. Try again in a minute, or try another server."},
    [REFUSAL_ADDRESS_FULL] = {"address_full",
                              "The server has too many players from your address. Close a game, or "
                              "ask its operator to raise --max-per-address."},
    [REFUSAL_ROOM_FULL] = {"room_full", "That room has all the spectators it can take. Try later."},
    [REFUSAL_NO_SUCH_ROOM] = {"no_such_room",
                              "There is no such room. Check the code, or ask for a new invite."},
    [REFUSAL_WRONG_PASSWORD] =
        {"wrong_password", "The password is wrong or missing. Ask the server's operator for it."},
    [REFUSAL_TOO_MANY_GUESSES] =
        {"too_many_guesses", "Too many wrong codes or passwords came from your address. Wait a "
                             "minute, then try again."},
    [REFUSAL_NEEDS_CODE] = {"needs_code",
                            "This game needs its room code. Ask the host for the invite."},
    [REFUSAL_SEAT_GONE] = {"seat_gone", "Your seat is no longer held. Join again for a new match."},
    [REFUSAL_SEAT_IN_USE] =
        {"seat_in_use", "Another window is playing in that seat. Go on there, or join afresh."},
    [REFUSAL_DRAINING] = {"draining", "The server is shutting down. Try again in a minute."},
    [REFUSAL_NOTHING_TO_WATCH] = {"nothing_to_watch",
                                  "No quick match is being played here. Start one, or try later."},
    [REFUSAL_REMOVED] = {"removed",
                         "You were removed from the room. Ask its owner about coming back."},
    [REFUSAL_IDLE] = {"idle", "The server was full and you had been idle for over five minutes, so "
                              "your place went to a newcomer. Join again."},
    [REFUSAL_SHUT_DOWN] = {"shut_down",
                           "The server has stopped. Join again later, or try another server."},
    [REFUSAL_RESTARTING] = {"restarting", "The server is restarting. Try again in a minute."},
    [REFUSAL_KICKED] = {"kicked", "The server's operator has removed you. Ask them why."},
    [REFUSAL_BANNED] = {"banned", "Your address is banned from this server, for up to 30 days. Ask "
                                  "its operator, or play on another server."},
};

const char *refusal_label(Refusal refusal) {
    return REFUSALS[refusal].label;
}

const char *refusal_advice(Refusal refusal) {
    return REFUSALS[refusal].advice;
}
