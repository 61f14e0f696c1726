/* Where to play: an address, HOST[:PORT], or an invite to a room. An invite has two spellings:
 *
 *     pong://HOST[:PORT]/CODE[-KEY][#FINGERPRINT]
 *     http[s]://HOST[:PORT]/[PATH/]#CODE[-KEY[-FINGERPRINT]]    the web link
 */
#pragma once

#include "shared/protocol/authority.h"
#include "shared/protocol/room_code.h"

/* The start of a hash of a server's identity key. */
typedef struct Fingerprint {
    uint8_t bytes[10];
} Fingerprint;

bool fingerprint_equal(const Fingerprint *a, const Fingerprint *b);

enum {
    FINGERPRINT_CHARACTERS = 16,
    HTTP_PORT = 80,
    HTTPS_PORT = 443,
    WEB_PATH_SIZE = 64,
    ADDRESS_SIZE = sizeof "https:///" - 1 + AUTHORITY_SIZE + (WEB_PATH_SIZE - 1),
    INVITE_SIZE = ADDRESS_SIZE + sizeof "#--" - 1 + (ROOM_TEXT_SIZE - 1) + FINGERPRINT_CHARACTERS,
};

/* A bare address is an invite with no code. */
typedef struct Invite {
    char host[HOST_SIZE]; /* a name or an IP address, in lower case */
    uint16_t port;
    bool has_code;
    RoomCode code;
    bool has_fingerprint;
    Fingerprint fingerprint;
    RoomKey key;   /* all zero if the invite has only a code */
    bool has_port; /* the text that was parsed gave one */
    bool https;
    char path[WEB_PATH_SIZE]; /* of the page below the root, such as "games/pong/", or empty */
} Invite;

/* Reads any form as people paste it: in any letter case, in spaces, quotes or brackets, or at
 * the end of a sentence. */
InviteFault invite_read(const char *text, Invite *invite);
/* The same where only a server makes sense, and not a room. */
InviteFault invite_read_address(const char *text, Invite *invite);
/* The same where only a page's address makes sense: http[s]://HOST[:PORT]/[PATH/]. */
InviteFault invite_read_page(const char *text, Invite *page);

/* For a command line: each gives NULL, or the fault in English. */
static inline const char *invite_parse(const char *text, Invite *invite) {
    return invite_fault_advice(invite_read(text, invite)).english;
}
static inline const char *invite_parse_address(const char *text, Invite *invite) {
    return invite_fault_advice(invite_read_address(text, invite)).english;
}
static inline const char *invite_parse_page(const char *text, Invite *invite) {
    return invite_fault_advice(invite_read_page(text, invite)).english;
}

/* The same host, as written, and the same port and path. */
bool invite_same_server(const Invite *one, const Invite *other);
/* The invite to `room`, at the address of `server`. */
Invite invite_moved_to(const Invite *server, const Invite *room);
/* It has https or a path, which the pong:// spelling cannot say. */
bool invite_needs_web_url(const Invite *invite);

/* The pong:// spelling, unless it needs the web link. With neither code nor fingerprint, this is
 * the bare address. A default port is always left out. */
void invite_format(const Invite *invite, char text[INVITE_SIZE]);
void invite_format_address(const Invite *invite, char text[ADDRESS_SIZE]);
/* The web link, and the page's address alone. */
void invite_format_web(const Invite *invite, char text[INVITE_SIZE]);
void invite_format_page(const Invite *invite, char text[ADDRESS_SIZE]);

void fingerprint_format(const Fingerprint *fingerprint, char text[FINGERPRINT_CHARACTERS + 1]);
