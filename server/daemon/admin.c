#include "server/daemon/admin.h"

#include "server/lobby/moderation.h"
#include "shared/base/address_limit.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

static const Micros SAVE_TIMEOUT_US = SECOND;
static const Micros BACKUP_TIMEOUT_US = 5 * SECOND;

typedef struct Request {
    const Admin *admin;
    const char *argument;
    struct evbuffer *reply;
    int status;
    /* A listing is copied while the loop waits, and turned into JSON afterwards. */
    void *items;
    int count;
    Micros now;
    void (*work)(Lobby *lobby, struct Request *request);
} Request;

__attribute__((format(printf, 3, 4))) static void reply(Request *request, int status,
                                                        const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    evbuffer_add_vprintf(request->reply, format, arguments);
    va_end(arguments);
    request->status = status;
}

static void copy_players(Lobby *lobby, Request *request) {
    request->items = calloc((size_t)lobby_players(lobby) + 1, sizeof(PlayerInfo));
    request->count = request->items == NULL ? 0 : lobby_list_players(lobby, request->items);
}

static void describe_player(const Request *request, int index, cJSON *json) {
    const PlayerInfo *player = (const PlayerInfo *)request->items + index;
    char address[IP_TEXT_SIZE];
    address_format_ip(player->address, address);
    cJSON_AddNumberToObject(json, "id", player->id);
    log_add_text(json, "name", player->name.text);
    log_add_text(json, "address", address);
    cJSON_AddNumberToObject(json, "room", player->room);
    cJSON_AddBoolToObject(json, "seated", player->seated);
    cJSON_AddBoolToObject(json, "connected", player->connected);
    cJSON_AddNumberToObject(json, "ping_ms", player->ping_ms);
}

static void copy_rooms(Lobby *lobby, Request *request) {
    request->items = calloc((size_t)lobby_rooms(lobby) + 1, sizeof(RoomInfo));
    request->count = request->items == NULL ? 0 : lobby_list_rooms(lobby, request->items);
}

static void describe_room(const Request *request, int index, cJSON *json) {
    const RoomInfo *room = (const RoomInfo *)request->items + index;
    cJSON_AddNumberToObject(json, "id", room->id);
    log_add_text(json, "kind", room->kind);
    cJSON_AddNumberToObject(json, "players", room->players);
    for (Side side = 0; side < SIDE_NONE; side++) {
        const char *field = side == SIDE_LEFT ? "left" : "right";
        if (room->seated[side]) {
            log_add_text(json, field, room->names[side].text);
        } else {
            cJSON_AddNullToObject(json, field);
        }
    }
    cJSON_AddNumberToObject(json, "left_score", room->points[SIDE_LEFT]);
    cJSON_AddNumberToObject(json, "right_score", room->points[SIDE_RIGHT]);
}

static void copy_bans(Lobby *lobby, Request *request) {
    int count = 0;
    const Ban *bans = lobby_bans(lobby, &count, request->now);
    Ban *copy = request->items = calloc((size_t)count + 1, sizeof(Ban));
    for (; copy != NULL && request->count < count; request->count++) {
        copy[request->count] = bans[request->count];
    }
}

static void describe_ban(const Request *request, int index, cJSON *json) {
    const Ban *ban = (const Ban *)request->items + index;
    char range[IP_RANGE_TEXT_SIZE];
    address_format_range(ban->range, range);
    log_add_text(json, "range", range);
    log_add_text(json, "name", ban->name.text);
    const int64_t days = (ban->until_us - request->now + DAY - 1) / DAY;
    cJSON_AddNumberToObject(json, "days_left", (double)days);
}

static void describe_table_row(const Request *request, int index, cJSON *json) {
    const TableRow *row = (const TableRow *)request->items + index;
    log_add_text(json, "name", name_clean(row->name.text).text);
    cJSON_AddNumberToObject(json, "rating", row->rating);
    cJSON_AddNumberToObject(json, "wins", row->wins);
    cJSON_AddNumberToObject(json, "losses", row->losses);
    cJSON_AddNumberToObject(json, "cups", row->cups);
    cJSON_AddBoolToObject(json, "bot", row->bot);
    const time_t played = row->played_at_s;
    struct tm utc;
    char text[32];
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&played, &utc));
    log_add_text(json, "last_played", text);
}

static bool is_number(const char *text) {
    return text[strspn(text, "0123456789")] == '\0';
}

static bool find_player(Lobby *lobby, Request *request, PlayerInfo *player) {
    const unsigned long long id = strtoull(request->argument, NULL, 10);
    if (!is_number(request->argument) || id > UINT32_MAX ||
        !lobby_find_player(lobby, (uint32_t)id, player)) {
        reply(request, EXIT_FAILURE, "No player has the id \"%.40s\". See --admin players.",
              request->argument);
        return false;
    }
    return true;
}

