#include "server/web/site.h"

#include "server/web/headers.h"
#include "shared/net/secrets.h"
#include "shared/protocol/base32.h"
#include "shared/protocol/language_tag.h"
#include "shared/protocol/text.h"

#include <stdio.h>

#define INDEX "index.html"
#define PAGE_URL_MARK "@PAGE_URL@"
#define DIRECT_ADDRESS_MARK "@DIRECT_ADDRESS@"
#define NONCE_MARK "@NONCE@"

enum { NAME_HASH_DIGITS = 8, LANGUAGE_LIMIT = 128, NONCE_BYTES = 20, NONCE_CHARACTERS = 32 };

static const PageFile *find_file(const Site *site, const char *name) {
    for (const PageFile *file = site->files; file->name != NULL; file++) {
        if (strcmp(file->name, name) == 0) {
            return file;
        }
    }
    return NULL;
}

bool site_has_page(const Site *site) {
    return find_file(site, INDEX) != NULL;
}

/* The page in another language is index.TAG.html. */
static bool is_translated_index(const PageFile *file, char tag[LANGUAGE_TAG_SIZE]) {
    int end = 0;
    return sscanf(file->name, "index.%15[^.].html%n", tag, &end) == 1 && end > 0;
}

/* A chat program that makes a link's preview runs no script, so the language is chosen here. */
static const PageFile *index_for(const Site *site, const HttpRequest *request) {
    char tags[LANGUAGE_LIMIT][LANGUAGE_TAG_SIZE];
    const char *offered[LANGUAGE_LIMIT] = {"en"};
    const PageFile *indexes[LANGUAGE_LIMIT] = {find_file(site, INDEX)};
    int count = 1;
    for (const PageFile *file = site->files; file->name != NULL && count < LANGUAGE_LIMIT; file++) {
        if (is_translated_index(file, tags[count])) {
            offered[count] = tags[count];
            indexes[count++] = file;
        }
    }
    const char *wanted = evhttp_find_header(request->headers, "Accept-Language");
    const int chosen = wanted != NULL ? language_tag_choose(wanted, offered, count) : -1;
    return indexes[chosen >= 0 ? chosen : 0];
}

const char *site_relative_path(const Site *site, const HttpRequest *request) {
    const char *path = request->path + (request->path[0] == '/');
    const char *prefix = site->options.public_url.path;
    return strncmp(path, prefix, strlen(prefix)) == 0 ? path + strlen(prefix) : path;
}

static const char *content_type(const char *name) {
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".webmanifest", "application/manifest+json"},
        {".otf", "font/otf"},
        {".png", "image/png"},
        {".svg", "image/svg+xml"},
        {".ico", "image/x-icon"},
    };
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension != NULL && i < sizeof TYPES / sizeof *TYPES; i++) {
        if (strcmp(extension, TYPES[i][0]) == 0) {
            return TYPES[i][1];
        }
    }
    return "application/octet-stream";
}

/* NAME.HASH.EXTENSION, which gets a new name when it changes. */
static bool is_immutable(const char *name) {
    const char *dot = strchr(name, '.');
    const size_t digits = dot == NULL ? 0 : strspn(dot + 1, DIGITS "abcdef");
    return digits >= NAME_HASH_DIGITS && dot[1 + digits] == '.';
}

static size_t size_of(PageBytes bytes) {
    return (size_t)((uintptr_t)bytes.end - (uintptr_t)bytes.start);
}

/* The copy exists, is smaller, and is in an encoding that the browser takes. */
static bool suits(const HttpRequest *request, const PageFile *file, PageBytes copy,
                  const char *encoding) {
    return size_of(copy) > 0 && size_of(copy) < size_of(file->plain) &&
           headers_list(request->headers, "Accept-Encoding", encoding);
}

static void reply_with_file(const HttpRequest *request, const PageFile *file) {
    struct evkeyvalq *headers = request->reply_headers;
    char tag[64];
    snprintf(tag, sizeof tag, "W/\"%s\"", file->hash);
    evhttp_add_header(headers, "ETag", tag);
    evhttp_add_header(headers, "Vary", "Accept-Encoding");
    evhttp_add_header(headers, "Cache-Control",
                      is_immutable(file->name) ? "public, max-age=31536000, immutable"
                                               : "no-cache");
    const char *cached = evhttp_find_header(request->headers, "If-None-Match");
    if (cached != NULL && strstr(cached, file->hash) != NULL) {
        http_reply(request, HTTP_NOTMODIFIED, content_type(file->name));
        return;
    }
    PageBytes bytes = file->plain;
    if (suits(request, file, file->brotli, "br")) {
        evhttp_add_header(headers, "Content-Encoding", "br");
        bytes = file->brotli;
    } else if (suits(request, file, file->gzipped, "gzip")) {
        evhttp_add_header(headers, "Content-Encoding", "gzip");
        bytes = file->gzipped;
    }
    evbuffer_add_reference(request->reply_body, bytes.start, size_of(bytes), NULL, NULL);
    http_reply(request, HTTP_OK, content_type(file->name));
}

