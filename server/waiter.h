/* Where a server's thread sleeps: a libevent base that wakes for any transport's socket, for a
 * deadline, or when another thread asks. */
#pragma once

#include "shared/base/micros.h"

#include <stdbool.h>

typedef struct Waiter Waiter;

/* NULL if the system has no memory or socket to give. */
Waiter *waiter_create(void);
/* NULL is allowed. */
void waiter_destroy(Waiter *waiter);

/* For a transport that adds events of its own. They run within waiter_poll and waiter_sleep. */
struct event_base *waiter_base(const Waiter *waiter);
/* Wakes whenever the socket is readable, and sets the flag. Returns the watch, which the caller
 * frees with event_free before it closes the socket, or NULL if there is no memory. */
struct event *waiter_watch(Waiter *waiter, intptr_t socket, bool *readable);

/* Whether there is work now. */
bool waiter_poll(Waiter *waiter);
/* Sleeps until there is work, or until that time, which may be NEVER. */
void waiter_sleep(Waiter *waiter, Micros until);
/* Ends the present or the next sleep. Safe in a signal handler and on any thread. */
void waiter_wake(const Waiter *waiter);
