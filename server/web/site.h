/* Answers requests for the page's files. */
#pragma once

#include "server/web/http.h"
#include "server/web/page.h"
#include "shared/net/web_options.h"

/* They run on the web server's thread. Either may be NULL. */
typedef struct SiteHooks {
    void *context;
    /* NULL while the server is fit to take players, or else one word that says why not. */
    const char *(*health_problem)(void *context);
    /* One line for the operator: what keeps browsers out, and the cure. */
    void (*warn)(void *context, const char *text);
} SiteHooks;

typedef struct Site {
    const PageFile *files; /* ends with a NULL name */
    WebOptions options;
    Invite public_address; /* for "Open in the app"; its host is empty if it is not known */
    SiteHooks hooks;
} Site;

bool site_has_page(const Site *site);
/* The path that the request asks for below the page's own: "" for the page itself. A proxy may or
 * may not have taken off the public URL's path. */
const char *site_relative_path(const Site *site, const HttpRequest *request);
void site_reply(const Site *site, const HttpRequest *request);
