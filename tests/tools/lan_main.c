/* pong-lan: the join screen's list of games, without a window. */
#include "client/online/lan.h"
#include "shared/cli/cli.h"
#include "shared/os/os.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

static void print_games(const LanGame *games, size_t count) {
    cJSON *list = cJSON_CreateArray();
    for (const LanGame *game = games; game < games + count; game++) {
        char address[ADDRESS_SIZE];
        invite_format_address(&game->server, address);
        cJSON *row = cJSON_CreateObject();
        cJSON_AddStringToObject(row, "address", address);
        cJSON_AddStringToObject(row, "name", game->name.text);
        cJSON_AddNumberToObject(row, "players", game->players);
        cJSON_AddNumberToObject(row, "ping_ms", game->ping_ms);
        cJSON_AddBoolToObject(row, "hosted", game->hosted);
        cJSON_AddBoolToObject(row, "needs_password", game->needs_password);
        cJSON_AddBoolToObject(row, "other_version", game->other_version);
        cJSON_AddItemToArray(list, row);
    }
    char *text = cJSON_PrintUnformatted(list);
    puts(text != NULL ? text : "[]");
    fflush(stdout);
    cJSON_free(text);
    cJSON_Delete(list);
}

int main(int argc, char **argv) {
    int seconds = 2;
    const CliOption options[] = {
        {"seconds", "S", .kind = CLI_INTEGER, .to = &seconds, .min = 1, .max = 3600,
         .help = "How long to look"},
        {0},
    };
    const Cli cli = {"pong-lan", "[OPTIONS]",
                     "Broadcasts on each interface, and prints the games that answer as a line of "
                     "JSON, twice a second.",
                     options, NULL};
    const int status = cli_parse(&cli, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    Lan *lan = lan_open();
    for (int poll = 0; poll <= 2 * seconds; poll++) {
        const LanGame *games = NULL;
        const size_t count = lan_poll(lan, os_now_us(), &games);
        print_games(games, count);
        os_sleep_until(os_now_us() + SECOND / 2);
    }
    lan_close(lan);
    return EXIT_SUCCESS;
}
