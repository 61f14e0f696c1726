/* The state folder: which one it is, its lock, and the store in it. */
#pragma once

#include "server/daemon/options.h"
#include "server/store/store.h"
#include "shared/os/os.h"

#include <stdatomic.h>

#define DATABASE_NAME "state.db"
#define LOCK_NAME "lock"

typedef struct StatePath {
    char text[OS_PATH_SIZE + 48];
} StatePath;

typedef struct State {
    Log *log;
    char folder[OS_PATH_SIZE];   /* empty when the server runs from memory */
    char warning[CLI_LINE_SIZE]; /* for the log, once the server has started; may be empty */
    StatePath database;
    FILE *lock;             /* the store's thread takes it again if the folder is deleted */
    atomic_bool was_remade; /* that has happened, and the folder lacks its admin socket */
    Store *store;
    StoredState stored;
    int rooms_restored;
} State;

/* A file in the folder. */
StatePath state_path(const char *folder, const char *name);
/* Makes the folder if need be, and holds it until fclose. NULL on failure, with errno set: to
 * EAGAIN if a server has it. */
FILE *state_lock_folder(const char *folder);

/* --state-dir, or else the default. False for "none", and if there is no home to put it in. */
bool state_find_folder(const Options *options, char folder[OS_PATH_SIZE]);

/* On failure it prints why. */
bool state_open(State *state, const Options *options, Log *log);
/* Hands the stored rooms and bans to a server that has not started to run. */
void state_restore(State *state, Server *server);
/* Call every few seconds, so that bans end by the calendar. */
void state_follow_calendar(Server *server);
/* False while the server runs from memory, or writes fail. */
bool state_is_saved(const State *state);
/* Writes what is waiting, and frees the folder for the next server. */
void state_close(State *state);
