/* The thread beside the match loop. It takes signals, answers HTTP and --admin, and sums up the
 * refusals, so that none of those can delay a match. */
#pragma once

#include "server/daemon/journal.h"
#include "server/daemon/password.h"
#include "server/daemon/state.h"

typedef struct Control Control;

/* Binds the metrics port and catches signals, but acts on neither yet. On failure it prints why and
 * returns NULL. All the arguments must outlive it. */
Control *control_open(const Options *options, Journal *journal, Server *server, State *state,
                      Password *password);
/* Runs the server on this thread, with the control thread beside it, until a signal ends it. False
 * if the system gives no thread. */
bool control_run(Control *control);
void control_close(Control *control);
