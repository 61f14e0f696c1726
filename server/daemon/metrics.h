/* The server's figures, in Prometheus's text format. */
#pragma once

#include "server/daemon/journal.h"

#include <event2/buffer.h>

void metrics_write(struct evbuffer *out, const Journal *journal, const ServerStats *stats,
                   int max_players, bool state_saved);
