#include "client/screens/arguments.h"

#include "client/language/languages.h"
#include "client/storage/player_url.h"
#include "shared/cli/cli.h"
#include "shared/cli/rules_options.h"

#include <strings.h>

static const char ABOUT[] =
    "Pong, against the computer or a friend, at any ping. With no arguments, opens the menu.\n"
    "\n"
    "  ADDRESS   HOST or HOST:PORT: a quick match on that server\n"
    "  INVITE    a web link, or pong://HOST[:PORT]/CODE: join that room\n"
    "\n"
    "W and S, or Up and Down, move the paddle; so do the mouse and a game controller.";

typedef struct Choices {
    const char *address;
    bool computer, host, create;
    int port;
} Choices;

static const char *contradiction(const Choices *choices, const Arguments *arguments) {
    const int modes = choices->computer + choices->host + choices->create +
                      (arguments->replay != NULL) + arguments->request.two_players;
    if (modes > 1) {
        return "choose just one of --computer, --two-players, --host, --create and --replay";
    }
    if (choices->address != NULL && (choices->host || arguments->replay != NULL)) {
        return "--host and --replay take no address; leave one of them out";
    }
    if (choices->address != NULL && arguments->request.two_players) {
        return "--two-players plays on this machine; leave out the address";
    }
    if (arguments->request.rival > 0 && (choices->address != NULL || modes > choices->computer ||
                                         arguments->level != LEVEL_UNSET)) {
        return "--rival plays on this machine, at its own level; leave out the other ways to play";
    }
    if (choices->create && choices->address == NULL) {
        return "--create needs a server's address; to host on this machine, use --host";
    }
    if (arguments->request.server.has_code && modes > 0) {
        return "an invite names its room; give just HOST[:PORT] with --create or --computer";
    }
    if (choices->port != 0 && !choices->host) {
        return "--port goes with --host; to dial a port, write HOST:PORT";
    }
    const VisitRequest *request = &arguments->request;
    if ((request->public_url.host[0] != '\0' || request->proxies.count > 0) && !choices->host) {
        return "--public-url and --trusted-proxy go with --host";
    }
    if (request->tunnel && !choices->host) {
        return "--tunnel goes with --host";
    }
    if (request->big_screen && !choices->host && !choices->create && !request->server.has_code) {
        return "--screen needs a private room: an invite, --create or --host";
    }
    if (request->websocket_only && choices->address == NULL) {
        return "--websocket needs a server's address or an invite";
    }
    return NULL;
}

static int make_request(const Choices *choices, Arguments *arguments) {
    VisitRequest *request = &arguments->request;
    const char *problem =
        choices->address ? invite_parse(choices->address, &request->server) : NULL;
    problem = problem != NULL ? problem : contradiction(choices, arguments);
    if (problem == NULL) {
        problem =
            cup_options_finish(&request->cup, request->rules, choices->create || choices->host);
    }
    if (problem != NULL) {
        return cli_fail("pong", EXIT_USAGE, "%s", problem);
    }
    request->kind = choices->address != NULL                                          ? VISIT_SERVER
                    : choices->host                                                   ? VISIT_HOST
                    : choices->computer || request->rival > 0 || request->two_players ? VISIT_ALONE
                                                                                      : VISIT_NONE;
    request->mode = choices->create ? JOIN_CREATE : choices->computer ? JOIN_COMPUTER : JOIN_QUICK;
    request->port = (uint16_t)choices->port;
    return CLI_PROCEED;
}

static int read_language(Arguments *arguments) {
    if (arguments->language == NULL || strcasecmp(arguments->language, "auto") == 0) {
        return CLI_PROCEED;
    }
    const Language *language = language_choose(arguments->language);
    if (language != NULL) {
        arguments->language = language->tag;
        return CLI_PROCEED;
    }
    Text tags = verbatim("auto");
    for (int i = 0; i < LANGUAGE_COUNT; i++) {
        tags = verbatim("%s, %s", tags.chars, LANGUAGES[i].tag);
    }
    return cli_fail("pong", EXIT_USAGE, "--language takes one of: %s", tags.chars);
}

