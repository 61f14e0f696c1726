#include "client/online/async_task.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

struct AsyncTask {
    void (*work)(void *data);
    atomic_int owners; /* the thread lets go when the work is done */
    max_align_t data[];
};

static void let_go(AsyncTask *task) {
    if (atomic_fetch_sub(&task->owners, 1) == 1) {
        free(task);
    }
}

static void *run(void *context) {
    AsyncTask *task = context;
    task->work(task->data);
    let_go(task);
    return NULL;
}

AsyncTask *async_task_start(void (*work)(void *data), const void *data, size_t size) {
    AsyncTask *task = malloc(sizeof *task + size);
    if (task == NULL) {
        return NULL;
    }
    task->work = work;
    atomic_init(&task->owners, 2);
    memcpy(task->data, data, size);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, task) != 0) {
        free(task);
        return NULL;
    }
    pthread_detach(thread);
    return task;
}

const void *async_task_result(const AsyncTask *task) {
    return task != NULL && atomic_load(&task->owners) == 1 ? task->data : NULL;
}

void async_task_drop(AsyncTask **task) {
    if (*task != NULL) {
        let_go(*task);
        *task = NULL;
    }
}
