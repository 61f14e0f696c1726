#include "client/screens/arguments.h"

#include "shared/cli/cli.h"

#include <string.h>

static const char ABOUT[] =
    "Pong, against the computer or a friend, at any ping. With no arguments, opens the menu.\n"
    "\n"
    "  ADDRESS   HOST or HOST:PORT: a quick match on that server\n"
    "  INVITE    pong://HOST[:PORT]/CODE: join that room, or watch if it is full\n"
    "\n"
    "W and S, or Up and Down, move the paddle; so do the mouse and a game controller.";

typedef struct Requests {
    const char *address, *password;
    bool computer, host, create;
    int port;
} Requests;

static const char *contradiction(const Requests *wishes, const Arguments *arguments) {
    const int modes =
        wishes->computer + wishes->host + wishes->create + (arguments->replay != NULL);
    if (modes > 1) {
        return "choose just one of --computer, --host, --create and --replay";
    }
    if (wishes->address != NULL && (wishes->host || arguments->replay != NULL)) {
        return "--host and --replay take no address; leave one of them out";
    }
    if (wishes->create && wishes->address == NULL) {
        return "--create needs a server's address; to host on this machine, use --host";
    }
    if (arguments->request.server.has_code && modes > 0) {
        return "an invite names its room; give just HOST[:PORT] with --create or --computer";
    }
    if (wishes->port != 0 && !wishes->host) {
        return "--port goes with --host; to dial a port, write HOST:PORT";
    }
    return strlen(wishes->password) >= PASSWORD_SIZE
               ? "the password is too long; the limit is 1023 bytes"
               : NULL;
}

static int make_request(const Requests *wishes, Arguments *arguments) {
    VisitRequest *request = &arguments->request;
    const char *problem = wishes->address ? invite_parse(wishes->address, &request->server) : NULL;
    problem = problem != NULL ? problem : contradiction(wishes, arguments);
    if (problem != NULL) {
        return cli_fail("pong", EXIT_USAGE, "%s", problem);
    }
    request->kind = wishes->address != NULL ? VISIT_SERVER
                    : wishes->host          ? VISIT_HOST
                    : wishes->computer      ? VISIT_ALONE
                                            : VISIT_NONE;
    request->mode = wishes->create ? JOIN_CREATE : wishes->computer ? JOIN_COMPUTER : JOIN_QUICK;
    request->port = (uint16_t)wishes->port;
    snprintf(request->password, sizeof request->password, "%s", wishes->password);
    return CLI_PROCEED;
}

int arguments_parse(Arguments *arguments, int argc, char **argv) {
    Requests wishes = {.password = ""};
    *arguments = (Arguments){0};
    const CliOption options[] = {
        {"computer", .to = &wishes.computer,
         .help = "Play the computer, here or on the server at ADDRESS"},
        {"host", .to = &wishes.host, .help = "Host a room for a friend, and print its invite"},
        {"port", "N", .kind = CLI_INTEGER, .to = &wishes.port, .min = 1, .max = UINT16_MAX,
         .help = "The UDP port to host on, instead of 7664 or the next free one"},
        {"create", .to = &wishes.create,
         .help = "Open a private room on the server at ADDRESS, and print its invite"},
        {"replay", "FILE", .kind = CLI_TEXT, .to = &arguments->replay,
         .help = "Watch a saved match"},
        {"name", "NAME", .kind = CLI_NAME, .to = &arguments->name,
         .help = "What other players see"},
        {"level", "LEVEL", .kind = CLI_LEVEL, .to = &arguments->level,
         .help = "How well the computer plays"},
        {"password", "TEXT", "PONG_PASSWORD", CLI_TEXT, &wishes.password,
         .help = "The server's password, or the one to ask of guests when hosting"},
        {"settings", "FILE", .kind = CLI_TEXT, .to = &arguments->settings,
         .help = "Use another settings file"},
        {"print-settings", .to = &arguments->print_settings,
         .help = "Print the settings in force, as a settings file, and exit"},
        {"trace", "FILE", .kind = CLI_TEXT, .to = &arguments->trace,
         .help = "Write what each frame draws, as CSV"},
        {"keep-open", .to = &arguments->keep_open,
         .help = "If the game cannot be joined, say why in the window and do not exit"},
        {0}};
    const Cli cli = {"pong", "[OPTIONS] [ADDRESS | INVITE]", ABOUT, options, &wishes.address};
    const int status = cli_parse(&cli, argc, argv);
    return status == CLI_PROCEED ? make_request(&wishes, arguments) : status;
}
