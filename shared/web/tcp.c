#include "shared/web/tcp.h"

#ifdef _WIN32
enum { SEND_FLAGS = 0, PAIR_FAMILY = AF_INET };
#else
/* Without MSG_EOR, Linux adds to the last unsent segment whatever tcp_limit_unsent says. */
enum { SEND_FLAGS = MSG_NOSIGNAL | MSG_EOR, PAIR_FAMILY = AF_UNIX };
#endif

static bool must_wait(void) {
    return SOCKET_FAILED_WITH(EWOULDBLOCK) || SOCKET_FAILED_WITH(EINTR) ||
           SOCKET_FAILED_WITH(EINPROGRESS);
}

ssize_t tcp_send(evutil_socket_t socket, const void *bytes, size_t size) {
    const ssize_t sent = send((SocketHandle)socket, bytes, (SocketLength)size, SEND_FLAGS);
    return sent >= 0 ? sent : must_wait() || SOCKET_FAILED_WITH(ENOTCONN) ? 0 : TCP_CLOSED;
}

ssize_t tcp_receive(evutil_socket_t socket, void *bytes, size_t size) {
    const ssize_t got = recv((SocketHandle)socket, bytes, (SocketLength)size, 0);
    return got > 0 ? got : got < 0 && must_wait() ? 0 : TCP_CLOSED;
}

static evutil_socket_t connect_new_socket(NetAddress address, int type) {
    sockets_start();
    struct sockaddr_storage to;
    const size_t size = address_to_socket(address, &to);
    const evutil_socket_t made = (evutil_socket_t)socket(to.ss_family, type, 0);
    if (made == -1) {
        return -1;
    }
    evutil_make_socket_nonblocking(made);
    evutil_make_socket_closeonexec(made);
    if (connect((SocketHandle)made, (const struct sockaddr *)&to, (socklen_t)size) != 0 &&
        !must_wait()) {
        evutil_closesocket(made);
        return -1;
    }
    return made;
}

bool socket_has_route(NetAddress address) {
    const evutil_socket_t probe = connect_new_socket(address, SOCK_DGRAM);
    tcp_close(probe);
    return probe != -1;
}

evutil_socket_t tcp_connect(NetAddress address) {
    return connect_new_socket(address, SOCK_STREAM);
}

void tcp_set_option(evutil_socket_t socket, int level, int name, int value) {
    setsockopt((SocketHandle)socket, level, name, (const char *)&value, sizeof value);
}

void tcp_limit_unsent(evutil_socket_t socket, int bytes) {
#ifdef TCP_NOTSENT_LOWAT
    tcp_set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, bytes);
#else
    (void)socket, (void)bytes;
#endif
}

bool tcp_make_pair(evutil_socket_t pair[2]) {
    sockets_start();
    if (evutil_socketpair(PAIR_FAMILY, SOCK_STREAM, 0, pair) != 0) {
        pair[0] = pair[1] = -1;
        return false;
    }
    for (int i = 0; i < 2; i++) {
        evutil_make_socket_nonblocking(pair[i]);
        evutil_make_socket_closeonexec(pair[i]);
        tcp_set_option(pair[i], IPPROTO_TCP, TCP_NODELAY, 1);
    }
    return true;
}

void tcp_close(evutil_socket_t socket) {
    if (socket != -1) {
        evutil_closesocket(socket);
    }
}
