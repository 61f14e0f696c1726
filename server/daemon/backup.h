/* --admin backup and --restore. Each runs in the operator's own process and not in the server's, so
 * a large state costs the server no memory and no time. Each returns the exit status. */
#pragma once

#include "server/daemon/options.h"

/* True if that is what --admin asks for. */
bool backup_is_asked_for(const Options *options);
/* Writes the state of the running server to standard output. */
int backup_write(const Options *options);
/* Checks the backup that --restore names, and makes it the state of a folder that no server has. */
int backup_restore(const Options *options);
