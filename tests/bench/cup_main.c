/* pong-cup PLAYERS CUPS [calm|troubled [FIRST_SEED]]: default cups in the simulator. It prints a
 * line of JSON for each. */
#include "tests/sim/cup_trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static CupFigures run_troubled(CupTrial trial) {
    void *scratch = NULL;
    Restartable server;
    if (scratch_set_up(&scratch) != 0) {
        abort();
    }
    restartable_open(&server, &scratch, (LobbyOptions){.seed = trial.seed, .max_players = 300});
    trial.troubled = &server;
    const CupFigures figures = cup_trial_run(trial);
    restartable_close(&server);
    scratch_tear_down(&scratch);
    return figures;
}

int main(int argc, char **argv) {
    const long players = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    if (players < CUP_FEWEST_PLAYERS || players > CUP_MOST_PLAYERS) {
        fputs("Usage: pong-cup PLAYERS CUPS [calm|troubled [FIRST_SEED]]\n", stderr);
        return EXIT_FAILURE;
    }
    const bool troubled = argc > 3 && strcmp(argv[3], "troubled") == 0;
    const long first = argc > 4 ? strtol(argv[4], NULL, 10) : 1;
    for (long seed = first; seed < first + strtol(argv[2], NULL, 10); seed++) {
        const CupTrial trial = {(uint64_t)seed, (int)players, .plan.minutes = CUP_DEFAULT_MINUTES};
        const CupFigures figures = troubled ? run_troubled(trial) : cup_trial_run(trial);
        printf("{\"seed\":%ld,\"first_countdown_s\":%.1f,\"share\":%.3f,\"minutes\":%.2f,"
               "\"ace_in_finals\":%d,\"matches\":%d,\"odd_twice\":%d,\"restarts\":%d,"
               "\"champions\":%d,\"screens_differing\":%d,\"rows_miscounted\":%d}\n",
               seed, (double)figures.first_countdown_us / SECOND, figures.share_in_matches,
               (double)figures.length_us / SECOND / 60, figures.ace_in_finals, figures.matches,
               figures.odd_twice_running, figures.restarts, figures.champions,
               figures.screens_differing, figures.rows_miscounted);
        fflush(stdout);
    }
    return EXIT_SUCCESS;
}
