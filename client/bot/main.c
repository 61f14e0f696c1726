/* pong-bot: players without a window, for tests, for sizing a server, and for people's own
 * programs to play through. */
#include "client/bot/command_words.h"
#include "client/bot/swarm.h"
#include "client/online/invitation.h"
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
/* Each is a process. */
enum { BRAIN_LIMIT = 100 };

typedef struct Arguments {
    SwarmOptions swarm;
    const char *where, *trace;
    char password[CLI_SECRET_SIZE];
    bool create, computer, host, tunnel, has_rules;
    bool has_level, has_skill;
    int port, rival;
    CommandWords brain;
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
    BotPlayerOptions *player = &to->swarm.player;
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
        {"tunnel", .kind = CLI_FLAG, .to = &to->tunnel,
         .help = "With --host, get a link that works from anywhere, through Cloudflare"},
        {"public-url", "URL", .kind = CLI_CUSTOM, .to = &to->public_url,
         .parse = web_parse_public_url, .help = PUBLIC_URL_HELP ", with --host"},
        {"trusted-proxy", "RANGE,...", .kind = CLI_CUSTOM, .to = &to->proxies,
         .parse = web_parse_trusted_proxies, .help = TRUSTED_PROXY_HELP ", with --host"},
        {"websocket", .kind = CLI_FLAG, .to = &connection->websocket_only,
         .help = "Use the server's WebSocket, without trying UDP"},
        {"name", "NAME", .kind = CLI_NAME, .to = &connection->join.name, .help = "Shown to others"},
        {"level", "LEVEL", .kind = CLI_LEVEL, .to = &connection->join.level,
         .given = &to->has_level, .help = "The computer's"},
        {"rival", "N", .kind = CLI_INTEGER, .to = &to->rival, .min = 1, .max = RIVAL_COUNT,
         .help = "Play that rung of the ladder, as --computer plays a level"},
        RULES_OPTIONS(&connection->join.rules, &to->has_rules),
        CUP_OPTIONS(&connection->join.cup),
        {"password", "TEXT", "PONG_PASSWORD", CLI_SECRET, .to = to->password,
         .help = "The server's password"},
        {"players", "N", .kind = CLI_INTEGER, .to = &to->swarm.players, .min = 1, .max = 10000,
         .help = "How many to run; above 150, the server needs --max-per-address 0"},
        {"seconds", "S", .kind = CLI_DECIMAL, .to = &seconds, .max = INT_MAX,
         .help = "Leave after this long; 0 plays until interrupted"},
        {"matches", "N", .kind = CLI_INTEGER, .to = &to->swarm.matches, .min = 1, .max = INT_MAX,
         .help = "Leave after this many matches"},
        {"brain", "COMMAND", .kind = CLI_CUSTOM, .to = &to->brain, .parse = command_words_parse,
         .help = "Let this program play. It reads a line of JSON for each frame, and prints the y "
                 "for its paddle"},
        {"fast", .kind = CLI_FLAG, .to = &player->fast,
         .help = "Play the computer in virtual time, waiting for each of a brain's answers; one "
                 "match, unless --matches or --seconds says otherwise"},
        {"save-replays", "FOLDER", .kind = CLI_TEXT, .to = &player->replay_folder,
         .help = "Keep each match there, for pong --replay"},
        {"seed", "N", .kind = CLI_INTEGER, .to = &seed, .max = INT_MAX,
         .help = "For the players' habits and errors and, with --fast, the computer's"},
        {"skill", "SKILL", .kind = CLI_CUSTOM, .to = &player->skill, .parse = parse_skill,
         .given = &to->has_skill, .help = BOT_SKILL_CHOICES " (default: good)"},
        {"trace", "FILE", .kind = CLI_TEXT, .to = &to->trace,
         .help = "Write what each of the first player's frames draws"},
        {"seat-folder", "FOLDER", .kind = CLI_TEXT, .to = &to->swarm.seat_folder,
         .help = "Keep who the players are here, and take back a seat that a crash left"},
        {0},
    };
    const Cli cli = {PROGRAM, "[OPTIONS] ADDRESS|INVITE", ABOUT, options, &to->where};
    const int status = cli_parse(&cli, argc, argv);
    to->swarm.length_us = (Micros)(seconds * SECOND);
    to->swarm.seed = (uint64_t)seed;
    return status;
}

/* This and choose_game return NULL, or what is wrong with the arguments. */
static const char *choose_players(Arguments *arguments) {
    SwarmOptions *swarm = &arguments->swarm;
    if (arguments->rival > 0) {
        if (arguments->has_level || arguments->create || arguments->host) {
            return "--rival chooses the opponent. Leave out --level, --create and --host.";
        }
        arguments->computer = true;
        swarm->connection.join.level = rival_level(arguments->rival);
    }
    if (arguments->brain.words[0] != NULL) {
        if (arguments->has_skill) {
            return "--skill is for pong-bot's own play. With --brain, did you mean --level?";
        }
        if (swarm->players > BRAIN_LIMIT) {
            return "Each player runs the brain as a process. Run at most 100 --players.";
        }
        swarm->player.brain = arguments->brain.words;
    }
    if (swarm->player.fast) {
        if (!arguments->computer || arguments->where != NULL || swarm->seat_folder != NULL) {
            return "--fast needs --computer or --rival N, and no address or --seat-folder.";
        }
        if (swarm->matches == 0 && swarm->length_us == 0) {
            swarm->matches = 1;
        }
    }
    return NULL;
}

