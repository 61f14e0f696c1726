/* Works out why a state folder cannot be used, since SQLite says only "disk I/O error". */
#pragma once

#include "shared/cli/cli.h"

/* This process's user id, or 0 on Windows. */
unsigned state_user_id(void);

/* False only if it is certain that no server has left a state in the folder. */
bool state_may_exist(const char *folder);

/* True if this user lacks the rights to the folder or to one of the state's files. */
bool state_is_forbidden(const char *folder);

/* Names the cause, this user's id and the cure. `cause` is used if no file's rights explain it. */
void state_explain_trouble(const char *folder, const char *cause, char text[CLI_LINE_SIZE]);
