#include "server/daemon/admin_socket.h"

#include "server/daemon/state.h"

#include <errno.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef _WIN32
#include <afunix.h>
typedef SOCKET Socket;
#else
#include <sys/un.h>
typedef int Socket;
#endif

#define SOCKET_NAME "admin.sock"
/* Where the packaged unit keeps its state, so that `sudo pong-server --admin` needs no option. */
#define SYSTEMD_FOLDER "/var/lib/pong-server"

enum { CONNECTION_LIMIT = 16, REQUEST_LIMIT = 2 * CLI_LINE_SIZE, TIMEOUT_SECONDS = 10 };

struct AdminSocket {
    struct evconnlistener *listener;
    struct bufferevent *connections[CONNECTION_LIMIT];
    AdminHandler *handler;
    void *context;
    int port;
    char path[OS_PATH_SIZE + sizeof SOCKET_NAME];
};

/* Binds or connects a new socket. -1 on failure, with errno set. A socket's path holds about 100
 * bytes, so a longer one is reached through a descriptor of its folder. */
static evutil_socket_t open_socket(const char *folder, bool to_listen) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    int folder_descriptor = -1;
    if ((size_t)snprintf(address.sun_path, sizeof address.sun_path, "%s/" SOCKET_NAME, folder) >=
        sizeof address.sun_path) {
        folder_descriptor = open(folder, O_RDONLY);
        if (folder_descriptor < 0) {
            return -1;
        }
        snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" SOCKET_NAME,
                 folder_descriptor);
    }
    const evutil_socket_t made = (evutil_socket_t)socket(AF_UNIX, SOCK_STREAM, 0);
    const struct sockaddr *generic = (const struct sockaddr *)&address;
    const bool opened =
        made != -1 && (to_listen ? bind((Socket)made, generic, sizeof address)
                                 : connect((Socket)made, generic, sizeof address)) == 0;
    const int cause = errno;
    if (!opened && made != -1) {
        evutil_closesocket(made);
    }
    if (folder_descriptor >= 0) {
        close(folder_descriptor);
    }
    errno = cause;
    return opened ? made : -1;
}

static void hang_up(struct bufferevent *connection, void *context) {
    AdminSocket *admin = context;
    for (int i = 0; i < CONNECTION_LIMIT; i++) {
        if (admin->connections[i] == connection) {
            admin->connections[i] = NULL;
        }
    }
    bufferevent_free(connection);
    evconnlistener_enable(admin->listener);
}

static void on_failure(struct bufferevent *connection, short what, void *admin) {
    (void)what;
    hang_up(connection, admin);
}

static int answer(const AdminSocket *admin, const char *request, struct evbuffer *reply) {
    char *command = NULL;
    const long port = strtol(request, &command, 10);
    if (port != 0 && port != admin->port) {
        evbuffer_add_printf(reply,
                            "The server that was found has port %d, not %ld. Give the other's "
                            "--state-dir.",
                            admin->port, port);
        return EXIT_FAILURE;
    }
    return admin->handler(admin->context, command, reply);
}

static void on_request(struct bufferevent *connection, void *admin) {
    struct evbuffer *input = bufferevent_get_input(connection);
    char *request = evbuffer_readln(input, NULL, EVBUFFER_EOL_CRLF);
    struct evbuffer *reply = request == NULL ? NULL : evbuffer_new();
    if (reply != NULL) {
        const int status = answer(admin, request, reply);
        evbuffer_add_printf(bufferevent_get_output(connection), "%d", status);
        bufferevent_write_buffer(connection, reply);
        bufferevent_disable(connection, EV_READ);
        bufferevent_setcb(connection, NULL, hang_up, on_failure, admin);
        evbuffer_free(reply);
    } else if (evbuffer_get_length(input) > REQUEST_LIMIT) {
        hang_up(connection, admin);
    }
    free(request);
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t accepted,
                      struct sockaddr *address, int size, void *context) {
    (void)address, (void)size;
    AdminSocket *admin = context;
    struct bufferevent **place = NULL;
    int free_places = 0;
    for (int i = 0; i < CONNECTION_LIMIT; i++) {
        if (admin->connections[i] == NULL) {
            place = &admin->connections[i];
            free_places++;
        }
    }
    if (place == NULL ||
        (*place = bufferevent_socket_new(evconnlistener_get_base(listener), accepted,
                                         BEV_OPT_CLOSE_ON_FREE)) == NULL) {
        evutil_closesocket(accepted);
        return;
    }
    const struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    bufferevent_setcb(*place, on_request, NULL, on_failure, admin);
    bufferevent_set_timeouts(*place, &timeout, &timeout);
    bufferevent_enable(*place, EV_READ);
    if (free_places == 1) { /* the rest wait in the backlog */
        evconnlistener_disable(listener);
    }
}

