#include "server/daemon/options.h"

#include "shared/base/minmax.h"
#include "shared/cli/cli.h"
#include "shared/net/secrets.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define PREFIX "PONG_"

/* Anyone can test guesses at the secret against the server's public key. */
enum { SECRET_MIN_CHARACTERS = 24 };

typedef struct Table {
    CliOption options[CLI_MAX_OPTIONS];
} Table;

static bool read_ip_and_port(const char *text, bool needs_port, NetAddress *address) {
    Invite parsed;
    if (invite_parse_address(text, &parsed) != NULL || parsed.has_port != needs_port) {
        return false;
    }
    *address = (NetAddress){ip_loopback(), parsed.port};
    return strcmp(parsed.host, "localhost") == 0 || address_parse_ip(parsed.host, &address->ip);
}

static const char *parse_bind(const char *text, void *to) {
    NetAddress address;
    if (!read_ip_and_port(text, false, &address) ||
        !(ip_is_v4(address.ip) || ip_is_any(address.ip))) {
        return "Give one of this machine's IPv4 addresses, such as 192.168.1.20, without a port. "
               "Leave it out to listen on IPv6 too.";
    }
    *(Ip *)to = address.ip;
    return NULL;
}

static const char *parse_metrics(const char *text, void *to) {
    return read_ip_and_port(text, true, to)
               ? NULL
               : "Give an IPv4 address and a TCP port: 127.0.0.1:9664 for this machine only, or "
                 "0.0.0.0:9664 for all.";
}

static const char *parse_public_address(const char *text, void *to) {
    Invite page;
    return invite_parse_page(text, &page) == NULL
               ? "Give HOST or HOST:PORT. The page's address belongs in --public-url."
               : invite_parse_address(text, to);
}

static Table table_for(Options *o) {
    return (Table){{
        /* Kubernetes sets PONG_PORT for any service named pong. */
        {"port", "N", "PONG_UDP_PORT", CLI_INTEGER, &o->port, &o->port_given, .min = 1,
         .max = UINT16_MAX, .help = "The port to listen on, for UDP and TCP"},
        {NULL, NULL, "PORT", CLI_TEXT, &o->platform_port,
         .help =
             "The port, as a hosting platform sets it. It counts only when --port is not given, "
             "and the state folder is named or none"},
        {"bind", "IP", "PONG_BIND", CLI_CUSTOM, &o->bind_ip, .parse = parse_bind,
         .help = "Listen on this address only, instead of all"},
        {"name", "NAME", "PONG_NAME", CLI_NAME, &o->name, .help = "Shown to players"},
        {"public-address", "HOST[:PORT]", "PONG_PUBLIC_ADDRESS", CLI_CUSTOM, &o->public_address,
         .parse = parse_public_address,
         .help = "Where the app reaches this server from outside, for invites"},
        {"web", "on|off", "PONG_WEB", CLI_CHOICE, &o->web_off,
         .help = "Serve the page and its WebSocket on the TCP port (default on)"},
        {"public-url", "URL", "PONG_PUBLIC_URL", CLI_CUSTOM, &o->web.public_url,
         .parse = web_parse_public_url, .help = PUBLIC_URL_HELP},
        {"trusted-proxy", "RANGE,...", "PONG_TRUSTED_PROXY", CLI_CUSTOM, &o->web.proxies,
         .parse = web_parse_trusted_proxies, .help = TRUSTED_PROXY_HELP},
        {"address-header", "NAME", "PONG_ADDRESS_HEADER", CLI_CUSTOM, o->web.address_header,
         .parse = web_parse_address_header,
         .help = "The header in which those proxies give the player's address, in place of "
                 "X-Forwarded-For. Safe only if they overwrite it"},
        {"max-players", "N", "PONG_MAX_PLAYERS", CLI_INTEGER, &o->max_players, .min = 1,
         .max = SERVER_MAX_PLAYERS, .help = "Spectators and held seats count too"},
        {"max-per-address", "N", "PONG_MAX_PER_ADDRESS", CLI_INTEGER, &o->max_per_address,
         .max = SERVER_MAX_PLAYERS,
         .help = "Players from one IP address: by default half of the most players, but at least "
                 "64 and at most 150. 0 lifts this limit and the one on how often an "
                 "address connects, for a proxy or a load test"},
        {"points", "N", "PONG_POINTS", CLI_INTEGER, &o->points, .min = 1, .max = POINTS_LIMIT,
         .help = "The score that wins a match"},
        {"level", "LEVEL", "PONG_LEVEL", CLI_LEVEL, &o->level,
         .help = "The computer's level, in rooms that choose none"},
        {"password-file", "FILE", "PONG_PASSWORD_FILE", CLI_TEXT_OR_EMPTY, &o->password_file,
         .help = "Players need the password that this file holds"},
        {NULL, NULL, "PONG_PASSWORD", CLI_TEXT_OR_EMPTY, &o->password_variable,
         .help = "The password itself, when there is no file"},
        {"state-dir", "FOLDER|none", "PONG_STATE_DIR", CLI_TEXT, &o->state_dir,
         .help = "Where to keep the identity, invites, matches and bans (default: systemd's state "
                 "directory, or pong/server-PORT in ~/.local/state)"},
        {NULL, NULL, "PONG_SECRET", CLI_TEXT, &o->secret,
         .help = "With --state-dir none, a long random text that makes the identity, tickets and "
                 "links outlast a restart"},
        {"metrics", "IP:PORT", "PONG_METRICS", CLI_CUSTOM, &o->metrics, .parse = parse_metrics,
         .help = "Serve /metrics and /healthz over HTTP there"},
        {"drain", "SECONDS", "PONG_DRAIN", CLI_INTEGER, &o->drain_seconds, .max = 3600,
         .help = "How long matches may go on after SIGTERM or Ctrl-C. A second signal stops them"},
        {"log-format", "text|json", "PONG_LOG_FORMAT", CLI_CHOICE, &o->log_format,
         .help = "One line for each event, on standard output (default text)"},
        {"status", "[ADDRESS]", NULL, CLI_FLAG, &o->status,
         .help = "Ask the server there, or else the one at --bind and --port, and print its answer "
                 "as JSON. Exits 1 if there is none in 2 s"},
        {"admin", "COMMAND", NULL, CLI_WORDS, o->admin, &o->has_admin,
         .help = "Ask the server that has this --state-dir or --port, and exit: " ADMIN_COMMANDS},
        {"restore", "FILE|-", NULL, CLI_TEXT, &o->restore,
         .help = "Check a backup, make it the state of a server that is stopped, and exit"},
    }};
}

