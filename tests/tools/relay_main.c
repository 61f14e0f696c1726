/* pong-relay: a bad link between real processes, steered by lines on standard input. */
#include "shared/base/minmax.h"
#include "shared/cli/cli.h"
#include "shared/os/os.h"
#include "shared/protocol/invite.h"
#include "tests/tools/relay.h"

#include <arpa/inet.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char PROGRAM[] = "pong-relay";
static const char ABOUT[] =
    "Relays one player's UDP from a loopback port to the server at IP:PORT, over a modelled link.\n"
    "It runs until its standard input ends, and answers each of these lines with \"ok MS\":\n"
    "  blackout [up|down]  let nothing through, or nothing in that direction\n"
    "  alter PERCENT       damage this share of the datagrams\n"
    "  restore             end both\n"
    "  rebind [up]         change the source port; with up, the old one still receives";

static const char *parse_link(const char *text, void *to) {
    const LinkModel **model = to;
    *model = link_model_named(text);
    return *model == NULL ? "There is no such link. Choose one from tests/tools/links.c." : NULL;
}

static bool obey(Relay *relay, const char *line) {
    RelayFaults *faults = relay_faults(relay);
    if (strcmp(line, "blackout") == 0) {
        faults->cut_up = faults->cut_down = true;
    } else if (strcmp(line, "blackout up") == 0) {
        faults->cut_up = true;
    } else if (strcmp(line, "blackout down") == 0) {
        faults->cut_down = true;
    } else if (strncmp(line, "alter ", 6) == 0) {
        faults->altered_percent = (int)clamp64(strtol(line + 6, NULL, 10), 0, 100);
    } else if (strcmp(line, "restore") == 0) {
        *faults = (RelayFaults){0};
    } else if (strcmp(line, "rebind") == 0 || strcmp(line, "rebind up") == 0) {
        relay_rebind(relay, strcmp(line, "rebind up") == 0);
    } else {
        return false;
    }
    return true;
}

static int serve(const RelayOptions *options) {
    Relay *relay = relay_open(options);
    if (relay == NULL) {
        return cli_fail(PROGRAM, EXIT_FAILURE, "Cannot listen on port %d: %s. Try another --port.",
                        options->port, strerror(errno));
    }
    cli_print("Listening on 127.0.0.1:%d", relay_port(relay));
    setvbuf(stdin, NULL, _IONBF, 0); /* a line in a buffer would not wake the relay */
    char line[64];
    while (relay_run(relay, STDIN_FILENO), fgets(line, sizeof line, stdin) != NULL) {
        line[strcspn(line, "\r\n")] = '\0';
        if (obey(relay, line)) {
            cli_print("ok %.3f", (double)os_now_us() / MILLISECOND);
        } else {
            cli_fail(PROGRAM, EXIT_USAGE, "There is no command \"%s\". See --help.", line);
        }
    }
    relay_close(relay);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    RelayOptions relay = {.model = link_model_named("lan"), .server = {.sin_family = AF_INET}};
    int port = 0;
    int seed = 1;
    const char *target = "";
    const char *record = NULL;
    const CliOption options[] = {
        {"port", "N", .kind = CLI_INTEGER, .to = &port, .min = 1, .max = UINT16_MAX,
         .help = "Listen here, and not on a spare port"},
        {"link", "NAME", .kind = CLI_CUSTOM, .to = &relay.model, .parse = parse_link,
         .help = "lan (the default), city, wifi, ocean, awful, uneven or another model"},
        {"player", "N", .kind = CLI_INTEGER, .to = &relay.player, .max = 1,
         .help = "Which of an uneven link's two round trips"},
        {"seed", "N", .kind = CLI_INTEGER, .to = &seed, .max = INT_MAX, .help = "For the link"},
        {"record", "FILE", .kind = CLI_TEXT, .to = &record,
         .help = "Write a line for each datagram: ms, up or down, and its bytes in hex"},
        {0},
    };
    const int status =
        cli_parse(&(Cli){PROGRAM, "[OPTIONS] IP:PORT", ABOUT, options, &target}, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    Invite server;
    if (invite_parse_address(target, &server) != NULL ||
        inet_pton(AF_INET, server.host, &relay.server.sin_addr) != 1) {
        return cli_fail(PROGRAM, EXIT_USAGE, "Name the server as IP:PORT, like 127.0.0.1:7664.");
    }
    relay.server.sin_port = htons(server.port);
    relay.port = (uint16_t)port;
    relay.seed = (uint64_t)seed;
    if (record != NULL && (relay.record = fopen(record, "wb")) == NULL) {
        return cli_fail(PROGRAM, EXIT_FAILURE, "Cannot write %s: %s. Choose another file.", record,
                        strerror(errno));
    }
    return serve(&relay);
}
