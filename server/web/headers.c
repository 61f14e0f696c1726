#include "server/web/headers.h"

#include "shared/net/address.h"
#include "shared/protocol/text.h"

#include <ctype.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <stdio.h>
#include <stdlib.h>

#define SPACES " \t"

/* Goes through the comma-separated values of all the headers that have one name. */
typedef struct ValueReader {
    const char *name;
    const struct evkeyval *next_header;
    const char *rest;
    char value[AUTHORITY_SIZE]; /* in lower case; empty if it was too long */
} ValueReader;

static ValueReader read_values(const struct evkeyvalq *headers, const char *name) {
    return (ValueReader){.name = name, .next_header = headers->tqh_first};
}

static bool next_value(ValueReader *reader) {
    for (; reader->rest == NULL; reader->next_header = reader->next_header->next.tqe_next) {
        if (reader->next_header == NULL) {
            return false;
        }
        if (evutil_ascii_strcasecmp(reader->next_header->key, reader->name) == 0) {
            reader->rest = reader->next_header->value;
        }
    }
    const char *start = reader->rest + strspn(reader->rest, SPACES);
    size_t length = strcspn(start, ",");
    reader->rest = start[length] == ',' ? start + length + 1 : NULL;
    while (length > 0 && strchr(SPACES, start[length - 1]) != NULL) {
        length--;
    }
    length = length < sizeof reader->value ? length : 0;
    for (size_t i = 0; i < length; i++) {
        reader->value[i] = (char)tolower((unsigned char)start[i]);
    }
    reader->value[length] = '\0';
    return true;
}

bool headers_list(const struct evkeyvalq *headers, const char *name, const char *token) {
    for (ValueReader reader = read_values(headers, name); next_value(&reader);) {
        const char *weight = strstr(reader.value, "q=0");
        reader.value[strcspn(reader.value, ";" SPACES)] = '\0';
        if (strcmp(reader.value, token) == 0) {
            return weight == NULL || strpbrk(weight, "123456789") != NULL;
        }
    }
    return false;
}

/* Some proxies add the client's port. */
static bool parse_forwarded(char *text, Ip *ip) {
    char host[HOST_SIZE];
    uint16_t port;
    return address_parse_ip(text, ip) ||
           (authority_read(text, host, &port) == INVITE_GOOD && address_parse_ip(host, ip));
}

Ip headers_client_ip(const struct evkeyvalq *headers, Ip peer, const TrustedProxies *proxies) {
    Ip client = peer;
    ValueReader reader = read_values(headers, "X-Forwarded-For");
    for (bool first = true; is_trusted_proxy(proxies, peer) && next_value(&reader); first = false) {
        Ip ip;
        if (!parse_forwarded(reader.value, &ip) || ip_is_any(ip)) {
            client = peer; /* nothing to the left of it can be believed */
        } else if (first || !is_trusted_proxy(proxies, ip)) {
            client = ip;
        }
    }
    return client;
}

Ip headers_player_ip(const struct evkeyvalq *headers, Ip peer, const WebOptions *options) {
    if (options->address_header[0] == '\0') {
        return headers_client_ip(headers, peer, &options->proxies);
    }
    ValueReader reader = read_values(headers, options->address_header);
    Ip ip;
    const bool believed = is_trusted_proxy(&options->proxies, peer) && next_value(&reader) &&
                          parse_forwarded(reader.value, &ip) && !ip_is_any(ip) &&
                          !next_value(&reader);
    return believed ? ip : peer;
}

void headers_supply_host(struct evkeyvalq *headers, const WebOptions *options) {
    const char *given = evhttp_find_header(headers, "Host");
    if ((given != NULL && given[0] != '\0') ||
        evhttp_find_header(headers, "X-Forwarded-For") == NULL) {
        return;
    }
    const Invite *url = &options->public_url;
    const char *origin = evhttp_find_header(headers, "Origin");
    const char *origins_host = origin == NULL ? NULL : strstr(origin, "://");
    char host[AUTHORITY_SIZE] = "localhost";
    if (url->host[0] != '\0') {
        authority_format(url->host, url->port, url->https ? HTTPS_PORT : HTTP_PORT, host);
    } else if (origins_host != NULL) {
        snprintf(host, sizeof host, "%s", origins_host + strlen("://"));
    }
    evhttp_remove_header(headers, "Host");
    evhttp_add_header(headers, "Host", host);
}

static bool parse_site(char *authority, bool https, Invite *site) {
    *site = (Invite){.https = https};
    if (authority_read(authority, site->host, &site->port) != INVITE_GOOD) {
        return false;
    }
    site->has_port = site->port != 0;
    site->port = site->has_port ? site->port : https ? HTTPS_PORT : HTTP_PORT;
    return true;
}

bool headers_site(const struct evkeyvalq *headers, Ip peer, const TrustedProxies *proxies,
                  Invite *site) {
    const bool trusted = is_trusted_proxy(proxies, peer);
    ValueReader host = read_values(headers, "X-Forwarded-Host");
    if (!trusted || !next_value(&host)) {
        host = read_values(headers, "Host");
        next_value(&host);
    }
    return parse_site(host.value, trusted && headers_list(headers, "X-Forwarded-Proto", "https"),
                      site);
}

bool headers_allow_origin(const struct evkeyvalq *headers, Ip peer, const WebOptions *options) {
    ValueReader reader = read_values(headers, "Origin");
    if (!next_value(&reader)) {
        return true;
    }
    char *authority = strstr(reader.value, "://");
    Invite origin;
    if (authority == NULL ||
        !parse_site(authority + strlen("://"), strncmp(reader.value, "https:", 6) == 0, &origin)) {
        return false;
    }
    const Invite *public_url = &options->public_url;
    if (strcmp(origin.host, public_url->host) == 0 && origin.port == public_url->port) {
        return true;
    }
    /* A proxy may leave the port out of Host, as nginx's $host does, or end TLS without saying so.
     * The browser's port is then unknown, and only the names can be compared. */
    Invite site;
    return headers_site(headers, peer, &options->proxies, &site) &&
           strcmp(origin.host, site.host) == 0 && (origin.port == site.port || !site.has_port);
}
