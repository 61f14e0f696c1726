/* Slow work on a thread of its own, which the caller can walk away from at any moment. */
#pragma once

#include <stddef.h>

typedef struct AsyncTask AsyncTask;

/* Runs `work` on a copy of `data`. NULL if there is no memory or thread for it. */
AsyncTask *async_task_start(void (*work)(void *data), const void *data, size_t size);
/* The copy, once the work is done; until then, and for a NULL task, NULL. */
const void *async_task_result(const AsyncTask *task);
/* Never waits, and sets `*task` to NULL. Unfinished work runs on, and then frees itself. */
void async_task_drop(AsyncTask **task);
