/* pong-bot: players without a window, for tests and for sizing a server. */
#include "client/bot/swarm.h"
#include "client/online/offer.h"
#include "client/wording/wording.h"
#include "shared/cli/rules_options.h"
#include "shared/os/os.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char PROGRAM[] = "pong-bot";
static const char ABOUT[] =
    "Plays Pong without a window, from the picture that would be drawn. ADDRESS is HOST[:PORT],\n"
    "for a quick match. The last line of output is JSON, summed over the players.";

/* A socket for each route that it dials at once. */
enum { FILES_PER_PLAYER = 20 };

typedef struct Arguments {
    SwarmOptions swarm;
    const char *where, *trace;
    char password[CLI_SECRET_SIZE];
    bool create, computer, host, has_rules;
    int port;
    Invite public_url;
    TrustedProxies proxies;
} Arguments;

/* A signal handler can reach nothing else. */
static volatile sig_atomic_t stopped;

static void stop(int number) {
    stopped = number;
}

static const char *parse_skill(const char *text, void *to) {
    return bot_skill_parse(text, to) ? NULL : "Choose " BOT_SKILL_CHOICES ".";
}

static int read_options(Arguments *to, int argc, char **argv) {
    ConnectionOptions *connection = &to->swarm.connection;
    connection->password = to->password;
    double seconds = 0;
    int seed = 1;
    const CliOption options[] = {
        {"create", .kind = CLI_FLAG, .to = &to->create,
         .help = "Open a private room, and print its invite"},
        {"computer", .kind = CLI_FLAG, .to = &to->computer,
         .help = "Play the computer; with no ADDRESS, on a server inside this program"},
        {"host", .kind = CLI_FLAG, .to = &to->host,
         .help = "Host a room, without asking the router, and print its invite"},
        {"port", "N", .kind = CLI_INTEGER, .to = &to->port, .min = 1, .max = UINT16_MAX,
         .help = "The port for --host"},
        {"public-url", "URL", .kind = CLI_CUSTOM, .to = &to->public_url,
         .parse = web_parse_public_url, .help = PUBLIC_URL_HELP ", with --host"},
        {"trusted-proxy", "RANGE,...", .kind = CLI_CUSTOM, .to = &to->proxies,
         .parse = web_parse_trusted_proxies, .help = TRUSTED_PROXY_HELP ", with --host"},
        {"websocket", .kind = CLI_FLAG, .to = &connection->websocket_only,
         .help = "Use the server's WebSocket, without trying UDP"},
        {"name", "NAME", .kind = CLI_NAME, .to = &connection->join.name, .help = "Shown to others"},
        {"level", "LEVEL", .kind = CLI_LEVEL, .to = &connection->join.level,
         .help = "The computer's"},
        RULES_OPTIONS(&connection->join.rules, &to->has_rules),
        {"password", "TEXT", "PONG_PASSWORD", CLI_SECRET, .to = to->password,
         .help = "The server's password"},
        {"players", "N", .kind = CLI_INTEGER, .to = &to->swarm.players, .min = 1, .max = 10000,
         .help = "How many to run; above 150, the server needs --max-per-address 0"},
        {"seconds", "S", .kind = CLI_DECIMAL, .to = &seconds, .max = INT_MAX,
         .help = "Leave after this long; 0 plays until interrupted"},
        {"seed", "N", .kind = CLI_INTEGER, .to = &seed, .max = INT_MAX,
         .help = "For the players' habits and errors"},
        {"skill", "SKILL", .kind = CLI_CUSTOM, .to = &to->swarm.skill, .parse = parse_skill,
         .help = BOT_SKILL_CHOICES " (default: good)"},
        {"trace", "FILE", .kind = CLI_TEXT, .to = &to->trace,
         .help = "Write what each of the first player's frames draws"},
        {"seat-folder", "FOLDER", .kind = CLI_TEXT, .to = &to->swarm.seat_folder,
         .help = "Note the first player's seat here, and take back one that a crash left"},
        {0},
    };
    const Cli cli = {PROGRAM, "[OPTIONS] ADDRESS|INVITE", ABOUT, options, &to->where};
    const int status = cli_parse(&cli, argc, argv);
    to->swarm.length_us = (Micros)(seconds * SECOND);
    to->swarm.seed = (uint64_t)seed;
    return status;
}

