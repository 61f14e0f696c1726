/* The Unix socket in the state folder through which `pong-server --admin` reaches a running server.
 * Only the server's own user and root can open it.
 *
 * A request is one line: the game port of the intended server, or 0 for any, a space, and the
 * command. The reply is the exit status as one digit, then the text to print. */
#pragma once

#include "server/daemon/options.h"
#include "shared/os/os.h"

#include <event2/buffer.h>
#include <event2/event.h>

/* Writes the reply's text, and returns the exit status. */
typedef int AdminHandler(void *context, const char *command, struct evbuffer *reply);

typedef struct AdminSocket AdminSocket;

/* The caller holds the folder's lock. NULL on failure, with errno set. */
AdminSocket *admin_socket_open(struct event_base *base, const char *folder, int port,
                               AdminHandler *handler, void *context);
/* Only the holder of the folder's lock may remove the socket's file. NULL is allowed. */
void admin_socket_close(AdminSocket *admin, bool removes_file);

/* Sends --admin's command, prints any reply, and returns the exit status. `folder` receives the
 * state folder in which it found the server. */
int admin_socket_ask(const Options *options, char folder[OS_PATH_SIZE]);
