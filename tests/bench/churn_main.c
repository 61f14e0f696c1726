/* pong-churn [HOURS [SEED]]: the virtual soak, with the heap read every virtual minute. */
#include "tests/sim/heap.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { PERIODS = 4 };

static void print_events(const Churn *churn) {
    static const char *const NAMES[] = {
        "Joins",           "Goodbyes",  "Links closed for silence", "Rejoins",   "Seats given up",
        "Refusals",        "Sent away", "Moves between rooms",      "Stand-ins", "Matches started",
        "Matches finished"};
    printf("\n| Event | Count |\n|---|---|\n");
    for (LobbyEventKind kind = LOBBY_JOINED; kind <= LOBBY_MATCH_ENDED; kind++) {
        printf("| %s | %" PRId64 " |\n", NAMES[kind], churn->world->events[kind]);
    }
    printf("| Pauses | %" PRId64 " |\n| Spectator-hours | %" PRId64 " |\n", churn->pauses,
           churn->spectator_seconds / 3600);
}

int main(int argc, char **argv) {
    const int64_t hours = argc > 1 ? max64(1, strtol(argv[1], NULL, 10)) : 24;
    const uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 1;
    printf("| Virtual hours | Mean heap above an empty server's, kB | Peak |\n|---|---|---|\n");
    Churn churn;
    churn_start(&churn, seed);
    const Micros began_us = churn.world->now;
    const int64_t empty_kb = heap_kb();
    for (int period = 1; period <= PERIODS && churn.fault == NULL; period++) {
        const HeapUse use = heap_during(&churn, hours * 60 / PERIODS, empty_kb);
        printf("| To %g | %" PRId64 " | %" PRId64 " |\n", (double)(hours * period) / PERIODS,
               use.mean_kb, use.peak_kb);
    }
    if (churn.fault != NULL) {
        printf("\nSeed %" PRIu64 ", after %" PRId64 " s: %s.\n", seed,
               (churn.world->now - began_us) / SECOND, churn.fault);
        world_destroy(churn.world);
        return EXIT_FAILURE;
    }
    churn_drain(&churn);
    const int64_t left_kb = heap_kb() - empty_kb;
    printf("| After all have left | %" PRId64 " | |\n", left_kb);
    print_events(&churn);
    printf("| Stuck rooms, seats or screens | %s |\n", churn.fault == NULL ? "0" : churn.fault);
    world_destroy(churn.world);
    return churn.fault == NULL && left_kb < HEAP_SLACK_KB ? EXIT_SUCCESS : EXIT_FAILURE;
}
