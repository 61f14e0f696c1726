#include "client/wording/wording.h"

typedef struct Words {
    Msgid title, advice;
} Words;

static const Words REFUSALS[REFUSAL_COUNT] = {
    [REFUSAL_FULL] = {.advice = MSGID(
                          "The server is full. Try again in a minute, or try another server.")},
    [REFUSAL_ADDRESS_FULL] = {.advice = MSGID(
                                  "The server has too many players from your address. Close a "
                                  "game, or ask its operator to raise --max-per-address.")},
    [REFUSAL_ROOM_FULL] = {.advice =
                               MSGID("That room has all the spectators it can take. Try later.")},
    [REFUSAL_NO_SUCH_ROOM] = {.title = MSGID("No such room"),
                              .advice =
                                  MSGID("There is no such room. It may have closed, or have a new "
                                        "link. Check the code, or ask for a new invite.")},
    [REFUSAL_WRONG_PASSWORD] =
        {.advice = MSGID("The password is wrong or missing. Ask the server's operator for it.")},
    [REFUSAL_TOO_MANY_GUESSES] = {.advice =
                                      MSGID("Too many wrong codes or passwords came from your "
                                            "address. Wait a minute, then try again.")},
    [REFUSAL_NEEDS_CODE] = {.advice = MSGID(
                                "This game needs its room code. Ask the host for the invite.")},
    [REFUSAL_SEAT_GONE] = {.advice =
                               MSGID("Your seat is no longer held. Join again for a new match.")},
    [REFUSAL_SEAT_IN_USE] = {MSGID("You are already here"),
                             MSGID("You are playing here in another tab or window, or on another "
                                   "device.")},
    [REFUSAL_REPLACED] =
        {MSGID("You carried on elsewhere"),
         MSGID("You are now playing in another tab or window, or on another device.")},
    [REFUSAL_DRAINING] = {.advice = MSGID("The server is shutting down. Try again in a minute.")},
    [REFUSAL_NOTHING_TO_WATCH] =
        {MSGID("Nothing to watch"),
         MSGID("No quick match is being played here. Start one, or try later.")},
    [REFUSAL_REMOVED] = {MSGID("Removed from the room"),
                         MSGID("You were removed from the room. Ask its owner about coming back.")},
    [REFUSAL_IDLE] = {MSGID("You were away too long"),
                      MSGID("The server was full and you had been idle for over five minutes, so "
                            "your place went to a newcomer. Join again.")},
    [REFUSAL_SHUT_DOWN] = {MSGID("The game has closed"),
                           MSGID(
                               "The server has stopped. Join again later, or try another server.")},
    [REFUSAL_RESTARTING] = {MSGID("The server is restarting"),
                            MSGID("The server is restarting. Try again in a minute.")},
    [REFUSAL_KICKED] = {MSGID("Removed from the server"),
                        MSGID("The server's operator has removed you. Ask them why.")},
    [REFUSAL_BANNED] = {MSGID("Banned from this server"),
                        MSGID("Your address is banned from this server, for up to 30 days. Ask its "
                              "operator, or play on another server.")},
};

Text failure_title(const Language *language, const Failure *failure) {
    switch (failure->kind) {
    case FAILURE_UNKNOWN_NAME:
    case FAILURE_LOOKUP_SILENT:
        return tr(language, "No such server");
    case FAILURE_NO_ANSWER:
    case FAILURE_OTHER_NETWORK:
    case FAILURE_NO_WAY_THROUGH:
    case FAILURE_BLOCKED_BY_PROXY:
        return tr(language, "No answer");
    case FAILURE_VERSION:
        return tr(language, "Different versions");
    case FAILURE_OTHER_SERVER:
        return tr(language, "The server has changed");
    case FAILURE_CONNECTION_LOST:
    case FAILURE_NOT_RESTARTED:
        return tr(language, "Connection lost");
    case FAILURE_SYSTEM:
    case FAILURE_PORT_IN_USE:
    case FAILURE_PORT_FORBIDDEN:
    case FAILURE_PAGE_CANNOT_HOST:
        return tr(language, "Cannot start the game");
    case FAILURE_BAD_URL:
        return tr(language, "This link does not work");
    case FAILURE_OTHER_SITE:
        return tr(language, "A link to another site");
    case FAILURE_NONE:
    case FAILURE_PASSWORD:
    case FAILURE_REFUSED:
        break;
    }
    const Msgid title = REFUSALS[failure->refusal].title;
    return title.english != NULL ? tr_msgid(language, title) : tr(language, "Cannot join");
}