int arguments_parse(Arguments *arguments, int argc, char **argv) {
    Choices choices = {0};
    *arguments = (Arguments){0};
    const CliOption options[] = {
        {"computer", .to = &choices.computer,
         .help = "Play the computer, here or on the server at ADDRESS"},
        {"two-players", .to = &arguments->request.two_players,
         .help = "Two people at this machine: W and S against Up and Down"},
        {"host", .to = &choices.host, .help = "Host a room for a friend, and print its invite"},
        {"port", "N", .kind = CLI_INTEGER, .to = &choices.port, .min = 1, .max = UINT16_MAX,
         .help = "The port to host on, instead of 7664 or the next free one"},
        {"tunnel", .to = &arguments->request.tunnel,
         .help = "With --host, get a link that works from anywhere, through Cloudflare"},
        {"public-url", "URL", .kind = CLI_CUSTOM, .to = &arguments->request.public_url,
         .parse = web_parse_public_url, .help = PUBLIC_URL_HELP ", with --host"},
        {"trusted-proxy", "RANGE,...", .kind = CLI_CUSTOM, .to = &arguments->request.proxies,
         .parse = web_parse_trusted_proxies, .help = TRUSTED_PROXY_HELP ", with --host"},
        {"websocket", .to = &arguments->request.websocket_only,
         .help = "Use the server's WebSocket, without trying UDP"},
        {"create", .to = &choices.create,
         .help = "Open a private room on the server at ADDRESS, and print its invite"},
        {"screen", .to = &arguments->request.big_screen,
         .help = "Be the room's big screen, with an invite, --create or --host"},
        {"replay", "FILE", .kind = CLI_TEXT, .to = &arguments->replay,
         .help = "Watch a saved match"},
        {"name", "NAME", .kind = CLI_NAME, .to = &arguments->name,
         .help = "What other players see"},
        {"language", "TAG", .kind = CLI_TEXT, .to = &arguments->language,
         .help = "The language for this run, such as pt-BR, or auto for the system's"},
        {"level", "LEVEL", .kind = CLI_LEVEL, .to = &arguments->level,
         .help = "How well the computer plays"},
        {"rival", "N", .kind = CLI_INTEGER, .to = &arguments->request.rival, .min = 1,
         .max = RIVAL_COUNT, .help = "Play that rung of the ladder, if it is open"},
        RULES_OPTIONS(&arguments->request.rules, NULL),
        CUP_OPTIONS(&arguments->request.cup),
        {"password", "TEXT", "PONG_PASSWORD", CLI_SECRET, arguments->request.password,
         .help = "The server's password, or the one to ask of guests when hosting"},
        {"settings", "FILE", .kind = CLI_TEXT, .to = &arguments->settings,
         .help = "Use another settings file"},
        {"print-settings", .to = &arguments->print_settings,
         .help = "Print the settings in force, as a settings file, and exit"},
        {"print-records", .to = &arguments->print_records,
         .help = "Print your rating, wins and bests as JSON, and exit"},
        {"trace", "FILE", .kind = CLI_TEXT, .to = &arguments->trace,
         .help = "Write what each frame draws, as CSV"},
        {"keep-open", .to = &arguments->keep_open,
         .help = "If the game cannot be joined, say why in the window and do not exit"},
        {0}};
    const Cli cli = {"pong", "[OPTIONS] [ADDRESS | INVITE]", ABOUT, options, &choices.address};
    int status = cli_parse(&cli, argc, argv);
    if (status == CLI_PROCEED) {
        status = read_language(arguments);
    }
    if (status == CLI_PROCEED && choices.address != NULL &&
        player_url_read(choices.address, &(Invite){0}, &(MovingPlayer){0}) != PLAYER_URL_NONE) {
        arguments->player_url = choices.address;
        return status;
    }
    return status == CLI_PROCEED ? make_request(&choices, arguments) : status;
}
