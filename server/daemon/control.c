#include "server/daemon/control.h"

#include "server/daemon/admin.h"
#include "server/daemon/admin_socket.h"
#include "server/daemon/metrics.h"
#include "server/web/http.h"
#include "shared/cli/cli.h"
#include "shared/os/os.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    SUM_UP_SECONDS = 10,
    STATE_CHECK_SECONDS = 2,
    METRICS_CONNECTIONS = 256,
    /* Counting the rooms holds the match loop up, so it is done at most this often. */
    STATS_GAP_US = 2 * MILLISECOND,
};

enum {
    ON_TERMINATE,
    ON_INTERRUPT,
#ifdef SIGHUP
    ON_HANG_UP,
#endif
    ON_SUM_UP,
    ON_STATE_CHECK,
    ON_FINISH,
    EVENT_COUNT
};

struct Control {
    const Options *options;
    Journal *journal;
    Server *server;
    State *state;
    Password *password;
    struct event_base *base;
    struct event *events[EVENT_COUNT];
    evutil_socket_t finish[2]; /* closing the second ends the thread */
    Http *http;
    Admin admin;
    AdminSocket *admin_socket;
    bool draining;
    ServerStats stats;
    Micros stats_taken_at;
};

static const ServerStats *take_stats(Control *control) {
    os_sleep_until(control->stats_taken_at + STATS_GAP_US);
    control->stats = server_stats(control->server);
    control->stats_taken_at = os_now_us();
    return &control->stats;
}

static int write_page(Control *control, const char *path, struct evbuffer *body) {
    if (strcmp(path, "/metrics") == 0) {
        metrics_write(body, control->journal, take_stats(control), control->options->max_players,
                      state_is_saved(control->state));
        return HTTP_OK;
    }
    if (strcmp(path, "/healthz") == 0) {
        /* A match loop that is stuck gives no stats, and so the check gets no answer. */
        const bool draining = take_stats(control)->draining || control->draining;
        evbuffer_add_printf(body, "%s\n", draining ? "draining" : "ok");
        return draining ? HTTP_SERVUNAVAIL : HTTP_OK;
    }
    evbuffer_add_printf(body, "There are /metrics and /healthz here.\n");
    return HTTP_NOTFOUND;
}

static void answer(void *control, const HttpRequest *request) {
    const int status = write_page(control, request->path, request->reply_body);
    evhttp_add_header(request->reply_headers, "Connection", "close");
    http_reply(request, status, "text/plain; version=0.0.4; charset=utf-8");
}

static void on_signal(evutil_socket_t number, short what, void *context) {
    (void)number, (void)what;
    Control *control = context;
    if (control->draining) {
        server_stop(control->server);
        return;
    }
    control->draining = true;
    cJSON *line = log_begin("draining");
    log_add_text(line, "message",
                 control->state->folder[0] != '\0'
                     ? "Matches go on until the time is up, and resume when the server is back. A "
                       "second signal stops them now."
                     : "Matches go on until the time is up, and then end, as there is no state. A "
                       "second signal ends them now.");
    cJSON_AddNumberToObject(line, "seconds", control->options->drain_seconds);
    log_end(control->journal->log, line);
    server_drain(control->server);
}

#ifdef SIGHUP
static void set_password(ServerCore *core, Micros now, void *password) {
    (void)now;
    server_core_set_password(core, ((const Password *)password)->text);
}

static void on_hang_up(evutil_socket_t number, short what, void *context) {
    (void)number, (void)what;
    Control *control = context;
    Log *log = control->journal->log;
    Password read;
    char problem[CLI_LINE_SIZE];
    if (!control->password->from_file) {
        log_warning(log, "SIGHUP reloads --password-file, and there is none. Nothing has changed.");
    } else if (!password_read(control->options->password_file, NULL, &read, problem)) {
        log_warning(log, "The old password stays. %s", problem);
    } else {
        const bool changed = strcmp(read.text, control->password->text) != 0;
        *control->password = read;
        server_call(control->server, set_password, control->password);
        cJSON *line = log_begin("reloaded");
        log_add_text(line, "message",
                     changed ? "The password has changed. Everyone who is in stays in."
                             : "The password file is as it was.");
        log_end(log, line);
        password_warn_if_wrapped(control->password, log);
    }
}
#endif

static void on_sum_up(evutil_socket_t unused, short what, void *context) {
    (void)unused, (void)what;
    Control *control = context;
    journal_sum_up(control->journal, &take_stats(control)->traffic);
    state_follow_calendar(control->server);
}

/* On failure it writes why. */
static bool serve_admin(Control *control, char problem[CLI_LINE_SIZE]) {
    State *state = control->state;
    control->admin = (Admin){control->options, control->server, state};
    control->admin_socket = admin_socket_open(control->base, state->folder, control->options->port,
                                              admin_obey, &control->admin);
    if (control->admin_socket == NULL) {
        snprintf(problem, CLI_LINE_SIZE,
                 "--admin will not work, because no socket can be made in %.300s: %s.",
                 state->folder, strerror(errno));
    }
    return control->admin_socket != NULL;
}

