/* What the operator asked for, on the command line and in the environment. */
#pragma once

#include "server/daemon/log.h"
#include "server/server.h"
#include "shared/cli/cli.h"

#define PROGRAM "pong-server"
#define ADMIN_COMMANDS                                                                             \
    "players, rooms, bans, table CODE, backup, kick ID, ban ID|RANGE, unban RANGE or say TEXT"
#define NO_RESOURCES "The system gives no more memory, threads or files. Raise its limits."

typedef struct Options {
    Name name;
    int port;
    bool port_given;
    const char *platform_port; /* PORT, if that is where `port` came from */
    Ip bind_ip;
    Invite public_address; /* no host when there is none */
    int web_off;           /* the index in on|off */
    WebOptions web;
    int max_players, max_per_address, points;
    Level level;
    const char *password_file, *password_variable;
    const char *state_dir;         /* empty for the default */
    const char *state_directories; /* STATE_DIRECTORY, a list split by colons; or NULL */
    const char *secret;            /* PONG_SECRET, or NULL */
    const char *restore;           /* a file, "-" or NULL */
    NetAddress metrics;            /* port 0 when off */
    int drain_seconds;
    int log_format; /* a LogFormat */
    bool status;
    const char *status_address;
    bool has_admin;
    char admin[CLI_LINE_SIZE];
} Options;

/* Returns CLI_PROCEED, or the status with which to exit. */
int options_read(Options *options, int argc, char **argv);

/* True if the state's folder, or "none", was given, and so does not depend on the port. */
bool options_name_the_state(const Options *options);
bool options_want_no_state(const Options *options);

/* Points out each PONG_ variable that means nothing to the server. */
void options_warn_of_unknown_variables(Log *log);
