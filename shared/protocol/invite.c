#include "shared/protocol/invite.h"

#include "shared/protocol/base32.h"
#include "shared/protocol/join.h"
#include "shared/protocol/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define SCHEME "pong://"
#define HTTP "http://"
#define HTTPS "https://"

void fingerprint_format(const Fingerprint *fingerprint, char text[FINGERPRINT_CHARACTERS + 1]) {
    base32_format_bytes(fingerprint->bytes, sizeof fingerprint->bytes, text);
}

static bool parse_fingerprint(const char *text, Fingerprint *fingerprint) {
    return base32_parse_bytes(text, fingerprint->bytes, sizeof fingerprint->bytes) &&
           text[FINGERPRINT_CHARACTERS] == '\0';
}

static InviteFault parse_address(char *text, uint16_t default_port, Invite *invite) {
    InviteFault fault = authority_read(text, invite->host, &invite->port);
    invite->has_port = invite->port != 0;
    invite->port = invite->has_port ? invite->port : default_port;
    return fault;
}

/* Where the first link of that kind begins, or NULL. */
static const char *find_url(const char *text, bool web) {
    const char *plain = strstr(text, web ? HTTP : SCHEME);
    const char *secure = web ? strstr(text, HTTPS) : NULL;
    return plain == NULL || (secure != NULL && secure < plain) ? secure : plain;
}

/* Copies the link at the start of a text such as "pong://host/CODE, see you", without its scheme.
 */
static char *cut_url(const char *url, bool web, char copy[TEXT_SIZE]) {
    snprintf(copy, TEXT_SIZE, "%s", strstr(url, "://") + strlen("://"));
    copy[strcspn(copy, "\"'`<>()")] = '\0';
    /* Text may follow only a whole invite. In any other, a space may be where a line wrapped. */
    char *mark = strchr(copy, '#');
    if (mark != NULL && mark < copy + strcspn(copy, " ")) {
        mark[1 + strspn(mark + 1, web ? LETTERS DIGITS "-" : LETTERS DIGITS)] = '\0';
    }
    return text_unwrap(copy);
}

/* A link in Markdown or in an email holds the same invite twice. */
static bool has_another_url(const char *url, bool web, const char *first) {
    while ((url = find_url(url + 1, web)) != NULL) {
        char copy[TEXT_SIZE];
        if (strcmp(cut_url(url, web, copy), first) != 0) {
            return true;
        }
    }
    return false;
}

static char *split_fragment(char *text) {
    char *fragment = text_split(text, '#');
    /* Some programs escape the # of a link. */
    char *escaped = strstr(text, "%23");
    if (fragment == NULL && escaped != NULL) {
        *escaped = '\0';
        fragment = escaped + strlen("%23");
    }
    return fragment;
}

static bool is_cut_short(const char *text, size_t whole_length) {
    return strlen(text) < whole_length && text_has_only(text, LETTERS DIGITS "-");
}

/* Either may be NULL. */
static InviteFault parse_room(const char *code, const char *fingerprint, Invite *invite) {
    invite->has_code = code != NULL && *code != '\0';
    if (invite->has_code && !room_code_and_key_parse(code, &invite->code, &invite->key)) {
        const size_t whole = strchr(code, '-') ? ROOM_TEXT_SIZE - 1 : ROOM_CODE_CHARACTERS;
        return fingerprint == NULL && is_cut_short(code, whole) ? INVITE_INCOMPLETE
                                                                : INVITE_ALTERED;
    }
    invite->has_fingerprint = fingerprint != NULL;
    if (invite->has_fingerprint && !parse_fingerprint(fingerprint, &invite->fingerprint)) {
        return is_cut_short(fingerprint, FINGERPRINT_CHARACTERS) ? INVITE_INCOMPLETE
                                                                 : INVITE_ALTERED;
    }
    return INVITE_GOOD;
}

static InviteFault parse_native(char *text, Invite *invite) {
    const char *fingerprint = split_fragment(text);
    const char *code = text_split(text, '/');
    InviteFault fault = parse_address(text, DEFAULT_PORT, invite);
    return fault != INVITE_GOOD ? fault : parse_room(code, fingerprint, invite);
}

static InviteFault parse_path(char *path, Invite *invite) {
    char *last = strrchr(path, '/');
    last = last == NULL ? path : last + 1;
    if (strcmp(last, "index.html") == 0) {
        *last = '\0';
    }
    const size_t length = strlen(path);
    const char *slash = length == 0 || path[length - 1] == '/' ? "" : "/";
    if (snprintf(invite->path, WEB_PATH_SIZE, "%s%s", path, slash) >= WEB_PATH_SIZE ||
        !text_has_only(path, LETTERS DIGITS "-_.~%/") || path[0] == '/' ||
        strstr(path, "//") != NULL || strstr(invite->path, "./") != NULL ||
        strstr(path, "%23") != NULL) {
        return INVITE_BAD_PATH;
    }
    return INVITE_GOOD;
}

static uint16_t web_port(const Invite *invite) {
    return invite->https ? HTTPS_PORT : HTTP_PORT;
}

static InviteFault parse_web(char *text, Invite *invite) {
    char *code = split_fragment(text);
    text_split(text, '?');
    char *path = text_split(text, '/');
    InviteFault fault = parse_address(text, web_port(invite), invite);
    if (fault == INVITE_GOOD && path != NULL) {
        fault = parse_path(path, invite);
    }
    char *key = code == NULL ? NULL : strchr(code, '-');
    const char *fingerprint = key == NULL ? NULL : text_split(key + 1, '-');
    if (key != NULL && key[1] == '\0') {
        *key = '\0';
    }
    return fault != INVITE_GOOD ? fault : parse_room(code, fingerprint, invite);
}

