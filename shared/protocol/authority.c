#include "shared/protocol/authority.h"

#include "shared/protocol/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IPV6_GROUPS = 8, IPV6_GROUP_DIGITS = 4 };

/* Resolvers read 010 as octal and 1.2.3 as 1.2.0.3, which is never what a player meant. */
static InviteFault check_dotted(const char *host) {
    int count = 0;
    for (const char *at = host; *at != '\0'; count++) {
        const size_t digits = strspn(at, DIGITS);
        if (digits > 1 && *at == '0') {
            return INVITE_LEADING_ZERO;
        }
        if (digits > 3 || strtol(at, NULL, 10) > 255) {
            count = 0;
            break;
        }
        at += digits + (at[digits] == '.');
    }
    return count == 4 ? INVITE_GOOD : INVITE_BAD_IPV4;
}

static InviteFault parse_name(const char *text, char host[HOST_SIZE]) {
    size_t length = strlen(text);
    if (length == 0) {
        return INVITE_NO_HOST;
    }
    if (length >= HOST_SIZE) {
        return INVITE_HOST_TOO_LONG;
    }
    if (!text_has_only(text, "-_." LETTERS DIGITS)) {
        return INVITE_HOST_LETTERS;
    }
    if (text[0] == '.' || strstr(text, "..") != NULL) {
        return INVITE_HOST_DOTS;
    }
    length -= text[length - 1] == '.';
    snprintf(host, HOST_SIZE, "%.*s", (int)length, text);
    return text_has_only(text, "." DIGITS) ? check_dotted(text) : INVITE_GOOD;
}

static bool is_ipv6(const char *text) {
    const char *gap = strstr(text, "::");
    int groups = 0;
    for (const char *at = text; *at != '\0';) {
        const size_t digits = strspn(at, DIGITS "abcdef");
        if (at == gap) {
            at += strlen("::");
        } else if (digits < 1 || digits > IPV6_GROUP_DIGITS) {
            return false;
        } else {
            groups++;
            at += digits;
            at += at != gap && at[0] == ':' && at[1] != '\0';
        }
    }
    return gap == NULL ? groups == IPV6_GROUPS : groups < IPV6_GROUPS;
}

static InviteFault parse_ipv6(const char *text, char host[HOST_SIZE]) {
    if (!is_ipv6(text)) {
        return INVITE_BAD_IPV6;
    }
    snprintf(host, HOST_SIZE, "%s", text);
    return INVITE_GOOD;
}

InviteFault authority_read(char *text, char host[HOST_SIZE], uint16_t *port) {
    /* Either bracket may be missing, since text_unwrap takes them off the ends of a line. */
    text += *text == '[';
    char *after_bracket = text_split(text, ']');
    const bool ipv6 = after_bracket != NULL || strchr(text, ':') != strrchr(text, ':');
    const char *digits = NULL;
    if (!ipv6) {
        digits = text_split(text, ':');
    } else if (after_bracket != NULL && *after_bracket != '\0') {
        digits = *after_bracket == ':' ? after_bracket + 1 : "";
    }
    const long number = digits == NULL ? 0 : strtol(digits, NULL, 10);
    if (digits != NULL && (!text_has_only(digits, DIGITS) || number < 1 || number > UINT16_MAX)) {
        return INVITE_BAD_PORT;
    }
    *port = (uint16_t)number;
    return ipv6 ? parse_ipv6(text, host) : parse_name(text, host);
}

void authority_format(const char *host, uint16_t port, uint16_t default_port,
                      char text[AUTHORITY_SIZE]) {
    const bool ipv6 = strchr(host, ':') != NULL;
    const int length =
        snprintf(text, AUTHORITY_SIZE, "%s%.253s%s", ipv6 ? "[" : "", host, ipv6 ? "]" : "");
    if (port != default_port) {
        snprintf(text + length, AUTHORITY_SIZE - (size_t)length, ":%u", port);
    }
}
