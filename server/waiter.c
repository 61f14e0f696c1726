#include "server/waiter.h"

#include "shared/base/minmax.h"
#include "shared/os/os.h"
#include "shared/web/tcp.h"

#include <event2/event.h>
#include <stdlib.h>

enum { WOKEN_END, WAKING_END };

struct Waiter {
    struct event_base *base;
    struct event *on_deadline, *on_wake;
    evutil_socket_t ends[2];
};

static void do_nothing(evutil_socket_t socket, short what, void *context) {
    (void)socket, (void)what, (void)context;
}

static void set_flag(evutil_socket_t socket, short what, void *flag) {
    (void)socket, (void)what;
    *(bool *)flag = true;
}

static void read_wakes(evutil_socket_t socket, short what, void *context) {
    (void)what, (void)context;
    char bytes[256];
    tcp_receive(socket, bytes, sizeof bytes);
}

/* libevent's default clock on Linux moves in steps of up to 4 ms. */
static struct event_base *make_precise_base(void) {
    struct event_config *config = event_config_new();
    if (config == NULL) {
        return NULL;
    }
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER);
    struct event_base *base = event_base_new_with_config(config);
    event_config_free(config);
    return base;
}

Waiter *waiter_create(void) {
    Waiter *waiter = calloc(1, sizeof *waiter);
    if (waiter == NULL) {
        return NULL;
    }
    if (tcp_make_pair(waiter->ends) && (waiter->base = make_precise_base()) != NULL) {
        waiter->on_deadline = evtimer_new(waiter->base, do_nothing, NULL);
        waiter->on_wake = event_new(waiter->base, waiter->ends[WOKEN_END], EV_READ | EV_PERSIST,
                                    read_wakes, NULL);
    }
    if (waiter->on_deadline == NULL || waiter->on_wake == NULL ||
        event_add(waiter->on_wake, NULL) != 0) {
        waiter_destroy(waiter);
        return NULL;
    }
    return waiter;
}

void waiter_destroy(Waiter *waiter) {
    if (waiter == NULL) {
        return;
    }
    if (waiter->on_deadline != NULL) {
        event_free(waiter->on_deadline);
    }
    if (waiter->on_wake != NULL) {
        event_free(waiter->on_wake);
    }
    if (waiter->base != NULL) {
        event_base_free(waiter->base);
    }
    tcp_close(waiter->ends[WOKEN_END]);
    tcp_close(waiter->ends[WAKING_END]);
    free(waiter);
}

struct event_base *waiter_base(const Waiter *waiter) {
    return waiter->base;
}

struct event *waiter_watch(Waiter *waiter, intptr_t socket, bool *readable) {
    struct event *watch =
        event_new(waiter->base, (evutil_socket_t)socket, EV_READ | EV_PERSIST, set_flag, readable);
    if (watch != NULL && event_add(watch, NULL) != 0) {
        event_free(watch);
        return NULL;
    }
    return watch;
}

bool waiter_poll(Waiter *waiter) {
    event_base_get_max_events(waiter->base, EVENT_BASE_COUNT_ACTIVE, true);
    event_base_loop(waiter->base, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    return event_base_get_max_events(waiter->base, EVENT_BASE_COUNT_ACTIVE, false) > 0;
}

void waiter_sleep(Waiter *waiter, Micros until) {
    if (until != NEVER) {
        /* Whole milliseconds, so that deadlines which lie close together share a wake-up. */
        const Micros ms = (max64(until - os_now_us(), 0) + MILLISECOND - 1) / MILLISECOND;
        const struct timeval wait = {(long)(ms / 1000), (long)(ms % 1000 * MILLISECOND)};
        evtimer_add(waiter->on_deadline, &wait);
    }
    event_base_loop(waiter->base, EVLOOP_ONCE);
    evtimer_del(waiter->on_deadline);
}

void waiter_wake(const Waiter *waiter) {
    const int interrupted_errno = errno;
    tcp_send(waiter->ends[WAKING_END], "", 1);
    errno = interrupted_errno;
}
