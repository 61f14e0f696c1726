/* pong-server: the dedicated server. */
#include "server/daemon/admin_socket.h"
#include "server/daemon/backup.h"
#include "server/daemon/control.h"
#include "server/daemon/password.h"
#include "server/daemon/status.h"
#include "shared/cli/cli.h"
#include "shared/os/os.h"

#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* Finds the address that players type. Returns a caveat to print after it, if it is a guess. */
static const char *find_address(const Options *options, Invite *found) {
    Invite address = options->public_address;
    const bool guessed = address.host[0] == '\0';
    if (guessed) {
        const Ip own = ip_is_any(options->bind_ip) ? os_default_address() : options->bind_ip;
        address_format_ip(ip_is_any(own) ? ip_loopback() : own, address.host);
    }
    *found = address;
    if (!guessed) {
        return "";
    }
    return ip_equal(options->bind_ip, ip_loopback())
               ? " (on this machine only)"
               : " (behind Docker or a router, the outer address instead: see --public-address)";
}

static void log_start(Log *log, const Options *options, const Server *server, const State *state,
                      bool has_password) {
    Invite direct;
    const char *caveat = find_address(options, &direct);
    char address[ADDRESS_SIZE];
    char page[ADDRESS_SIZE] = "";
    invite_format_address(&direct, address);
    const ServerWeb *web = server_web(server);
    if (web->has_page) {
        const Invite *public_url = &options->web.public_url;
        invite_format_page(public_url->host[0] != '\0' ? public_url : &direct, page);
    }
    char message[CLI_LINE_SIZE];
    snprintf(message, sizeof message, "Listening on UDP %sport %d%s. Players %s%s%stype: pong %s%s",
             web->listening ? "and TCP " : "", options->port,
             options->platform_port != NULL ? ", which PORT names" : "",
             web->has_page ? "open " : "", page, web->has_page ? " or " : "", address, caveat);
    char fingerprint[FINGERPRINT_CHARACTERS + 1];
    const Fingerprint own = server_fingerprint(server);
    fingerprint_format(&own, fingerprint);

    cJSON *line = log_begin("started");
    log_add_text(line, "message", message);
    log_add_text(line, "name", options->name.text);
    log_add_text(line, "version", PONG_VERSION);
    cJSON_AddNumberToObject(line, "port", options->port);
    cJSON_AddNumberToObject(line, "max_players", options->max_players);
    cJSON_AddBoolToObject(line, "needs_password", has_password);
    log_add_text(line, "fingerprint", fingerprint);
    log_add_text(line, "state", state->folder[0] != '\0' ? state->folder : "none");
    cJSON_AddNumberToObject(line, "rooms_restored", state->rooms_restored);
    log_end(log, line);
    if (state->warning[0] != '\0') {
        log_warning(log, "%s", state->warning);
    }
}

static void log_warnings(Log *log, const Options *options, const Server *server,
                         const Password *password) {
    options_warn_of_unknown_variables(log);
    if (password->from_file && options->password_variable != NULL) {
        log_warning(log, "PONG_PASSWORD is ignored, because there is a password file.");
    }
    if (options->secret != NULL && !options_want_no_state(options)) {
        log_warning(log, "PONG_SECRET is ignored, because it needs --state-dir none.");
    }
    if (options->web.address_header[0] != '\0' && options->web.proxies.count == 0) {
        log_warning(log, "--address-header is ignored, because there is no --trusted-proxy.");
    }
    password_warn_if_wrapped(password, log);
    if (server_web(server)->problem[0] != '\0') {
        log_warning(log, "%s", server_web(server)->problem);
    }
    if (!server_has_full_buffer(server)) {
        log_warning(log, "The system queues under 4 MiB of datagrams. For hundreds of players, set "
                         "net.core.rmem_max=4194304 on the host.");
    }
}

static int serve(const Options *options, Password *password, Log *log) {
    State state;
    if (!state_open(&state, options, log)) {
        return EXIT_FAILURE;
    }
    IdentitySeed identity;
    static_assert(sizeof identity == sizeof state.stored.identity_seed, "the same seed");
    memcpy(&identity, state.stored.identity_seed, sizeof identity);
    Journal journal;
    const ServerOptions server_options = {
        .hooks = journal_start(&journal, log),
        .address = {options->bind_ip, (uint16_t)options->port},
        .web = options->web,
        .public_address = options->public_address,
        .name = options->name,
        .password = password->text,
        .identity = &identity,
        .lobby.storage = store_hooks(state.store),
        .lobby.max_players = options->max_players,
        .lobby.max_per_address = options->max_per_address,
        .lobby.points = options->points,
        .lobby.level = options->level,
        .lobby.signed_invites = options->secret != NULL && options_want_no_state(options),
        .drain_us = options->drain_seconds * SECOND,
    };
    ServerError error;
    Server *server = server_open(&server_options, &error);
    if (server == NULL) {
        state_close(&state);
        return cli_fail(PROGRAM, EXIT_FAILURE, "%s", error.text);
    }
    Control *control = control_open(options, &journal, server, &state, password);
    const bool started = control != NULL;
    int status = EXIT_FAILURE;
    if (started) {
        state_restore(&state, server);
        log_start(log, options, server, &state, password->text[0] != '\0');
        log_warnings(log, options, server, password);
        status = control_run(control) ? EXIT_SUCCESS : cli_fail(PROGRAM, status, NO_RESOURCES);
        control_close(control);
    }
    /* Before the port is free, so that a server which gets the port gets the folder too. */
    state_close(&state);
    server_close(server);
    if (started) {
        log_end(log, log_begin("stopped"));
    }
    return status;
}

int main(int argc, char **argv) {
    Options options;
    int status = options_read(&options, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    if (options.status) {
        return status_print(&options);
    }
#ifndef _WIN32
    signal(SIGPIPE, SIG_IGN); /* the log's reader, or an HTTP client, has gone */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size then acts like a full disk */
#endif
    if (options.restore != NULL) {
        return backup_restore(&options);
    }
    if (backup_is_asked_for(&options)) {
        return backup_write(&options);
    }
    if (options.has_admin) {
        return admin_socket_ask(&options, (char[OS_PATH_SIZE]){0});
    }
    Password password;
    char problem[CLI_LINE_SIZE];
    if (!password_read(options.password_file, options.password_variable, &password, problem)) {
        return cli_fail(PROGRAM, EXIT_USAGE, "%s", problem);
    }
    Log *log = log_open((LogFormat)options.log_format);
    if (log == NULL) {
        return cli_fail(PROGRAM, EXIT_FAILURE, NO_RESOURCES);
    }
    status = serve(&options, &password, log);
    log_close(log);
    return status;
}
