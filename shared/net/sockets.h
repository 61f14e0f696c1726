/* The system's socket headers, under one name on Linux and Windows. */
#pragma once

#include <errno.h>

#ifdef _WIN32
#include <ws2tcpip.h>
#define SOCKET_FAILED_WITH(name) (WSAGetLastError() == WSA##name)
#define SOCKET_CLEAR_ERROR() WSASetLastError(0)
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <sys/socket.h>
#define SOCKET_FAILED_WITH(name) (errno == (name))
#define SOCKET_CLEAR_ERROR() (errno = 0)
#endif

/* Windows needs this before any other call on sockets or names. Any thread may call it. */
static inline void sockets_start(void) {
#ifdef _WIN32
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
#endif
}
