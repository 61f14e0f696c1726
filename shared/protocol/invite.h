/* Where to play: an address, HOST[:PORT], or an invite,
 * pong://HOST[:PORT]/CODE[-KEY][#FINGERPRINT]. */
#pragma once

#include "shared/protocol/room_code.h"

/* The start of a hash of a server's identity key. */
typedef struct Fingerprint {
    uint8_t bytes[10];
} Fingerprint;

enum {
    FINGERPRINT_CHARACTERS = 16,
    HOST_SIZE = 254,
    ADDRESS_SIZE = HOST_SIZE + sizeof ":65535" - 1,
    INVITE_SIZE =
        ADDRESS_SIZE + sizeof "pong:///#" - 1 + (ROOM_TEXT_SIZE - 1) + FINGERPRINT_CHARACTERS,
};

/* A bare address is an invite with no code. */
typedef struct Invite {
    char host[HOST_SIZE]; /* a name or a dotted IPv4 address, in lower case */
    uint16_t port;
    bool has_code;
    RoomCode code;
    bool has_fingerprint;
    Fingerprint fingerprint;
    RoomKey key;   /* all zero if the invite has only a code */
    bool has_port; /* the text that was parsed gave one */
} Invite;

/* Reads either form as people paste it: in any letter case, in spaces, quotes or brackets, or at
 * the end of a sentence. Returns NULL, or a constant line that names the cause and what to do. */
const char *invite_parse(const char *text, Invite *invite);
/* The same where only HOST[:PORT] makes sense. */
const char *invite_parse_address(const char *text, Invite *invite);

/* The same host, as written, and the same port. */
bool invite_same_server(const Invite *one, const Invite *other);

/* With neither code nor fingerprint, this is the bare address. The default port is left out. */
void invite_format(const Invite *invite, char text[INVITE_SIZE]);
void invite_format_address(const Invite *invite, char text[ADDRESS_SIZE]);

void fingerprint_format(const Fingerprint *fingerprint, char text[FINGERPRINT_CHARACTERS + 1]);
