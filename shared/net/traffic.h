/* What has passed through a server's transports, and what was turned away below the lobby. */
#pragma once

#include <stdint.h>

typedef enum Rejection {
    REJECTION_JUNK,      /* a datagram that is neither a query nor part of a link */
    REJECTION_COOKIE,    /* a connect without a good cookie */
    REJECTION_RATE,      /* a connect from an address that connects too often */
    REJECTION_CROWDED,   /* a connect while too many others have yet to join */
    REJECTION_UNSEALED,  /* a message that was altered, forged or repeated */
    REJECTION_ABANDONED, /* a link that was dropped because it did not join in time */
    REJECTION_FLOOD,     /* a link that was cut off for sending too much */
    REJECTION_COUNT
} Rejection;

/* Totals since the start. Bytes are UDP payload; IP and UDP headers add 28 to each datagram. */
typedef struct Traffic {
    uint64_t datagrams_received, bytes_received;
    uint64_t datagrams_sent, bytes_sent;
    uint64_t send_errors;
    uint64_t queries;
    uint64_t rejections[REJECTION_COUNT];
} Traffic;

/* One lower-case word, for logs and metrics. */
const char *rejection_label(Rejection rejection);