static Text unknown_name_text(const Language *language, const Invite *server) {
    if (!server->has_code && room_code_parse(server->host, &(RoomCode){0})) {
        return tr(language,
                  "Cannot find a server named \"%s\". If that is a room code, ask for the whole "
                  "invite, or pick the game from the list on the join screen.",
                  server->host);
    }
    return tr(language, "Cannot find a server named \"%s\". Check the spelling and your network.",
              server->host);
}

static Text version_text(const Language *language, const Failure *failure, const char *address) {
    if (failure->protocol > PROTOCOL_VERSION) {
        return tr(language,
                  "The server at %s runs Pong %s, whose protocol version is %d; yours is %d. "
                  "Update your game.",
                  address, failure->version, failure->protocol, PROTOCOL_VERSION);
    }
    return tr(language,
              "The server at %s runs Pong %s, whose protocol version is %d; yours is %d. Ask "
              "whoever runs it to update.",
              address, failure->version, failure->protocol, PROTOCOL_VERSION);
}

static Text other_server_text(const Language *language, const Failure *failure,
                              const char *address) {
    if (failure->had_seat && !failure->hosted) {
        return tr(language,
                  "The server at %s has restarted, or is not the one that held your seat. Join "
                  "again for a new match.",
                  address);
    }
    return tr(language,
              "The server at %s has restarted, or is not the one that made this invite. Ask for a "
              "new invite.",
              address);
}

Text failure_text(const Language *language, const Failure *failure) {
    const Invite *server = &failure->server;
    char address[ADDRESS_SIZE];
    invite_format_address(server, address);
    switch (failure->kind) {
    case FAILURE_UNKNOWN_NAME:
        return unknown_name_text(language, server);
    case FAILURE_LOOKUP_SILENT:
        return tr(language,
                  "Looking up the name \"%s\" got no answer. Check your network, or use the "
                  "server's IP address.",
                  server->host);
    case FAILURE_NO_ANSWER:
        /* TRANSLATORS: The second %s is TCP or UDP. */
        return tr(language,
                  "No answer from %s. Check the address, that the server is running, and that no "
                  "firewall blocks %s port %d.",
                  address, failure->by_tcp ? "TCP" : "UDP", server->port);
    case FAILURE_OTHER_NETWORK:
        return tr(language,
                  "No answer from %s. This invite works only on the host's network. If you are on "
                  "it, check that the game is still open; if not, ask for a room on a server.",
                  address);
    case FAILURE_NO_WAY_THROUGH:
        return tr(language,
                  "The server at %s answers, but no connection gets through. It may be too busy, "
                  "or a firewall may be in the way. Try again in a minute.",
                  address);
    case FAILURE_BLOCKED_BY_PROXY:
        return tr(language, "The game is there, but a proxy on the way blocks its connection. Try "
                            "another network, or tell whoever runs the game.");
    case FAILURE_VERSION:
        return version_text(language, failure, address);
    case FAILURE_OTHER_SERVER:
        return other_server_text(language, failure, address);
    case FAILURE_CONNECTION_LOST:
        return tr(language,
                  "Nothing has come from %s for over a minute. Check your network, and join again.",
                  address);
    case FAILURE_NOT_RESTARTED:
        return tr(language,
                  "The server at %s has not come back in five minutes. Ask whoever runs it, or "
                  "join again later.",
                  address);
    case FAILURE_SYSTEM:
        return tr(language, "This machine is short of memory, threads or sockets. Close some "
                            "programs, and try again.");
    case FAILURE_PORT_IN_USE:
        return tr(language,
                  "Cannot host, since UDP port %d is in use. Close the program that has it, or "
                  "choose another with --port.",
                  server->port);
    case FAILURE_PORT_FORBIDDEN:
        return tr(language,
                  "Cannot host, since permission to use UDP port %d was denied. Choose one above "
                  "1023 with --port.",
                  server->port);
    case FAILURE_PAGE_CANNOT_HOST:
        return tr(language, "A browser cannot host. Choose Invite a friend instead.");
    case FAILURE_BAD_URL:
        return invite_fault_text(language, failure->url_fault);
    case FAILURE_OTHER_SITE:
        return tr(language, "That room is at %s, which this page cannot reach. Open its own page.",
                  server->host);
    case FAILURE_PASSWORD:
        if (failure->refusal == REFUSAL_NONE) {
            return tr(language, "This server needs a password. Ask whoever runs it, and join "
                                "again with it.");
        }
        break;
    case FAILURE_NONE:
    case FAILURE_REFUSED:
        break;
    }
    return tr_msgid(language, REFUSALS[failure->refusal].advice);
}

