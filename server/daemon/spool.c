#include "server/daemon/spool.h"

#include "shared/os/os.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { QUEUE_BYTES = 256 * 1024, RETRY_US = 2000, CLOSE_TIMEOUT_US = 500000 };

struct Spool {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool closing;
    atomic_bool finished;
    size_t size;
    char queue[QUEUE_BYTES];
    char writing[QUEUE_BYTES]; /* the thread's own */
};

/* Not through stdio, whose lock a stalled write would hold while the process tries to exit. */
static void write_all(const char *bytes, size_t size) {
    while (size > 0) {
        const ssize_t written = write(STDOUT_FILENO, bytes, (unsigned)size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN || errno == EINTR) {
            os_sleep_until(os_now_us() + 10 * RETRY_US);
        } else {
            return;
        }
    }
}

/* Waits for lines, and moves them to `writing`. Returns 0 once the spool is closing and empty. */
static size_t take(Spool *spool) {
    pthread_mutex_lock(&spool->lock);
    while (spool->size == 0 && !spool->closing) {
        pthread_cond_wait(&spool->changed, &spool->lock);
    }
    const size_t size = spool->size;
    memcpy(spool->writing, spool->queue, size);
    spool->size = 0;
    pthread_mutex_unlock(&spool->lock);
    return size;
}

static void *run(void *context) {
    Spool *spool = context;
    for (size_t size = take(spool); size > 0; size = take(spool)) {
        write_all(spool->writing, size);
    }
    spool->finished = true;
    return NULL;
}

Spool *spool_open(void) {
    Spool *spool = calloc(1, sizeof *spool);
    if (spool == NULL) {
        return NULL;
    }
    pthread_mutex_init(&spool->lock, NULL);
    pthread_cond_init(&spool->changed, NULL);
    if (pthread_create(&spool->thread, NULL, run, spool) != 0) {
        free(spool);
        return NULL;
    }
    return spool;
}

bool spool_add(Spool *spool, const char *line) {
    const size_t length = strlen(line);
    pthread_mutex_lock(&spool->lock);
    const bool fits = spool->size + length < QUEUE_BYTES;
    if (fits) {
        memcpy(spool->queue + spool->size, line, length + 1);
        spool->size += length;
        spool->queue[spool->size++] = '\n';
        pthread_cond_signal(&spool->changed);
    }
    pthread_mutex_unlock(&spool->lock);
    return fits;
}

void spool_close(Spool *spool) {
    pthread_mutex_lock(&spool->lock);
    spool->closing = true;
    pthread_cond_signal(&spool->changed);
    pthread_mutex_unlock(&spool->lock);

    const Micros deadline = os_now_us() + CLOSE_TIMEOUT_US;
    while (!spool->finished && os_now_us() < deadline) {
        os_sleep_until(os_now_us() + RETRY_US);
    }
    if (spool->finished) { /* otherwise the thread, still stuck in a write, keeps the spool */
        pthread_join(spool->thread, NULL);
        pthread_cond_destroy(&spool->changed);
        pthread_mutex_destroy(&spool->lock);
        free(spool);
    }
}