static void on_state_check(evutil_socket_t unused, short what, void *context) {
    (void)unused, (void)what;
    Control *control = context;
    State *state = control->state;
    store_tick(state->store);
    if (state_is_saved(state) && atomic_exchange(&state->was_remade, false)) {
        char problem[CLI_LINE_SIZE];
        admin_socket_close(control->admin_socket, true);
        if (!serve_admin(control, problem)) {
            log_warning(state->log, "%s", problem);
        }
    }
}

static void on_finish(evutil_socket_t unused, short what, void *base) {
    (void)unused, (void)what;
    event_base_loopbreak(base);
}

/* libevent would print its warnings on standard error, as often as a client provokes them. */
static void report_only_fatal(int severity, const char *message) {
    if (severity == EVENT_LOG_ERR) {
        cli_fail(PROGRAM, EXIT_FAILURE, "libevent: %s", message);
    }
}

static bool add_events(Control *control) {
    struct event_base *base = control->base;
    struct event **events = control->events;
    events[ON_TERMINATE] = evsignal_new(base, SIGTERM, on_signal, control);
    events[ON_INTERRUPT] = evsignal_new(base, SIGINT, on_signal, control);
#ifdef SIGHUP
    events[ON_HANG_UP] = evsignal_new(base, SIGHUP, on_hang_up, control);
#endif
    events[ON_SUM_UP] = event_new(base, -1, EV_PERSIST, on_sum_up, control);
    events[ON_STATE_CHECK] = event_new(base, -1, EV_PERSIST, on_state_check, control);
    events[ON_FINISH] = event_new(base, control->finish[0], EV_READ, on_finish, base);
    const struct timeval periods[EVENT_COUNT] = {
        [ON_SUM_UP] = {.tv_sec = SUM_UP_SECONDS},
        [ON_STATE_CHECK] = {.tv_sec = STATE_CHECK_SECONDS}};
    for (int i = 0; i < EVENT_COUNT; i++) {
        if (events[i] == NULL ||
            event_add(events[i], periods[i].tv_sec > 0 ? &periods[i] : NULL) != 0) {
            return false;
        }
    }
    return true;
}

static bool serve_metrics(Control *control) {
    const NetAddress address = control->options->metrics;
    const char *problem = NULL;
    const HttpOptions http = {control, answer, address, HTTP_IPV6_NONE, METRICS_CONNECTIONS};
    control->http = http_open(control->base, &http, &problem);
    if (control->http == NULL) {
        char ip[IP_TEXT_SIZE];
        address_format_ip(address.ip, ip);
        cli_fail(PROGRAM, EXIT_FAILURE,
                 "Cannot serve metrics on TCP %s:%d: %s. Give --metrics another address or port.",
                 ip, address.port, problem);
    }
    return control->http != NULL;
}

Control *control_open(const Options *options, Journal *journal, Server *server, State *state,
                      Password *password) {
    event_set_log_callback(report_only_fatal);
    Control *control = malloc(sizeof *control);
    if (control == NULL) {
        cli_fail(PROGRAM, EXIT_FAILURE, NO_RESOURCES);
        return NULL;
    }
    *control =
        (Control){options, journal, server, state, password, event_base_new(), .finish = {-1, -1}};
    if (control->base == NULL || evutil_socketpair(AF_UNIX, SOCK_STREAM, 0, control->finish) != 0 ||
        !add_events(control)) {
        cli_fail(PROGRAM, EXIT_FAILURE, NO_RESOURCES);
    } else if (options->metrics.port == 0 || serve_metrics(control)) {
        if (state->folder[0] != '\0') {
            serve_admin(control, state->warning);
        }
        return control;
    }
    control_close(control);
    return NULL;
}

static void hang_up(evutil_socket_t *end) {
    if (*end != -1) {
        evutil_closesocket(*end);
        *end = -1;
    }
}

static void *dispatch(void *base) {
    event_base_dispatch(base);
    return NULL;
}

bool control_run(Control *control) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, dispatch, control->base) != 0) {
        return false;
    }
    server_run(control->server);
    hang_up(&control->finish[1]);
    pthread_join(thread, NULL);
    journal_sum_up(control->journal, &take_stats(control)->traffic);
    return true;
}

void control_close(Control *control) {
    /* While the state is not being saved, its folder may be another server's. */
    admin_socket_close(control->admin_socket, state_is_saved(control->state));
    http_close(control->http);
    for (int i = 0; i < EVENT_COUNT; i++) {
        if (control->events[i] != NULL) {
            event_free(control->events[i]);
        }
    }
    hang_up(&control->finish[0]);
    hang_up(&control->finish[1]);
    if (control->base != NULL) {
        event_base_free(control->base);
    }
    free(control);
}