Text invite_fault_text(const Language *language, InviteFault fault) {
    return tr_msgid(language, invite_fault_advice(fault));
}

Text player_url_fault_text(const Language *language, PlayerUrlFault fault) {
    static const Msgid ADVICE[] = {
        [PLAYER_URL_NONE] = MSGID("That is not a player's link. On the other device, open "
                                  "Settings, then Move to another device, then Show my link."),
        [PLAYER_URL_DAMAGED] =
            MSGID("This player's link is incomplete, or has been changed. Copy all of it again."),
        [PLAYER_URL_NEWER] =
            MSGID("This player's link is from a newer Pong. Update the game on this device."),
        [PLAYER_URL_FOR_APP] = MSGID("This player's link was made in the app, and works only in "
                                     "the app. A website must never be given it."),
        [PLAYER_URL_FOR_SITE] = MSGID("This player's link works only on the website that made it. "
                                      "Open it in a browser."),
    };
    return tr_msgid(language, ADVICE[fault]);
}

Text web_fault_text(const Language *language, const Invitation *invite) {
    switch (invite->web_fault) {
    case WEB_PORT_TAKEN:
        return tr(language,
                  "Browsers cannot join, since TCP port %d cannot be had. Choose another with "
                  "--port.",
                  invite->local_port);
    case WEB_NO_PAGE:
        return tr(language, "Browsers cannot join, since this program was built without the page. "
                            "./run web adds it.");
    case WEB_ROUTER_UDP_ONLY:
        return tr(language, "Browsers cannot join, since your router opened the port for UDP and "
                            "not for TCP.");
    case WEB_FINE:
        break;
    }
    return (Text){0};
}

Text tunnel_text(const Language *language, TunnelState state) {
    switch (state) {
    case TUNNEL_OFF:
        return tr(language, "A tunnel gives you a link that works from anywhere. The company "
                            "Cloudflare then carries the traffic.");
    case TUNNEL_OPENING:
        return tr(language, "Opening a tunnel, in which Cloudflare carries the traffic. It takes "
                            "about 15 seconds…");
    case TUNNEL_OPEN:
        return tr(language, "The link works from anywhere, until you leave. Cloudflare carries the "
                            "traffic.");
    case TUNNEL_RECONNECTING:
        return tr(language, "The tunnel is connecting again. The link will work when it has.");
    case TUNNEL_MISSING:
        /* TRANSLATORS: %s is a web address, or a command to type. */
        return tr(language,
                  "A tunnel needs Cloudflare's free program cloudflared. Install it, and then "
                  "start the game again: %s",
                  TUNNEL_INSTALLER);
    case TUNNEL_REFUSED:
        return tr(language,
                  "The tunnel did not open. Check your internet connection, and try again.");
    case TUNNEL_LOST:
        return tr(language, "The tunnel has closed, so its link no longer works. Try again, and "
                            "send the new link.");
    }
    return (Text){0};
}

Text fallback_text(const Language *language) {
    return tr(language, "This network blocks the fastest way to the game (UDP), so a slower one (a "
                        "WebSocket) is in use for now.");
}