/* Returns NULL, or what is wrong with the arguments. */
static const char *choose_game(Arguments *arguments) {
    ConnectionOptions *connection = &arguments->swarm.connection;
    if (arguments->create + arguments->computer + arguments->host > 1) {
        return "Choose only one of --create, --computer and --host.";
    }
    if (arguments->has_rules && !arguments->create && !arguments->computer && !arguments->host) {
        return "Whoever opens a room chooses its rules. Add --create, --computer or --host.";
    }
    if (arguments->port != 0 && !arguments->host) {
        return "--port goes with --host. To dial another port, write HOST:PORT.";
    }
    if (arguments->where == NULL) {
        if (!arguments->computer && !arguments->host) {
            return "Name a server or an invite, as in: pong-bot localhost";
        }
        return arguments->computer && arguments->swarm.players > 1
                   ? "The server inside this program has one room. Name a server for --players."
                   : NULL;
    }
    if (arguments->host) {
        return "--host plays on this machine. Leave out the address, or use --create.";
    }
    connection->join.mode = arguments->create     ? JOIN_CREATE
                            : arguments->computer ? JOIN_COMPUTER
                                                  : JOIN_QUICK;
    const char *problem = invite_parse(arguments->where, &connection->server);
    if (problem == NULL && connection->server.has_code && connection->join.mode != JOIN_QUICK) {
        return "An invite names its room. Leave out --create and --computer, or give HOST[:PORT].";
    }
    if (problem == NULL && connection->server.https) {
        return "pong-bot speaks no TLS. Give the server's own HOST[:PORT], or a pong:// invite.";
    }
    return problem;
}

static Hosting *start_hosting(Arguments *arguments, Failure *failure) {
    ConnectionOptions *connection = &arguments->swarm.connection;
    Hosting *hosting = hosting_start(&(HostingOptions){.port = (uint16_t)arguments->port,
                                                       .public_url = arguments->public_url,
                                                       .proxies = arguments->proxies,
                                                       .name = connection->join.name,
                                                       .level = connection->join.level,
                                                       .password = connection->password},
                                     failure);
    if (hosting != NULL) {
        connection->server = hosting_own_invite(hosting);
        const HostingInvite hosted = hosting_invite(hosting);
        offer_print(&hosted);
    }
    return hosting;
}

static int report(const SwarmResult *result, int players) {
    const Totals *totals = &result->totals;
    int status = EXIT_SUCCESS;
    if (result->failed > 0 && players > 1 && result->joined > 0) {
        status = cli_fail(PROGRAM, EXIT_FAILURE, "%d of %d players failed. %s", result->failed,
                          players, failure_text(ENGLISH, &result->failure).chars);
    } else if (result->failed > 0) {
        status =
            cli_fail(PROGRAM, EXIT_FAILURE, "%s", failure_text(ENGLISH, &result->failure).chars);
    }
    if (result->joined > 0 || result->failed == 0) {
        cli_print("{\"seated\":%d,\"points_won\":%d,\"points_lost\":%d,\"returns\":%d,"
                  "\"overruled\":%d,\"dropped\":%d,\"stand_ins\":%d,\"matches\":%d,"
                  "\"matches_won\":%d,\"matches_lost\":%d,\"failed\":%d,"
                  "\"frames\":%" PRId64 ",\"skipped_frames\":%" PRId64 "}",
                  totals->seated, totals->points_won, totals->points_lost, totals->returns,
                  totals->overruled, result->dropped, totals->stand_ins, totals->matches,
                  totals->matches_won, totals->matches_lost, result->failed, result->frames,
                  result->skipped_frames);
    }
    return status;
}

static int play(Arguments *arguments) {
    os_allow_open_files(FILES_PER_PLAYER * (arguments->swarm.players + 1));
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    Failure failure;
    Hosting *hosting = NULL;
    arguments->swarm.connection.local = arguments->where == NULL && !arguments->host;
    if (arguments->host && (hosting = start_hosting(arguments, &failure)) == NULL) {
        return cli_fail(PROGRAM, EXIT_FAILURE, "%s", failure_text(ENGLISH, &failure).chars);
    }
    const SwarmResult result = swarm_run(&arguments->swarm);
    hosting_stop(hosting);
    return report(&result, arguments->swarm.players);
}

static int cannot_trace(const char *path) {
    return cli_fail(PROGRAM, EXIT_FAILURE, "Cannot write the trace %s: %s. Choose another file.",
                    path, strerror(errno));
}

int main(int argc, char **argv) {
    Trace trace = {0};
    Arguments arguments = {.swarm = {.connection = {.join.name = {"Bot"}},
                                     .players = 1,
                                     .skill = BOT_GOOD,
                                     .stop = &stopped,
                                     .trace = &trace}};
    int status = read_options(&arguments, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    const char *problem = choose_game(&arguments);
    if (problem != NULL) {
        return cli_fail(PROGRAM, EXIT_USAGE, "%s", problem);
    }
    if (arguments.trace != NULL && !trace_open(&trace, arguments.trace)) {
        return cannot_trace(arguments.trace);
    }
    status = play(&arguments);
    return trace_close(&trace) || status != EXIT_SUCCESS ? status : cannot_trace(arguments.trace);
}
