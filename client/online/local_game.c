#include "client/online/local_game.h"

#include "server/core.h"
#include "shared/net/memory.h"

#include <stdlib.h>

struct LocalGame {
    ServerCore *core;
    MemoryNetwork *network; /* the core owns it */
};

LocalGame *local_game_start(uint64_t seed, SeriesScore first_score) {
    LocalGame *game = malloc(sizeof *game);
    ServerCore *core = server_core_create(
        &(ServerOptions){.lobby = {.max_players = 2, .seed = seed, .first_score = first_score}});
    MemoryNetwork *network = game != NULL && core != NULL ? memory_network_create() : NULL;
    if (network == NULL) {
        server_core_destroy(core);
        free(game);
        return NULL;
    }
    server_core_add_transport(core, memory_network_transport(network));
    *game = (LocalGame){core, network};
    return game;
}

void local_game_stop(LocalGame *game) {
    if (game != NULL) {
        server_core_destroy(game->core);
        free(game);
    }
}

TransportDialler local_game_dialler(const LocalGame *game) {
    return memory_dialler(game->network);
}

void local_game_step(LocalGame *game, Micros now) {
    if (game != NULL) {
        server_core_step(game->core, now);
    }
}
