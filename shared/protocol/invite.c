#include "shared/protocol/invite.h"

#include "shared/protocol/base32.h"
#include "shared/protocol/join.h"
#include "shared/protocol/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCHEME "pong://"
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"

void fingerprint_format(const Fingerprint *fingerprint, char text[FINGERPRINT_CHARACTERS + 1]) {
    base32_format_bytes(fingerprint->bytes, sizeof fingerprint->bytes, text);
}

static bool parse_fingerprint(const char *text, Fingerprint *fingerprint) {
    return base32_parse_bytes(text, fingerprint->bytes, sizeof fingerprint->bytes) &&
           text[FINGERPRINT_CHARACTERS] == '\0';
}

/* Ends `text` at the first `mark`, and returns what followed it, or NULL if there is none. */
static char *split(char *text, char mark) {
    char *at = strchr(text, mark);
    if (at == NULL) {
        return NULL;
    }
    *at = '\0';
    return at + 1;
}

static bool only(const char *text, const char *allowed) {
    return text[strspn(text, allowed)] == '\0';
}

/* Resolvers read 010 as octal and 1.2.3 as 1.2.0.3, which is never what a player meant. */
static const char *check_dotted(const char *host) {
    int count = 0;
    for (const char *at = host; *at != '\0'; count++) {
        const size_t digits = strspn(at, DIGITS);
        if (digits > 1 && *at == '0') {
            return "A number in that IP address begins with 0, which is ambiguous. Remove the "
                   "zero.";
        }
        if (digits > 3 || strtol(at, NULL, 10) > 255) {
            count = 0;
            break;
        }
        at += digits + (at[digits] == '.');
    }
    return count == 4 ? NULL
                      : "An IP address is four numbers from 0 to 255, such as 192.168.1.20. A port "
                        "follows after a colon.";
}

static const char *parse_host(const char *text, Invite *invite) {
    size_t length = strlen(text);
    if (length == 0) {
        return "The address has no host. Type a server's name or IP address, or paste an invite.";
    }
    if (length >= HOST_SIZE) {
        return "The host's name is longer than 253 characters. Copy the address again.";
    }
    if (!only(text, "-_." LETTERS DIGITS)) {
        return "A host's name has only the letters a to z, digits, dots and hyphens. Check it, or "
               "use its xn-- form or its IP address.";
    }
    if (text[0] == '.' || strstr(text, "..") != NULL) {
        return "The host has a dot too many. Check the address.";
    }
    length -= text[length - 1] == '.';
    memcpy(invite->host, text, length);
    return only(text, "." DIGITS) ? check_dotted(text) : NULL;
}

static const char *parse_address(char *text, Invite *invite) {
    const char *port = split(text, ':');
    if (port != NULL && strchr(port, ':') != NULL) {
        return "That looks like IPv6, which Pong does not speak. Use the server's IPv4 address or "
               "its name, with at most one :PORT.";
    }
    const long number = port == NULL ? DEFAULT_PORT : strtol(port, NULL, 10);
    if ((port != NULL && !only(port, DIGITS)) || number < 1 || number > UINT16_MAX) {
        return "The port, after the colon, must be a number from 1 to 65535.";
    }
    invite->port = (uint16_t)number;
    invite->has_port = port != NULL;
    return parse_host(text, invite);
}

/* Cuts the first invite out of a message such as "Join me: pong://host/CODE, see you". */
static char *cut_invite(char *text) {
    char *start = strstr(text, SCHEME);
    if (start == NULL) {
        return text_unwrap(text);
    }
    start += strlen(SCHEME);
    start[strcspn(start, "\"'`<>()")] = '\0';
    /* Text may follow only a whole invite. In any other, a space may be where a line wrapped. */
    char *mark = strchr(start, '#');
    if (mark != NULL && mark < start + strcspn(start, " ")) {
        mark[1 + strspn(mark + 1, LETTERS DIGITS)] = '\0';
    }
    return text_unwrap(start);
}