AdminSocket *admin_socket_open(struct event_base *base, const char *folder, int port,
                               AdminHandler *handler, void *context) {
    AdminSocket *admin = malloc(sizeof *admin);
    if (admin == NULL) {
        return NULL;
    }
    *admin = (AdminSocket){.handler = handler, .context = context, .port = port};
    snprintf(admin->path, sizeof admin->path, "%s/" SOCKET_NAME, folder);
    unlink(admin->path); /* left by a server that was killed */
    const evutil_socket_t bound = open_socket(folder, true);
    /* Nobody can connect before it listens, so the mode is set in time. */
    if (bound != -1 && chmod(admin->path, S_IRUSR | S_IWUSR) == 0 &&
        evutil_make_socket_nonblocking(bound) == 0) {
        admin->listener =
            evconnlistener_new(base, on_accept, admin, LEV_OPT_CLOSE_ON_FREE, -1, bound);
    }
    if (admin->listener != NULL) {
        return admin;
    }
    const int cause = errno;
    if (bound != -1) {
        evutil_closesocket(bound);
    }
    free(admin);
    errno = cause;
    return NULL;
}

void admin_socket_close(AdminSocket *admin, bool removes_file) {
    if (admin == NULL) {
        return;
    }
    for (int i = 0; i < CONNECTION_LIMIT; i++) {
        if (admin->connections[i] != NULL) {
            bufferevent_free(admin->connections[i]);
        }
    }
    evconnlistener_free(admin->listener);
    if (removes_file) {
        unlink(admin->path);
    }
    free(admin);
}

/* Prints why if it fails. */
static evutil_socket_t find_server(const Options *options, char folder[OS_PATH_SIZE]) {
    snprintf(folder, OS_PATH_SIZE, "none");
    errno = ENOENT;
    evutil_socket_t found = state_find_folder(options, folder) ? open_socket(folder, false) : -1;
    if (found == -1 && errno != EACCES && options->state_dir[0] == '\0') {
        found = open_socket(SYSTEMD_FOLDER, false);
        if (found != -1 || errno == EACCES) {
            snprintf(folder, OS_PATH_SIZE, SYSTEMD_FOLDER);
        }
    }
    if (found == -1 && errno == EACCES) {
        cli_fail(
            PROGRAM, EXIT_FAILURE,
            "Permission to use %.300s was denied. Run this as the server's user, or with sudo.",
            folder);
    } else if (found == -1) {
        cli_fail(PROGRAM, EXIT_FAILURE,
                 "No server is running with the state folder %.300s. Give the server's --state-dir "
                 "or --port. One that runs from memory takes no commands.",
                 folder);
    }
    return found;
}

static void on_reply_end(struct bufferevent *connection, short what, void *complete) {
    *(bool *)complete = (what & BEV_EVENT_EOF) != 0;
    event_base_loopbreak(bufferevent_get_base(connection));
}

static int print_reply(struct evbuffer *reply, bool complete) {
    evbuffer_add(reply, "", 1);
    const char *text = (const char *)evbuffer_pullup(reply, -1);
    if (!complete || text == NULL || text[0] == '\0') {
        return cli_fail(PROGRAM, EXIT_FAILURE, "The server did not answer. See its log.");
    }
    if (text[0] != '0') {
        return cli_fail(PROGRAM, text[0] - '0', "%s", text + 1);
    }
    if (text[1] == '\0') {
        return EXIT_SUCCESS;
    }
    return puts(text + 1) >= 0 && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int admin_socket_ask(const Options *options, char folder[OS_PATH_SIZE]) {
    const evutil_socket_t server = find_server(options, folder);
    if (server == -1) {
        return EXIT_FAILURE;
    }
    struct event_base *base = event_base_new();
    struct bufferevent *connection =
        base == NULL ? NULL : bufferevent_socket_new(base, server, BEV_OPT_CLOSE_ON_FREE);
    if (connection == NULL) {
        return cli_fail(PROGRAM, EXIT_FAILURE, NO_RESOURCES);
    }
    char command[CLI_LINE_SIZE];
    snprintf(command, sizeof command, "%s", options->admin);
    for (char *at = command; (at = strpbrk(at, "\r\n")) != NULL;) {
        *at = ' ';
    }
    const bool by_port = options->port_given && options->state_dir[0] == '\0';
    evbuffer_add_printf(bufferevent_get_output(connection), "%d %s\n", by_port ? options->port : 0,
                        command);
    bool complete = false;
    const struct timeval timeout = {.tv_sec = TIMEOUT_SECONDS};
    bufferevent_setcb(connection, NULL, NULL, on_reply_end, &complete);
    bufferevent_set_timeouts(connection, &timeout, &timeout);
    bufferevent_enable(connection, EV_READ);
    event_base_dispatch(base);
    struct evbuffer *input = bufferevent_get_input(connection);
    evbuffer_unfreeze(input, 0);
    const int status = print_reply(input, complete);
    bufferevent_free(connection);
    event_base_free(base);
    return status;
}
