/* A library that breaks a real program on purpose, so that a test can see a benchmark's figure
 * move. It is loaded by LD_PRELOAD, and SABOTAGE names the program and the fault, as in
 * "pong-server:leak". Linux only.
 *
 *   late_start   sleeps before main
 *   spin         keeps a core busy, on threads that each soon end
 *   leak         takes 2 MB a second
 *   late_send    sleeps before each datagram that ENet sends
 *   lose_send    loses four in seven of them, once it has connected
 *   double_send  sends each twice
 *   late_open    sleeps before it opens a file
 *   late_frame   sleeps before it shows each frame that was drawn in software
 */
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    LATE_START_US = 900000,
    LATE_SEND_US = 20000,
    LATE_OPEN_US = 30000,
    LATE_FRAME_US = 80000,
    SENDS_TO_CONNECT = 50,
    SPIN_TURN_NS = 2000000,
    LEAK_BYTES = 200000,
    LEAK_EVERY_US = 100000,
};

static bool has(const char *fault) {
    char wanted[128];
    snprintf(wanted, sizeof wanted, "%s:%s", program_invocation_short_name, fault);
    const char *asked = getenv("SABOTAGE");
    return asked != NULL && strcmp(asked, wanted) == 0;
}

static void *spin_a_turn(void *unused) {
    for (struct timespec used = {0}; used.tv_nsec < SPIN_TURN_NS;) {
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    }
    return unused;
}

static void *spin(void *unused) {
    for (pthread_t turn; pthread_create(&turn, NULL, spin_a_turn, NULL) == 0;) {
        pthread_join(turn, NULL);
    }
    return unused;
}

static void *leak(void *unused) {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE;
    while (mmap(NULL, LEAK_BYTES, PROT_WRITE, flags, -1, 0) != MAP_FAILED) {
        usleep(LEAK_EVERY_US);
    }
    return unused;
}

__attribute__((constructor)) static void start(void) {
    pthread_t thread;
    if (has("late_start")) {
        usleep(LATE_START_US);
    } else if ((has("spin") || has("leak")) &&
               pthread_create(&thread, NULL, has("spin") ? spin : leak, NULL) == 0) {
        pthread_detach(thread);
    }
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
ssize_t sendmsg(int socket, const struct msghdr *message, int flags) {
    static _Thread_local unsigned sent;
    if (has("late_send")) {
        usleep(LATE_SEND_US);
    } else if (has("double_send")) {
        syscall(SYS_sendmsg, socket, message, flags);
    } else if (has("lose_send") && sent++ > SENDS_TO_CONNECT && sent % 7 % 2 == 0) {
        return 0;
    }
    return syscall(SYS_sendmsg, socket, message, flags);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
FILE *fopen(const char *path, const char *mode) {
    typedef FILE *Open(const char *, const char *);
    Open *open_file = (Open *)dlsym(RTLD_NEXT, "fopen");
    if (has("late_open")) {
        usleep(LATE_OPEN_US);
    }
    return open_file(path, mode);
}

typedef int UpdateWindow(void *window, const void *rectangles, int count);
UpdateWindow SDL_UpdateWindowSurfaceRects;

int SDL_UpdateWindowSurfaceRects(void *window, const void *rectangles, int count) {
    UpdateWindow *update = (UpdateWindow *)dlsym(RTLD_NEXT, "SDL_UpdateWindowSurfaceRects");
    if (has("late_frame")) {
        usleep(LATE_FRAME_US);
    }
    return update(window, rectangles, count);
}
