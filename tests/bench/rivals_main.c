/* Prints the tables of rivals and ratings in docs/computer.md, and fails if a target is missed. */
#include "shared/cli/cli.h"
#include "tests/tools/ladder.h"

#include <math.h>

enum { LADDER_POINTS = 5000, HINT_POINTS = 8000, OTHER_POINTS = 3000, STYLE_POINTS = 1500 };
enum { RATING_TRIALS = 200, STYLE_MARGIN = 5 };

typedef struct Bench {
    Random seeds;
    int missed;
} Bench;

static const char *name_of(int rung) {
    return level_name(rival_level(rung));
}

static void judged(Bench *bench, double value, double low, double high, const char *unit) {
    const bool met = value >= low && value <= high;
    printf(" %.1f%s%s |", value, unit, met ? "" : " (MISSED)");
    bench->missed += !met;
}

static double share_won(Bench *bench, int rung, BotSkill skill, BotTrick trick, int points) {
    const RivalTrial trial =
        rival_plays_bot(rung, skill, trick, points, random_next(&bench->seeds), NULL);
    return tally_percent_won(&trial.tally);
}

static void order(Bench *bench) {
    printf("\nPoints won: %d against the rival before, and %d against each bot\n\n"
           "| Rival | The one before (58%% or more) | novice | casual | good | ace |\n"
           "|---|---|---|---|---|---|\n",
           LADDER_POINTS, STYLE_POINTS);
    for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
        printf("| %s |", name_of(rung));
        if (rung == 1) {
            printf(" |");
        } else {
            const Tally tally = bare_levels_play(rival_level(rung), rival_level(rung - 1),
                                                 LADDER_POINTS, random_next(&bench->seeds), NULL);
            judged(bench, tally_percent_won(&tally), 58, 100, "%");
        }
        for (BotSkill skill = 0; skill < BOT_SKILL_COUNT; skill++) {
            judged(bench, share_won(bench, rung, skill, BOT_NO_TRICK, STYLE_POINTS),
                   rung == RIVAL_COUNT && skill == BOT_ACE ? 60 : 0,
                   rung == 1 && skill == BOT_NOVICE ? 35 : 100, "%");
        }
        puts("");
    }
}

static void styles(Bench *bench) {
    HabitTrace traces[RIVAL_COUNT];
    for (int i = 0; i < RIVAL_COUNT; i++) {
        const uint64_t seed = random_next(&bench->seeds);
        traces[i] = rival_plays_bot(i + 1, BOT_ACE, BOT_NO_TRICK, STYLE_POINTS, seed, NULL).habits;
    }
    printf("\nStyles: %d points each against ace\n\n"
           "| Rival | Habit | How often (%d more than any other) | The next rival |\n"
           "|---|---|---|---|\n",
           STYLE_POINTS, STYLE_MARGIN);
    for (Habit habit = 0; habit < HABIT_COUNT; habit++) {
        double next = 0;
        for (Habit other = 0; other < HABIT_COUNT; other++) {
            next = other == habit ? next : fmax(next, habit_percent(&traces[other], habit));
        }
        printf("| %s | %s |", name_of((int)habit + 1), habit_description(habit));
        judged(bench, habit_percent(&traces[habit], habit), next + STYLE_MARGIN, 100, "%");
        printf(" %.1f%% |\n", next);
    }
}

static void weaknesses(Bench *bench) {
    double usual[BOT_SKILL_COUNT][RIVAL_COUNT + 1] = {0};
    printf("\nPoints in 100 that a bot gains by playing to a hint: %d points each way against that "
           "rival, and %d against each other\n\n"
           "| Hint about | Bot | Against that rival (5 or more) | The most against another |\n"
           "|---|---|---|---|\n",
           HINT_POINTS, OTHER_POINTS);
    for (int hint = 1; hint <= RIVAL_COUNT; hint++) {
        const BotSkill skill = hint_skill(hint);
        double gain = 0;
        double elsewhere = -100;
        for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
            double *before = &usual[skill][rung];
            if (*before == 0) {
                const int points = hint_skill(rung) == skill ? HINT_POINTS : OTHER_POINTS;
                *before = share_won(bench, rung, skill, BOT_NO_TRICK, points);
            }
            const int points = rung == hint ? HINT_POINTS : OTHER_POINTS;
            const double gained = *before - share_won(bench, rung, skill, hint_trick(hint), points);
            gain = rung == hint ? gained : gain;
            elsewhere = rung == hint ? elsewhere : fmax(elsewhere, gained);
        }
        printf("| %s | %s |", name_of(hint), bot_skill_name(skill));
        judged(bench, gain, fmax(5, elsewhere), 100, "");
        printf(" %.1f |\n", elsewhere);
    }
}

static void ratings(Bench *bench) {
    const RatingTrials trials = rate_bots(RATING_TRIALS, &bench->seeds, NULL);
    printf("\nRatings after %d matches against `adaptive`: %d trials\n\n"
           "| Bot | Mean rating | Computer wins, of the last match's points (45-55%%) |\n"
           "|---|---|---|\n",
           RATING_MATCHES, RATING_TRIALS);
    for (BotSkill skill = 0; skill < BOT_SKILL_COUNT; skill++) {
        printf("| %s | %.0f |", bot_skill_name(skill), trials.mean[skill]);
        judged(bench, tally_percent_won(&trials.last[skill]), 45, 55, "%");
        puts("");
    }
    printf("| All four in the right order (95%% of trials) |");
    judged(bench, trials.percent_in_order, 95, 100, "%");
    puts(" |");
}

int main(int argc, char **argv) {
    int seed = 1;
    const CliOption options[] = {
        {"seed", "N", .kind = CLI_INTEGER, .to = &seed, .max = INT32_MAX, .help = "The seed"}, {0}};
    const Cli cli = {.program = "pong-rivals",
                     .usage = "[OPTIONS]",
                     .about = "Measures the rivals and the rating in virtual time.",
                     .options = options};
    const int status = cli_parse(&cli, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    Bench bench = {.seeds = {(uint64_t)seed}};
    order(&bench);
    styles(&bench);
    weaknesses(&bench);
    ratings(&bench);
    return bench.missed > 0;
}
