/* pong-server --status: what a server says of itself, as JSON. It is also the health check. */
#pragma once

#include "server/daemon/options.h"

/* Returns the exit status. */
int status_print(const Options *options);
