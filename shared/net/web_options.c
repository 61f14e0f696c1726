#include "shared/net/web_options.h"

#include "shared/net/address.h"
#include "shared/net/query.h"
#include "shared/protocol/text.h"

#include <stdio.h>

#define SEPARATORS ", "

bool is_trusted_proxy(const TrustedProxies *proxies, Ip ip) {
    for (int i = 0; i < proxies->count; i++) {
        if (ip_in_range(ip, proxies->each[i])) {
            return true;
        }
    }
    return false;
}

const char *web_parse_public_url(const char *text, void *url) {
    const char *problem = invite_parse_page(text, url);
    char formatted[ADDRESS_SIZE] = "";
    if (problem == NULL) {
        invite_format_page(url, formatted);
    }
    return strlen(formatted) < PUBLIC_ADDRESS_SIZE ? problem : "Give at most 127 characters.";
}

const char *web_parse_trusted_proxies(const char *text, void *proxies) {
    TrustedProxies parsed = {0};
    while (*(text += strspn(text, SEPARATORS)) != '\0') {
        char range[IP_RANGE_TEXT_SIZE];
        const int length = (int)strcspn(text, SEPARATORS);
        if (parsed.count == TRUSTED_PROXY_LIMIT) {
            return "Give at most 32 addresses or ranges.";
        }
        if (snprintf(range, sizeof range, "%.*s", length, text) >= (int)sizeof range ||
            !address_parse_range(range, &parsed.each[parsed.count++])) {
            return "Give IP addresses or ranges with commas between them, such as "
                   "127.0.0.1,::1,10.0.0.0/8.";
        }
        text += length;
    }
    *(TrustedProxies *)proxies = parsed;
    return NULL;
}

const char *web_parse_address_header(const char *text, void *name) {
    char folded[TEXT_SIZE];
    const char *word = text_fold(text, folded) ? text_unwrap(folded) : "";
    const size_t length = strspn(word, DIGITS "abcdefghijklmnopqrstuvwxyz-_");
    if (length == 0 || length >= HEADER_NAME_SIZE || word[length] != '\0') {
        return "Give only the header's name, such as Fly-Client-IP.";
    }
    memcpy(name, word, length + 1);
    return NULL;
}