/* A link in Markdown or in an email holds the same invite twice. */
static bool has_another_invite(const char *whole, const char *first) {
    for (const char *at = whole; (at = strstr(at, SCHEME)) != NULL; at++) {
        char copy[TEXT_SIZE];
        snprintf(copy, sizeof copy, "%s", at);
        if (strcmp(cut_invite(copy), first) != 0) {
            return true;
        }
    }
    return false;
}

static const char *parse_parts(char *text, Invite *invite) {
    char *fingerprint = split(text, '#');
    /* Some programs escape the # of a link whose scheme they do not know. */
    char *escaped = strstr(text, "%23");
    if (fingerprint == NULL && escaped != NULL) {
        *escaped = '\0';
        fingerprint = escaped + strlen("%23");
    }
    const char *code = split(text, '/');
    const char *problem = parse_address(text, invite);
    if (problem != NULL) {
        return problem;
    }
    invite->has_code = code != NULL && *code != '\0';
    if (invite->has_code && !room_code_and_key_parse(code, &invite->code, &invite->key)) {
        return "The room code, after the slash, must be six letters and digits with no U, and its "
               "key 16 more. Copy the whole invite again.";
    }
    invite->has_fingerprint = fingerprint != NULL;
    if (invite->has_fingerprint && !parse_fingerprint(fingerprint, &invite->fingerprint)) {
        return "The fingerprint, after the #, must be 16 letters and digits. Copy the whole invite "
               "again.";
    }
    return NULL;
}

static const char *parse_folded(const char *whole, Invite *invite) {
    char copy[TEXT_SIZE];
    snprintf(copy, sizeof copy, "%s", whole);
    char *text = cut_invite(copy);
    if (has_another_invite(whole, text)) {
        return "There is more than one invite in that text. Paste just one.";
    }
    if (strstr(text, "://") != NULL || strstr(text, "pong:/") == text) {
        return "An invite begins with pong://. For a server, type just HOST or HOST:PORT.";
    }
    if (strchr(text, ' ') != NULL) {
        return "There is a space or line break inside the address. Paste it alone, in one piece, "
               "with any port after a colon.";
    }
    return parse_parts(text, invite);
}

const char *invite_parse(const char *text, Invite *invite) {
    char folded[TEXT_SIZE];
    Invite parsed = {0};
    const char *problem = text_fold(text, folded)
                              ? parse_folded(folded, &parsed)
                              : "That text is too long, or is not UTF-8. Paste just the invite.";
    if (problem == NULL) {
        *invite = parsed;
    }
    return problem;
}

const char *invite_parse_address(const char *text, Invite *invite) {
    const char *problem = invite_parse(text, invite);
    if (problem == NULL && (invite->has_code || invite->has_fingerprint)) {
        return "That is an invite. Give just the server's address: HOST or HOST:PORT.";
    }
    return problem;
}

bool invite_same_server(const Invite *one, const Invite *other) {
    return one->port == other->port && strcmp(one->host, other->host) == 0;
}

void invite_format_address(const Invite *invite, char text[ADDRESS_SIZE]) {
    if (invite->port == DEFAULT_PORT) {
        snprintf(text, ADDRESS_SIZE, "%s", invite->host);
    } else {
        snprintf(text, ADDRESS_SIZE, "%s:%u", invite->host, invite->port);
    }
}

void invite_format(const Invite *invite, char text[INVITE_SIZE]) {
    char address[ADDRESS_SIZE];
    char code[1 + ROOM_TEXT_SIZE] = "";
    char fingerprint[FINGERPRINT_CHARACTERS + 2] = "";
    invite_format_address(invite, address);
    if (invite->has_code) {
        code[0] = '/';
        room_code_and_key_format(invite->code, &invite->key, code + 1);
    }
    if (invite->has_fingerprint) {
        fingerprint[0] = '#';
        fingerprint_format(&invite->fingerprint, fingerprint + 1);
    }
    const char *scheme = invite->has_code || invite->has_fingerprint ? SCHEME : "";
    snprintf(text, INVITE_SIZE, "%s%s%s%s", scheme, address, code, fingerprint);
}
