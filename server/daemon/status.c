#include "server/daemon/status.h"

#include "shared/cli/cli.h"
#include "shared/net/enet/query_client.h"

#include <stdlib.h>

enum { TIMEOUT_US = 2 * SECOND };

static int print_answer(const QueryResult *answer) {
    const ServerInfo *server = &answer->server;
    char fingerprint[FINGERPRINT_CHARACTERS + 1];
    fingerprint_format(&server->fingerprint, fingerprint);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", server->name.text);
    cJSON_AddStringToObject(json, "version", server->version);
    cJSON_AddNumberToObject(json, "players", server->players);
    cJSON_AddNumberToObject(json, "max_players", server->max_players);
    cJSON_AddNumberToObject(json, "rooms", server->rooms);
    cJSON_AddBoolToObject(json, "needs_password", server->needs_password);
    cJSON_AddBoolToObject(json, "draining", server->draining);
    cJSON_AddStringToObject(json, "fingerprint", fingerprint);
    cJSON_AddNumberToObject(json, "ping_ms", (double)answer->round_trip_us / 1000);
    char line[CLI_LINE_SIZE];
    const bool printed = cJSON_PrintPreallocated(json, line, sizeof line, false);
    cJSON_Delete(json);
    if (!printed) {
        return cli_fail(PROGRAM, EXIT_FAILURE, NO_RESOURCES);
    }
    cli_print("%s", line);
    return EXIT_SUCCESS;
}

int status_print(const Options *options) {
    Invite target = {.port = (uint16_t)options->port};
    address_format_ip(ip_is_any(options->bind_ip) ? ip_loopback() : options->bind_ip, target.host);
    const char *problem =
        options->status_address == NULL ? NULL : invite_parse(options->status_address, &target);
    if (problem != NULL) {
        return cli_fail(PROGRAM, EXIT_USAGE, "--status cannot use that address. %s", problem);
    }
    const NetAddress address = {address_resolve(target.host).each[0], target.port};
    if (!ip_is_v4(address.ip)) {
        return cli_fail(PROGRAM, EXIT_FAILURE,
                        "Cannot find an IPv4 address for %s. Check the name.", target.host);
    }
    QueryResult answer;
    if (!query_and_wait(address, TIMEOUT_US, &answer)) {
        return cli_fail(PROGRAM, EXIT_FAILURE,
                        "No answer from %s:%d in 2 s. Check that the server is running, and that "
                        "its UDP port is open.",
                        target.host, target.port);
    }
    if (answer.server.protocol != PROTOCOL_VERSION) {
        return cli_fail(PROGRAM, EXIT_FAILURE,
                        "That server is version %s, and speaks protocol %d where this one speaks "
                        "%d. Ask with the same version.",
                        answer.server.version, answer.server.protocol, PROTOCOL_VERSION);
    }
    return print_answer(&answer);
}
