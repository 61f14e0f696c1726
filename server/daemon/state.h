/* The state folder: which one it is, its lock, and the store in it. */
#pragma once

#include "server/daemon/options.h"
#include "server/store/store.h"
#include "shared/os/os.h"

typedef struct State {
    Log *log;
    char folder[OS_PATH_SIZE];   /* empty when the server runs from memory */
    char warning[CLI_LINE_SIZE]; /* for the log, once the server has started; may be empty */
    FILE *lock;
    Store *store;
    StoredState stored;
    int rooms_restored;
} State;

/* --state-dir, or else the default. False for "none", and if there is no home to put it in. */
bool state_find_folder(const Options *options, char folder[OS_PATH_SIZE]);

/* On failure it prints why. */
bool state_open(State *state, const Options *options, Log *log);
/* Hands the stored rooms and bans to a server that has not started to run. */
void state_restore(State *state, Server *server);
/* Call every few seconds. It retries failed writes, and lets old invites and bans end. */
void state_tick(State *state, Server *server);
/* False while the server runs from memory, or writes fail. */
bool state_is_saved(const State *state);
/* Writes what is waiting, and frees the folder for the next server. */
void state_close(State *state);