static const char *choose_game(Arguments *arguments) {
    ConnectionOptions *connection = &arguments->swarm.connection;
    if (arguments->create + arguments->computer + arguments->host > 1) {
        return "Choose only one of --create, --computer and --host.";
    }
    if (arguments->has_rules && !arguments->create && !arguments->computer && !arguments->host) {
        return "Whoever opens a room chooses its rules. Add --create, --computer or --host.";
    }
    if (arguments->tunnel && !arguments->host) {
        return "--tunnel goes with --host.";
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

typedef struct HostedRoom {
    Hosting *hosting;
    bool wants_tunnel;
    char printed[INVITE_SIZE]; /* the latest link */
} HostedRoom;

static void follow_invite(void *context) {
    HostedRoom *room = context;
    if (room->wants_tunnel) {
        room->wants_tunnel = false;
        hosting_open_tunnel(room->hosting);
    }
    const Invitation invitation = hosting_invite(room->hosting);
    char url[INVITE_SIZE];
    invitation_url(&invitation, url);
    if (invitation.settled && strcmp(url, room->printed) != 0) {
        memcpy(room->printed, url, sizeof url);
        invitation_print(&invitation);
    }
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
        connection->join.owner_key = hosting_own_token(hosting);
    }
    return hosting;
}

static int report(const SwarmResult *result, int players) {
    const Totals *totals = &result->totals;
    int status = EXIT_SUCCESS;
    if (result->failed > 0 && players > 1 && result->joined > 0) {
        status = cli_fail(PROGRAM, EXIT_FAILURE, "%d of %d players failed. %s", result->failed,
                          players, result->problem.chars);
    } else if (result->failed > 0) {
        status = cli_fail(PROGRAM, EXIT_FAILURE, "%s", result->problem.chars);
    }
    if (result->joined > 0 || result->failed == 0) {
        cli_print("{\"seated\":%d,\"points_won\":%d,\"points_lost\":%d,\"returns\":%d,"
                  "\"overruled\":%d,\"dropped\":%d,\"stand_ins\":%d,\"matches\":%d,"
                  "\"matches_won\":%d,\"matches_lost\":%d,\"failed\":%d,"
                  "\"frames\":%" PRId64 ",\"skipped_frames\":%" PRId64 ",\"missed_frames\":%" PRId64
                  "}",
                  totals->seated, totals->points_won, totals->points_lost, totals->returns,
                  totals->overruled, result->dropped, totals->stand_ins, totals->matches,
                  totals->matches_won, totals->matches_lost, result->failed, result->frames,
                  result->skipped_frames, result->missed_frames);
    }
    return status;
}

static int play(Arguments *arguments) {
    os_allow_open_files(FILES_PER_PLAYER * (arguments->swarm.players + 1));
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    Failure failure;
    HostedRoom room = {.wants_tunnel = arguments->tunnel};
    arguments->swarm.connection.local = arguments->where == NULL && !arguments->host;
    if (arguments->host) {
        room.hosting = start_hosting(arguments, &failure);
        if (room.hosting == NULL) {
            return cli_fail(PROGRAM, EXIT_FAILURE, "%s", failure_text(ENGLISH, &failure).chars);
        }
        arguments->swarm.each_frame = follow_invite;
        arguments->swarm.context = &room;
    }
    const SwarmResult result = swarm_run(&arguments->swarm);
    hosting_stop(room.hosting);
    return report(&result, arguments->swarm.players);
}

static int cannot_trace(const char *path) {
    return cli_fail(PROGRAM, EXIT_FAILURE, "Cannot write the trace %s: %s. Choose another file.",
                    path, strerror(errno));
}

int main(int argc, char **argv) {
    Trace trace = {0};
    Arguments arguments = {.swarm = {.connection = {.join = {.name = {"Bot"}, .bot = true}},
                                     .players = 1,
                                     .player = {.skill = BOT_GOOD, .stop = &stopped},
                                     .trace = &trace}};
    int status = read_options(&arguments, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    const char *problem = choose_players(&arguments);
    if (problem == NULL) {
        problem = choose_game(&arguments);
    }
    if (problem == NULL) {
        Join *join = &arguments.swarm.connection.join;
        problem = cup_options_finish(&join->cup, join->rules, arguments.create || arguments.host);
    }
    if (problem != NULL) {
        return cli_fail(PROGRAM, EXIT_USAGE, "%s", problem);
    }
    const char *folder = arguments.swarm.player.replay_folder;
    if (folder != NULL && !os_make_folder(folder)) {
        return cli_fail(PROGRAM, EXIT_FAILURE, "Cannot make the folder %s: %s. Choose another.",
                        folder, strerror(errno));
    }
    if (arguments.trace != NULL && !trace_open(&trace, arguments.trace)) {
        return cannot_trace(arguments.trace);
    }
    status = play(&arguments);
    return trace_close(&trace) || status != EXIT_SUCCESS ? status : cannot_trace(arguments.trace);
}
