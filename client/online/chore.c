#include "client/online/chore.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

struct Chore {
    void (*work)(void *data);
    atomic_int owners; /* the thread lets go when the work is done */
    max_align_t data[];
};

static void let_go(Chore *chore) {
    if (atomic_fetch_sub(&chore->owners, 1) == 1) {
        free(chore);
    }
}

static void *run(void *context) {
    Chore *chore = context;
    chore->work(chore->data);
    let_go(chore);
    return NULL;
}

Chore *chore_start(void (*work)(void *data), const void *data, size_t size) {
    Chore *chore = malloc(sizeof *chore + size);
    if (chore == NULL) {
        return NULL;
    }
    chore->work = work;
    atomic_init(&chore->owners, 2);
    memcpy(chore->data, data, size);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, chore) != 0) {
        free(chore);
        return NULL;
    }
    pthread_detach(thread);
    return chore;
}

const void *chore_result(const Chore *chore) {
    return chore != NULL && atomic_load(&chore->owners) == 1 ? chore->data : NULL;
}

void chore_drop(Chore **chore) {
    if (*chore != NULL) {
        let_go(*chore);
        *chore = NULL;
    }
}
