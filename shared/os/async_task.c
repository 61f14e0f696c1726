#include "shared/os/async_task.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct AsyncTask {
    void (*work)(void *data);
    atomic_int references; /* the caller's and the thread's */
    pthread_mutex_t lock;  /* held to set or wait for the flags */
    pthread_cond_t changed;
    atomic_bool cancelled, done;
    max_align_t data[];
};

static void release(AsyncTask *task) {
    if (atomic_fetch_sub(&task->references, 1) == 1) {
        pthread_cond_destroy(&task->changed);
        pthread_mutex_destroy(&task->lock);
        free(task);
    }
}

static void set_flag(AsyncTask *task, atomic_bool *flag) {
    pthread_mutex_lock(&task->lock);
    *flag = true;
    pthread_cond_broadcast(&task->changed);
    pthread_mutex_unlock(&task->lock);
}

static bool wait_for_flag(AsyncTask *task, const atomic_bool *flag, Micros timeout_us) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const Micros us = until.tv_nsec / 1000 + timeout_us;
    until.tv_sec += us / SECOND;
    until.tv_nsec = (long)(us % SECOND * 1000);
    pthread_mutex_lock(&task->lock);
    while (!*flag && pthread_cond_timedwait(&task->changed, &task->lock, &until) == 0) {
    }
    pthread_mutex_unlock(&task->lock);
    return *flag;
}

static void *run(void *context) {
    AsyncTask *task = context;
    task->work(task->data);
    set_flag(task, &task->done);
    release(task);
    return NULL;
}

static bool launch(AsyncTask *task) {
#ifdef __EMSCRIPTEN__
    task->cancelled = true; /* nobody could wake it from a sleep */
    run(task);
#else
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, task) != 0) {
        return false;
    }
    pthread_detach(thread);
#endif
    return true;
}

AsyncTask *async_task_start(void (*work)(void *data), const void *data, size_t size) {
    AsyncTask *task = malloc(sizeof *task + size);
    if (task == NULL) {
        return NULL;
    }
    *task = (AsyncTask){.work = work,
                        .references = 2,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .changed = PTHREAD_COND_INITIALIZER};
    memcpy(task->data, data, size);
    if (!launch(task)) {
        free(task);
        return NULL;
    }
    return task;
}

const void *async_task_result(const AsyncTask *task) {
    return task != NULL && task->done ? task->data : NULL;
}

void *async_task_shared(AsyncTask *task) {
    return task->data;
}

void async_task_cancel(AsyncTask *task) {
    set_flag(task, &task->cancelled);
}

bool async_task_wait(AsyncTask *task, Micros timeout_us) {
    return wait_for_flag(task, &task->done, timeout_us);
}

void async_task_drop(AsyncTask **task) {
    if (*task != NULL) {
        async_task_cancel(*task);
        release(*task);
        *task = NULL;
    }
}

bool async_task_sleep(void *data, Micros duration_us) {
    AsyncTask *task = (AsyncTask *)((char *)data - offsetof(AsyncTask, data));
    return !wait_for_flag(task, &task->cancelled, duration_us);
}