static bool read_range(Request *request, IpRange *range) {
    if (!address_parse_range(request->argument, range)) {
        reply(request, EXIT_USAGE,
              "\"%.60s\" is not an address or a range, such as 203.0.113.9 or 203.0.113.0/24.",
              request->argument);
        return false;
    }
    range->ip = ip_prefix(range->ip, range->bits);
    return true;
}

static void kick(Lobby *lobby, Request *request) {
    PlayerInfo player;
    if (find_player(lobby, request, &player)) {
        lobby_kick(lobby, player.id, request->now);
        reply(request, EXIT_SUCCESS, "Removed %s.", player.name.text);
    }
}

/* False if banning that player's address would hit others too. */
static bool aim_at_player(Lobby *lobby, Request *request, Ban *ban) {
    PlayerInfo player;
    if (!find_player(lobby, request, &player)) {
        return false;
    }
    ban->name = player.name;
    ban->range = scope_range(player.address, SCOPE_SUBSCRIBER);
    const int others = lobby_connected_from(lobby, ban->range) - player.connected;
    const bool proxy = is_trusted_proxy(&request->admin->options->web.proxies, player.address);
    if (others == 0 && !proxy) {
        return true;
    }
    char range[IP_RANGE_TEXT_SIZE];
    address_format_range(ban->range, range);
    reply(request, EXIT_FAILURE,
          "Nobody was banned: %s %sis shared by %d other connected player%s. Use \"kick %" PRIu32
          "\", or \"ban %s\" to ban everyone there.",
          range, proxy ? "is a trusted proxy, and " : "", others, others == 1 ? "" : "s", player.id,
          range);
    return false;
}

static void ban(Lobby *lobby, Request *request) {
    Ban added = {.until_us = request->now + BAN_DAYS * DAY,
                 .ends_at_s = time(NULL) + BAN_DAYS * DAY / SECOND};
    if (is_number(request->argument) ? !aim_at_player(lobby, request, &added)
                                     : !read_range(request, &added.range)) {
        return;
    }
    const int players = lobby_players(lobby);
    if (!lobby_ban(lobby, &added, request->now)) {
        reply(request, EXIT_FAILURE, "There are %d bans already. Unban some, or ban wider ranges.",
              BAN_LIMIT);
        return;
    }
    char range[IP_RANGE_TEXT_SIZE];
    address_format_range(added.range, range);
    const int removed = players - lobby_players(lobby);
    reply(request, EXIT_SUCCESS, "Banned %s for %d days, and removed %d player%s.", range, BAN_DAYS,
          removed, removed == 1 ? "" : "s");
}

static void unban(Lobby *lobby, Request *request) {
    IpRange range;
    if (!read_range(request, &range)) {
        return;
    }
    const bool lifted = lobby_unban(lobby, range, request->now);
    reply(request, lifted ? EXIT_SUCCESS : EXIT_FAILURE, "%s %s.",
          lifted ? "Lifted the ban on" : "There is no ban on exactly", request->argument);
    const Ban *other = lobby_find_ban(lobby, range.ip, request->now);
    if (other != NULL) {
        char text[IP_RANGE_TEXT_SIZE];
        address_format_range(other->range, text);
        reply(request, request->status, " The ban on %s still applies.", text);
    }
}

static void say(Lobby *lobby, Request *request) {
    Announcement announcement = {0};
    if (!text_clean(request->argument, CLEAN_TEXT_LIMIT, announcement.text) ||
        announcement.text[0] == '\0') {
        reply(request, EXIT_USAGE, "A notice is 1 to %d characters long.", CLEAN_TEXT_LIMIT);
        return;
    }
    lobby_announce(lobby, &announcement, request->now);
    reply(request, EXIT_SUCCESS, "Shown to everyone for %d s.", ANNOUNCEMENT_SECONDS);
}

typedef void Describe(const Request *request, int index, cJSON *json);

typedef struct AdminCommand {
    const char *name;
    void (*work)(Lobby *lobby, Request *request);
    /* For a listing, which takes no argument. Every other command takes one. */
    Describe *describe;
    bool changes_state;
} AdminCommand;

static const AdminCommand COMMANDS[] = {
    {"players", copy_players, .describe = describe_player},
    {"rooms", copy_rooms, .describe = describe_room},
    {"bans", copy_bans, .describe = describe_ban},
    {"kick", kick, .changes_state = true},
    {"ban", ban, .changes_state = true},
    {"unban", unban, .changes_state = true},
    {"say", say, .changes_state = false},
};