/* Some browsers do not count a WebSocket as 'self'. The policy has no way to write an IPv6 host.
 * The nonce admits the one script that is inside the page. */
static void add_policy(const HttpRequest *request, const Invite *page, const char *nonce) {
    char authority[AUTHORITY_SIZE];
    char sockets[2 * AUTHORITY_SIZE + 16] = "";
    authority_format(page->host, page->port, page->https ? HTTPS_PORT : HTTP_PORT, authority);
    if (strchr(page->host, ':') == NULL) {
        snprintf(sockets, sizeof sockets, " ws://%s wss://%s", authority, authority);
    }
    char policy[sizeof sockets + 360];
    snprintf(policy, sizeof policy,
             "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' 'nonce-%s'; "
             "style-src 'self'; "
             "img-src 'self'; connect-src 'self'%s; worker-src 'self'; manifest-src 'self'; "
             "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
             nonce, sockets);
    evhttp_add_header(request->reply_headers, "Content-Security-Policy", policy);
    evhttp_add_header(request->reply_headers, "Referrer-Policy", "no-referrer");
}

/* The address that the browser used is the server's own, unless a proxy is between them. */
static void find_direct_address(const Site *site, const HttpRequest *request, const Invite *asked,
                                char text[AUTHORITY_SIZE]) {
    const bool proxied = evhttp_find_header(request->headers, "X-Forwarded-For") != NULL ||
                         is_trusted_proxy(&site->options.proxies, request->peer) ||
                         strcmp(asked->host, site->options.public_url.host) == 0;
    const Invite *direct = proxied ? &site->public_address : asked;
    text[0] = '\0';
    if (direct->host[0] != '\0') {
        authority_format(direct->host, direct->port, 0, text);
    }
}

/* Both addresses have been parsed, so they hold no character that means anything to HTML. */
static void reply_with_index(const Site *site, const HttpRequest *request, const PageFile *index) {
    Invite asked;
    if (!headers_site(request->headers, request->peer, &site->options.proxies, &asked)) {
        http_reply_text(request, HTTP_BADREQUEST, "The request has no valid Host header.");
        return;
    }
    const Invite *public_url = &site->options.public_url;
    char url[ADDRESS_SIZE];
    char direct[AUTHORITY_SIZE];
    invite_format_page(public_url->host[0] != '\0' ? public_url : &asked, url);
    find_direct_address(site, request, &asked, direct);
    uint8_t random[NONCE_BYTES];
    char nonce[NONCE_CHARACTERS + 1] = "";
    secure_random(random, sizeof random);
    base32_format_bytes(random, sizeof random, nonce);
    const char *const marks[][2] = {
        {PAGE_URL_MARK, url}, {DIRECT_ADDRESS_MARK, direct}, {NONCE_MARK, nonce}};
    for (const char *at = (const char *)index->plain.start; *at != '\0';) {
        size_t length = 1 + strcspn(at + 1, "@");
        const char *value = NULL;
        for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
            if (strncmp(at, marks[i][0], strlen(marks[i][0])) == 0) {
                length = strlen(marks[i][0]);
                value = marks[i][1];
            }
        }
        evbuffer_add(request->reply_body, value ? value : at, value ? strlen(value) : length);
        at += length;
    }
    add_policy(request, &asked, nonce);
    evhttp_add_header(request->reply_headers, "Cache-Control", "no-cache");
    http_reply(request, HTTP_OK, content_type(INDEX));
}

/* The page's own links are relative, so they need the slash at the end of its address. */
static bool lacks_final_slash(const Site *site, const char *path) {
    const char *prefix = site->options.public_url.path;
    return strlen(path) + 1 == strlen(prefix) && strncmp(path, prefix, strlen(path)) == 0;
}

void site_reply(const Site *site, const HttpRequest *request) {
    const char *path = site_relative_path(site, request);
    const PageFile *file = find_file(site, *path == '\0' ? INDEX : path);
    if (!site_has_page(site)) {
        http_reply_text(request, HTTP_NOTFOUND,
                        "This Pong server was built without its page, so only the app can join it. "
                        "Whoever runs it can add the page with ./run web.");
    } else if (file == NULL && lacks_final_slash(site, path)) {
        char location[1 + WEB_PATH_SIZE];
        snprintf(location, sizeof location, "/%s", site->options.public_url.path);
        evhttp_add_header(request->reply_headers, "Location", location);
        http_reply_text(request, HTTP_MOVETEMP, location);
    } else if (file == NULL) {
        http_reply_text(request, HTTP_NOTFOUND, "There is no such file. The game is at /.");
    } else if (strcmp(file->name, INDEX) == 0) {
        evhttp_add_header(request->reply_headers, "Vary", "Accept-Language");
        reply_with_index(site, request, index_for(site, request));
    } else if (is_translated_index(file, (char[LANGUAGE_TAG_SIZE]){0})) {
        reply_with_index(site, request, file);
    } else {
        reply_with_file(request, file);
    }
}
