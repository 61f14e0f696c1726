/* Makes this program the one that opens pong:// links, for this user. Only Windows needs to be
 * told by the program: on Linux the package's desktop file does it. */
#pragma once

#include <stdbool.h>

bool url_handler_is_settable(void);
/* False too if the links open another copy, as after the folder was moved. */
bool url_handler_is_set(void);
/* False if the system refused. */
bool url_handler_set(bool on);
