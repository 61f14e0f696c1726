/* Slow work on a detached thread, which the caller can abandon at any moment. The work gets its own
 * copy of the data, and whichever side finishes last frees it.
 *
 * A browser has no threads, so there the work runs to its end inside async_task_start. */
#pragma once

#include "shared/base/micros.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct AsyncTask AsyncTask;

/* Runs `work` on a copy of `data`. NULL if there is no memory or thread for it. */
AsyncTask *async_task_start(void (*work)(void *data), const void *data, size_t size);
/* The copy, once the work is done; until then, and for a NULL task, NULL. */
const void *async_task_result(const AsyncTask *task);
/* The copy while the work may still be running, so touch only its atomic fields. */
void *async_task_shared(AsyncTask *task);
/* Asks the work to stop, by ending its async_task_sleep. */
void async_task_cancel(AsyncTask *task);
/* False if the work is still running after the timeout. */
bool async_task_wait(AsyncTask *task, Micros timeout_us);
/* Cancels, never waits, and sets `*task` to NULL. Unfinished work runs on, then frees itself. */
void async_task_drop(AsyncTask **task);

/* For the work itself, which passes its `data`. False, at once, when the task is cancelled. Time
 * that the machine spends suspended counts. */
bool async_task_sleep(void *data, Micros duration_us);
