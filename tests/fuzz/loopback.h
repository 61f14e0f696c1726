/* TCP on loopback, for the fuzzers of HTTP. */
#pragma once

#include "shared/web/tcp.h"
#include "tests/fuzz/fuzz.h"

/* Returns a listening socket on a spare port. */
static inline int fuzz_listen(NetAddress *address) {
    struct sockaddr_storage own;
    socklen_t size = (socklen_t)address_to_socket((NetAddress){ip_loopback(), 0}, &own);
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    REQUIRE(bind(listener, (struct sockaddr *)&own, size) == 0 && listen(listener, 1) == 0);
    getsockname(listener, (struct sockaddr *)&own, &size);
    *address = address_from_socket((struct sockaddr *)&own);
    return listener;
}

/* Leaves no port waiting, which a million runs would use up. */
static inline void fuzz_reset(int socket) {
    setsockopt(socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    tcp_close(socket);
}