static InviteFault parse_folded(char *whole, Invite *invite) {
    /* A text with both spellings, as --host prints them, is read for the direct one. */
    const bool web = find_url(whole, false) == NULL && find_url(whole, true) != NULL;
    const char *url = find_url(whole, web);
    char copy[TEXT_SIZE];
    char *text = url == NULL ? text_unwrap(whole) : cut_url(url, web, copy);
    if (url != NULL && has_another_url(url, web, text)) {
        return INVITE_SEVERAL;
    }
    if (strstr(text, "://") != NULL || strstr(text, "pong:/") == text) {
        return INVITE_UNKNOWN_SCHEME;
    }
    if (strchr(text, ' ') != NULL) {
        return INVITE_HAS_SPACE;
    }
    invite->https = url != NULL && strncmp(url, HTTPS, strlen(HTTPS)) == 0;
    return web ? parse_web(text, invite) : parse_native(text, invite);
}

/* The path is the one part of a link whose letter case matters, and folding has lowered it. */
static void restore_path_case(const char *text, char path[WEB_PATH_SIZE]) {
    const size_t length = strlen(path);
    for (const char *at = text; length > 0 && (at = strchr(at, '/')) != NULL; at++) {
        const bool opens_host = at > text && at[-1] == '/';
        if (!opens_host && strncasecmp(at + 1, path, length - 1) == 0) {
            memcpy(path, at + 1, length - 1);
            return;
        }
    }
}

InviteFault invite_read(const char *text, Invite *invite) {
    char folded[TEXT_SIZE];
    Invite parsed = {0};
    InviteFault fault = text_fold(text, folded) ? parse_folded(folded, &parsed) : INVITE_NOT_TEXT;
    if (fault == INVITE_GOOD) {
        restore_path_case(text, parsed.path);
        *invite = parsed;
    }
    return fault;
}

InviteFault invite_read_address(const char *text, Invite *invite) {
    InviteFault fault = invite_read(text, invite);
    if (fault == INVITE_GOOD && (invite->has_code || invite->has_fingerprint)) {
        return INVITE_NOT_A_SERVER;
    }
    return fault;
}

InviteFault invite_read_page(const char *text, Invite *page) {
    char folded[TEXT_SIZE];
    if (!text_fold(text, folded) || find_url(folded, true) == NULL ||
        find_url(folded, false) != NULL || strpbrk(folded, "?#") != NULL) {
        return INVITE_NOT_A_PAGE;
    }
    return invite_read_address(text, page);
}

bool invite_same_server(const Invite *one, const Invite *other) {
    return one->port == other->port && strcmp(one->host, other->host) == 0 &&
           strcmp(one->path, other->path) == 0;
}

Invite invite_moved_to(const Invite *server, const Invite *room) {
    Invite invite = *server;
    invite.has_code = room->has_code;
    invite.code = room->code;
    invite.key = room->key;
    invite.has_fingerprint = room->has_fingerprint;
    invite.fingerprint = room->fingerprint;
    return invite;
}

bool invite_needs_web_url(const Invite *invite) {
    return invite->https || invite->path[0] != '\0';
}

void invite_format_page(const Invite *invite, char text[ADDRESS_SIZE]) {
    char authority[AUTHORITY_SIZE];
    authority_format(invite->host, invite->port, web_port(invite), authority);
    snprintf(text, ADDRESS_SIZE, "%s%s/%s", invite->https ? HTTPS : HTTP, authority, invite->path);
}

void invite_format_address(const Invite *invite, char text[ADDRESS_SIZE]) {
    if (invite_needs_web_url(invite)) {
        invite_format_page(invite, text);
    } else {
        authority_format(invite->host, invite->port, DEFAULT_PORT, text);
    }
}

/* The parts after the address, each empty if the invite lacks it. */
typedef struct RoomText {
    char code[ROOM_TEXT_SIZE], fingerprint[FINGERPRINT_CHARACTERS + 1];
} RoomText;

static RoomText format_room(const Invite *invite) {
    RoomText text = {0};
    if (invite->has_code) {
        room_code_and_key_format(invite->code, &invite->key, text.code);
    }
    if (invite->has_fingerprint) {
        fingerprint_format(&invite->fingerprint, text.fingerprint);
    }
    return text;
}

void invite_format_web(const Invite *invite, char text[INVITE_SIZE]) {
    char page[ADDRESS_SIZE];
    invite_format_page(invite, page);
    const RoomText room = format_room(invite);
    /* The fingerprint is always the third part, so a missing key leaves an empty second one. */
    const char *hyphens = strchr(room.code, '-') != NULL ? "-" : "--";
    snprintf(text, INVITE_SIZE, "%s%s%s%s%s", page,
             invite->has_code || invite->has_fingerprint ? "#" : "", room.code,
             invite->has_fingerprint ? hyphens : "", room.fingerprint);
}

void invite_format(const Invite *invite, char text[INVITE_SIZE]) {
    if (invite_needs_web_url(invite)) {
        invite_format_web(invite, text);
        return;
    }
    char authority[AUTHORITY_SIZE];
    authority_format(invite->host, invite->port, DEFAULT_PORT, authority);
    const RoomText room = format_room(invite);
    snprintf(text, INVITE_SIZE, "%s%s%s%s%s%s",
             invite->has_code || invite->has_fingerprint ? SCHEME : "", authority,
             invite->has_code ? "/" : "", room.code, invite->has_fingerprint ? "#" : "",
             room.fingerprint);
}

bool fingerprint_equal(const Fingerprint *a, const Fingerprint *b) {
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}
