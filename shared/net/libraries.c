#include "shared/net/libraries.h"

#include <pthread.h>

/* They fail only on a system with no sockets or no randomness. */
static void start(void) {
    if (enet_initialize() != 0 || sodium_init() < 0) {
        abort();
    }
}

void libraries_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
}
