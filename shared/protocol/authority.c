#include "shared/protocol/authority.h"

#include "shared/protocol/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { IPV6_GROUPS = 8, IPV6_GROUP_DIGITS = 4 };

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

static const char *parse_name(const char *text, char host[HOST_SIZE]) {
    size_t length = strlen(text);
    if (length == 0) {
        return "The address has no host. Type a server's name or IP address, or paste an invite.";
    }
    if (length >= HOST_SIZE) {
        return "The host's name is longer than 253 characters. Copy the address again.";
    }
    if (!text_has_only(text, "-_." LETTERS DIGITS)) {
        return "A host's name has only the letters a to z, digits, dots and hyphens. Check it, or "
               "use its xn-- form or its IP address.";
    }
    if (text[0] == '.' || strstr(text, "..") != NULL) {
        return "The host has a dot too many. Check the address.";
    }
    length -= text[length - 1] == '.';
    snprintf(host, HOST_SIZE, "%.*s", (int)length, text);
    return text_has_only(text, "." DIGITS) ? check_dotted(text) : NULL;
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

static const char *parse_ipv6(const char *text, char host[HOST_SIZE]) {
    if (!is_ipv6(text)) {
        return "An IPv6 address has only hexadecimal numbers and colons. With a port it goes in "
               "brackets, such as [2001:db8::1]:7664.";
    }
    snprintf(host, HOST_SIZE, "%s", text);
    return NULL;
}

const char *authority_parse(char *text, char host[HOST_SIZE], uint16_t *port) {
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
        return "The port, after the colon, must be a number from 1 to 65535.";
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
