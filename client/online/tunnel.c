#include "client/online/tunnel.h"

#include "shared/base/minmax.h"
#include "shared/os/child.h"
#include "shared/web/http_client.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define EMPTY_FILE "NUL"
#else
#define EMPTY_FILE "/dev/null"
#endif

enum { STATUS_OK = 200, LOG_BYTES_PER_STEP = 4096 };

static const Micros ASK_EVERY_US = 500 * MILLISECOND;
/* cloudflared itself tries for ever, even when its tunnel no longer exists. */
static const Micros GIVE_UP_US = 45 * SECOND;
/* A new name takes several seconds to reach the DNS, and a resolver that is asked too soon
 * remembers for half an hour that there is no such name. So the game never looks the name up to
 * see whether it works, and keeps it from the player for this long. */
static const Micros NAME_SETTLES_US = 8 * SECOND;

struct Tunnel {
    TunnelStatus status;
    Child *child;
    HttpClient
        *metrics; /* cloudflared's own server, which tells its name and whether it is ready */
    Micros stepped_us, ask_at_us;
    Micros name_works_at_us; /* NEVER until there is a name */
    Micros unready_us;       /* how long it has been since it was started or last ready */
    char log_line[TUNNEL_LOG_LINE_SIZE];
    size_t log_column;
};

/* The user's own configuration could send the tunnel to another service on this machine, so
 * cloudflared gets an empty file and none of its variables. Updating itself would restart it under
 * a new name. A quick tunnel's default protocol needs UDP, and has no fallback. */
static Child *start_cloudflared(const char *program, uint16_t port, uint16_t metrics_port) {
    char metrics[32];
    char url[32];
    snprintf(metrics, sizeof metrics, "127.0.0.1:%d", metrics_port);
    snprintf(url, sizeof url, "http://127.0.0.1:%d", port);
    const char *const arguments[] = {program,           "tunnel",     "--config", EMPTY_FILE,
                                     "--no-autoupdate", "--protocol", "http2",    "--metrics",
                                     metrics,           "--url",      url,        NULL};
    return child_start(&(ChildOptions){
        .arguments = arguments, .hidden_variables = "TUNNEL_", .read_errors = true});
}

static void give_up(Tunnel *tunnel) {
    tunnel->status = (TunnelStatus){
        .state = tunnel_has_address(tunnel->status.state) ? TUNNEL_LOST : TUNNEL_REFUSED};
    child_stop(&tunnel->child);
}

Tunnel *tunnel_open(uint16_t port, Micros now) {
    Tunnel *tunnel = malloc(sizeof *tunnel);
    if (tunnel == NULL) {
        return NULL;
    }
    *tunnel =
        (Tunnel){.status.state = TUNNEL_OPENING, .stepped_us = now, .name_works_at_us = NEVER};
    char program[OS_PATH_SIZE];
    if (!child_find_program("cloudflared", program)) {
        tunnel->status.state = TUNNEL_MISSING;
        return tunnel;
    }
    const uint16_t metrics_port = http_spare_port();
    tunnel->metrics = http_client_open(metrics_port);
    if (metrics_port != 0 && tunnel->metrics != NULL) {
        tunnel->child = start_cloudflared(program, port, metrics_port);
    }
    if (tunnel->child == NULL) {
        snprintf(tunnel->log_line, sizeof tunnel->log_line, "%s", strerror(errno));
        give_up(tunnel);
    }
    return tunnel;
}

void tunnel_close(Tunnel *tunnel) {
    if (tunnel != NULL) {
        child_stop(&tunnel->child);
        http_client_close(tunnel->metrics);
        free(tunnel);
    }
}

/* The log must be read, or cloudflared would stall on a full pipe. False when it has ended. */
static bool read_log(Tunnel *tunnel) {
    char bytes[LOG_BYTES_PER_STEP];
    size_t size = 0;
    const ChildPipe result = child_read(tunnel->child, bytes, sizeof bytes, &size, 0);
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\r') {
            tunnel->log_column = 0;
        } else if (tunnel->log_column < sizeof tunnel->log_line - 1) {
            tunnel->log_line[tunnel->log_column++] = bytes[i];
            tunnel->log_line[tunnel->log_column] = '\0';
        }
    }
    return result != CHILD_PIPE_CLOSED;
}

static void take_name(Tunnel *tunnel, const HttpAnswer *answer, Micros now) {
    char url[sizeof "https://" + HTTP_ANSWER_SIZE] = "https://";
    if (answer->status == STATUS_OK &&
        sscanf(answer->body, " { \"hostname\" : \"%511[^\"]", url + strlen(url)) == 1 &&
        invite_read_page(url, &tunnel->status.page) == INVITE_GOOD) {
        tunnel->name_works_at_us = now + NAME_SETTLES_US;
    }
}

static void take_readiness(Tunnel *tunnel, const HttpAnswer *answer, Micros now) {
    if (answer->status == STATUS_OK) {
        tunnel->unready_us = 0;
        if (now >= tunnel->name_works_at_us) {
            tunnel->status.state = TUNNEL_OPEN;
        }
    } else if (tunnel->status.state == TUNNEL_OPEN) {
        tunnel->status.state = TUNNEL_RECONNECTING;
    }
}

static void ask_cloudflared(Tunnel *tunnel, Micros now) {
    const bool has_name = tunnel->name_works_at_us != NEVER;
    HttpAnswer answer;
    if (now < tunnel->ask_at_us ||
        !http_client_get(tunnel->metrics, has_name ? "/ready" : "/quicktunnel", &answer)) {
        return;
    }
    tunnel->ask_at_us = now + ASK_EVERY_US;
    if (has_name) {
        take_readiness(tunnel, &answer, now);
    } else {
        take_name(tunnel, &answer, now);
    }
}

TunnelStatus tunnel_step(Tunnel *tunnel, Micros now) {
    if (tunnel == NULL) {
        return (TunnelStatus){.state = TUNNEL_OFF};
    }
    if (tunnel->child != NULL) {
        /* A long gap means that the machine slept, and cloudflared had no chance to reconnect. */
        tunnel->unready_us += min64(now - tunnel->stepped_us, SECOND);
        tunnel->stepped_us = now;
        ask_cloudflared(tunnel, now);
        if (!read_log(tunnel) || tunnel->unready_us > GIVE_UP_US) {
            give_up(tunnel);
        }
    }
    return tunnel->status;
}

const char *tunnel_last_log_line(const Tunnel *tunnel) {
    return tunnel != NULL ? tunnel->log_line : "";
}
