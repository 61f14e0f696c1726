/* Standard output, written on a thread of its own, so that a reader who stalls or goes away holds
 * nobody up. What does not fit in the queue is dropped, in whole lines. */
#pragma once

#include <stdbool.h>

typedef struct Spool Spool;

/* NULL if the system gives no memory or thread. */
Spool *spool_open(void);
/* Queues a line, without waiting. Any thread may call it. False if the line was dropped. */
bool spool_add(Spool *spool, const char *line);
/* Waits for the queue to empty, but not for long: the process must be free to exit. */
void spool_close(Spool *spool);