bool options_name_the_state(const Options *options) {
    return options->state_dir[0] != '\0' || options->state_directories != NULL;
}

bool options_want_no_state(const Options *options) {
    return strcmp(options->state_dir, "none") == 0;
}

/* Many programs use PORT, so it may be set by accident. The default state folder is named after the
 * port, and a server that followed such a PORT would start without its invites and bans. */
static int follow_platform_port(Options *options) {
    if (options->port_given || !options_name_the_state(options)) {
        options->platform_port = NULL;
        return CLI_PROCEED;
    }
    const CliOption table[] = {
        {.variable = "PORT", CLI_INTEGER, &options->port, .min = 1, .max = UINT16_MAX}, {0}};
    return cli_parse(&(Cli){.program = PROGRAM, .options = table}, 1, (char *[]){PROGRAM, NULL});
}

static int check_combination(const Options *options) {
    if (options->status_address != NULL && !options->status) {
        return cli_fail(PROGRAM, EXIT_USAGE,
                        "\"%.80s\" belongs to no option. Put quotes around a value with spaces in "
                        "it, or see " PROGRAM " --help.",
                        options->status_address);
    }
    if (options->restore != NULL && (options->status || options->has_admin)) {
        return cli_fail(PROGRAM, EXIT_USAGE, "Give --restore without --status and --admin.");
    }
    size_t length = 0;
    if (options->secret != NULL && password_line(options->secret, &length) != NULL &&
        length < SECRET_MIN_CHARACTERS) {
        return cli_fail(PROGRAM, EXIT_USAGE,
                        "PONG_SECRET is too short. Give one line of at least %d random characters, "
                        "such as \"openssl rand -base64 32\" prints.",
                        SECRET_MIN_CHARACTERS);
    }
    return CLI_PROCEED;
}

int options_read(Options *options, int argc, char **argv) {
    *options = (Options){
        .name = {"Pong"},
        .port = DEFAULT_PORT,
        .state_dir = "",
        .max_players = 1000,
        .max_per_address = -1,
        .points = POINTS_DEFAULT,
        .level = LEVEL_ADAPTIVE,
        .drain_seconds = 8, /* Docker kills after 10 */
    };
    const Table table = table_for(options);
    const Cli cli = {
        .program = PROGRAM,
        .usage = "[OPTIONS]",
        .about = "A dedicated Pong server. Players join it with: pong HOST[:PORT]\n"
                 "An option wins over its environment variable.",
        .options = table.options,
        .operand = &options->status_address,
    };
    const char *directories = getenv("STATE_DIRECTORY");
    if (directories != NULL && directories[0] == '/') {
        options->state_directories = directories;
    }
    int status = cli_parse(&cli, argc, argv);
    if (status == CLI_PROCEED) {
        status = check_combination(options);
    }
    if (status == CLI_PROCEED) {
        status = follow_platform_port(options);
    }
    options->web.enabled = !options->web_off;
    if (!options->public_address.has_port) {
        options->public_address.port = (uint16_t)options->port;
    }
    if (options->max_per_address < 0) {
        /* A school of 100 behind one address fits, and one address cannot fill a server. */
        options->max_per_address = (int)clamp64(options->max_players / 2, 64, 150);
    }
    return status;
}

/* Kubernetes describes each service whose name begins with pong in variables like these. */
static bool describes_a_service(const char *name, const char *value) {
    return strstr(name, "_SERVICE_") != NULL || strstr(name, "_PORT_") != NULL ||
           cli_is_service_link(name, value);
}

void options_warn_of_unknown_variables(Log *log) {
    Options unused;
    const Table table = table_for(&unused);
    for (char **entry = environ; *entry != NULL; entry++) {
        char name[80];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(*entry, "="), *entry);
        const char *equals = strchr(*entry, '=');
        if (strncasecmp(name, PREFIX, strlen(PREFIX)) != 0 ||
            describes_a_service(name, equals == NULL ? "" : equals + 1)) {
            continue;
        }
        const char *meant = strcmp(name, "PONG_PORT") == 0
                                ? "PONG_UDP_PORT"
                                : cli_nearest(&(Cli){.options = table.options}, name, true);
        if (meant == NULL) {
            log_warning(log, "%s is not a setting, and is ignored. See " PROGRAM " --help.", name);
        } else if (strcmp(meant, name) != 0) {
            log_warning(log, "%s is not a setting, and is ignored. Did you mean %s?", name, meant);
        }
    }
}
