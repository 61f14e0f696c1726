/* A small HTTP server whose clients, however slow or many, hold a bounded amount of memory. */
#pragma once

#include "shared/net/address.h"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>

/* Writes the page at `path`, and returns its status. */
typedef int HttpPage(void *context, const char *path, struct evbuffer *body);

typedef struct Http Http;

/* On failure it returns NULL, and sets `problem` to the system's words for the cause. */
Http *http_open(struct event_base *base, NetAddress address, HttpPage *page, void *context,
                const char **problem);
/* NULL is allowed. */
void http_close(Http *http);
