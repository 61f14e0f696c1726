/* What a server with a password gives to a player who has proved it, to show in its place from then
 * on. It reveals nothing of the password. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* All zero is no ticket. */
typedef struct Ticket {
    uint64_t id; /* random, and not secret: it names the ticket when that is revoked */
    uint8_t tag[16];
} Ticket;

static inline bool ticket_is_set(const Ticket *ticket) {
    return ticket->id != 0;
}
