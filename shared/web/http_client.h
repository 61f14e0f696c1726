/* Asks an HTTP server on this machine short questions, one at a time, without ever blocking. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { HTTP_ANSWER_SIZE = 512 };

typedef struct HttpAnswer {
    int status;                  /* 0 if the server gave none */
    char body[HTTP_ANSWER_SIZE]; /* its start, as text */
} HttpAnswer;

typedef struct HttpClient HttpClient;

/* A TCP port on 127.0.0.1 that was free just now, for such a server to listen on; or 0. */
uint16_t http_spare_port(void);

/* For a port on 127.0.0.1. NULL if there is no memory. */
HttpClient *http_client_open(uint16_t port);
/* NULL is allowed. */
void http_client_close(HttpClient *client);

/* Sends a GET for the path, unless one is on its way. True once that has been answered, has failed
 * or has timed out, so keep calling. */
bool http_client_get(HttpClient *client, const char *path, HttpAnswer *answer);