static void work_on_lobby(ServerCore *core, Micros now, void *context) {
    Request *request = context;
    request->now = now;
    request->work(server_core_lobby(core), request);
}

/* A JSON array with one item on each line, which suits both jq and grep. */
static void write_listing(Request *request, Describe *describe) {
    if (request->items == NULL) {
        reply(request, EXIT_FAILURE, NO_RESOURCES);
        return;
    }
    reply(request, EXIT_SUCCESS, "[");
    for (int i = 0; i < request->count; i++) {
        cJSON *json = cJSON_CreateObject();
        describe(request, i, json);
        char line[CLI_LINE_SIZE];
        const bool printed = cJSON_PrintPreallocated(json, line, sizeof line, false);
        reply(request, EXIT_SUCCESS, "%s%s", i == 0 ? "" : ",\n ", printed ? line : "null");
        cJSON_Delete(json);
    }
    reply(request, EXIT_SUCCESS, "]");
}

static void log_command(Log *log, const char *command, const char *argument) {
    cJSON *line = log_begin("admin");
    log_add_text(line, "command", command);
    log_add_text(line, "argument", argument);
    log_end(log, line);
}

/* The one who asked then copies the database: see backup.c. */
static void prepare_backup(Request *request) {
    const State *state = request->admin->state;
    if (store_flush(state->store, BACKUP_TIMEOUT_US) && state_is_saved(state)) {
        log_command(state->log, "backup", "");
    } else {
        reply(request, EXIT_FAILURE,
              "No backup was made, since the server cannot save its latest changes. See its log.");
    }
}

/* It reads the database, which has live and dormant rooms alike, and leaves the match loop alone.
 */
static void list_table(Request *request) {
    const State *state = request->admin->state;
    RoomCode code = 0;
    RoomKey unused;
    if (!room_code_and_key_parse(request->argument, &code, &unused)) {
        reply(request, EXIT_USAGE,
              "\"%.60s\" is not a room's code, which has six letters and digits.",
              request->argument);
        return;
    }
    if (!store_flush(state->store, BACKUP_TIMEOUT_US) || !state_is_saved(state)) {
        reply(request, EXIT_FAILURE,
              "The table cannot be read while the server cannot save its changes. See its log.");
        return;
    }
    TableRow rows[TABLE_ROW_LIMIT] = {0};
    bool found = false;
    const DatabaseError error = database_file_table(state->database.text, code, &found, rows);
    if (error.fault != DATABASE_OK) {
        reply(request, EXIT_FAILURE, "Cannot read the table: %s.", error.cause);
    } else if (!found) {
        reply(request, EXIT_FAILURE, "No room has the code \"%.60s\".", request->argument);
    } else {
        request->items = rows;
        request->count = table_rows_rank(rows, TABLE_ROW_LIMIT);
        write_listing(request, describe_table_row);
        request->items = NULL;
    }
}

static bool is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && strncasecmp(text, word, length) == 0;
}

int admin_obey(void *admin, const char *text, struct evbuffer *out) {
    text += strspn(text, " \t");
    const size_t length = strcspn(text, " \t");
    char argument[CLI_LINE_SIZE];
    snprintf(argument, sizeof argument, "%s", text + length + strspn(text + length, " \t"));
    for (size_t end = strlen(argument); end > 0 && strchr(" \t", argument[end - 1]) != NULL;) {
        argument[--end] = '\0';
    }
    Request request = {admin, argument, .reply = out};
    if (is_word(text, length, "table") && *argument != '\0') {
        list_table(&request);
        return request.status;
    }
    if (is_word(text, length, "backup") && *argument == '\0') {
        prepare_backup(&request);
        return request.status;
    }
    const AdminCommand *command = NULL;
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        if (is_word(text, length, COMMANDS[i].name)) {
            command = &COMMANDS[i];
        }
    }
    if (command == NULL || (command->describe != NULL) != (argument[0] == '\0')) {
        reply(&request, EXIT_USAGE, "--admin cannot be \"%.80s\". Give " ADMIN_COMMANDS ".", text);
        return request.status;
    }
    request.work = command->work;
    server_call(request.admin->server, work_on_lobby, &request);
    const State *state = request.admin->state;
    if (command->describe != NULL) {
        write_listing(&request, command->describe);
        free(request.items);
    } else if (request.status == EXIT_SUCCESS) {
        log_command(state->log, command->name, argument);
        if (command->changes_state && !store_flush(state->store, SAVE_TIMEOUT_US)) {
            reply(&request, EXIT_SUCCESS, " That is in force, but not yet saved: see the log.");
        }
    }
    return request.status;
}
