/* Prints the tables of rivals and ratings, and fails if a target is missed. */
#include "shared/cli/cli.h"
#include "tests/tools/ladder.h"

#include <math.h>

enum { BOT_POINTS = 10000, PAIR_POINTS = 3000, OTHER_POINTS = 3000 };
enum { RATING_TRIALS = 200, STYLE_MARGIN = 5, FIRST_HARD_RUNG = 4 };

typedef struct Bench {
    Random seeds;
    int missed;
    RivalTrial usual[RIVAL_COUNT + 1][BOT_SKILL_COUNT]; /* by rung: against bots with no trick */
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

static double usual_share(const Bench *bench, int rung, BotSkill skill) {
    return tally_percent_won(&bench->usual[rung][skill].tally);
}

static void climb(Bench *bench) {
    printf("\nPoints won against each bot, of %d. Each is more than the one above\n\n"
           "| Rival | novice | casual | good | ace | The step against good (6 to 14) |\n"
           "|---|---|---|---|---|---|\n",
           BOT_POINTS);
    for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
        printf("| %s |", name_of(rung));
        for (BotSkill skill = 0; skill < BOT_SKILL_COUNT; skill++) {
            bench->usual[rung][skill] = rival_plays_bot(rung, skill, BOT_NO_TRICK, BOT_POINTS,
                                                        random_next(&bench->seeds), NULL);
            const double below = rung > 1 ? usual_share(bench, rung - 1, skill) : 0;
            const double least = rung == RIVAL_COUNT && skill == BOT_ACE ? 60 : 0;
            const double most = rung == 1 && skill == BOT_NOVICE ? 35 : 100;
            judged(bench, usual_share(bench, rung, skill), fmax(below + 0.1, least), most, "%");
        }
        if (rung > 1) {
            const double below = usual_share(bench, rung - 1, BOT_GOOD);
            judged(bench, usual_share(bench, rung, BOT_GOOD) - below, 6, 14, "");
        }
        puts(rung > 1 ? "" : " |");
    }
}

static void pairs(Bench *bench) {
    printf("\nPoints won against each rival below, of %d: over half, and 58%% or more against the "
           "one before\n\n| Rival |",
           PAIR_POINTS);
    for (int lower = 1; lower < RIVAL_COUNT; lower++) {
        printf(" %s |", name_of(lower));
    }
    printf("\n|---|---|---|---|---|---|---|---|\n");
    for (int rung = 2; rung <= RIVAL_COUNT; rung++) {
        printf("| %s |", name_of(rung));
        for (int lower = 1; lower < rung; lower++) {
            const Tally tally = bare_levels_play(rival_level(rung), rival_level(lower), PAIR_POINTS,
                                                 random_next(&bench->seeds), NULL);
            judged(bench, tally_percent_won(&tally), lower == rung - 1 ? 58 : 50.1, 100, "%");
        }
        puts("");
    }
}

static void styles(Bench *bench) {
    HabitTrace traces[RIVAL_COUNT];
    for (int i = 0; i < RIVAL_COUNT; i++) {
        traces[i] = bench->usual[i + 1][BOT_ACE].habits;
    }
    printf("\nStyles: %d points each against ace\n\n"
           "| Rival | Habit | How often (%d more than any other) | The next rival |\n"
           "|---|---|---|---|\n",
           BOT_POINTS, STYLE_MARGIN);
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

static BotSkill nearest_bot(const Bench *bench, int rung) {
    BotSkill nearest = BOT_NOVICE;
    for (BotSkill skill = 0; skill < BOT_SKILL_COUNT; skill++) {
        if (fabs(usual_share(bench, rung, skill) - 50) <
            fabs(usual_share(bench, rung, nearest) - 50)) {
            nearest = skill;
        }
    }
    return nearest;
}

static BotSkill trying_bot(const Bench *bench, int rung) {
    return rung >= FIRST_HARD_RUNG ? nearest_bot(bench, rung) : hint_skill(rung);
}

static double gain(Bench *bench, int rung, BotSkill skill, BotTrick trick, int points) {
    return usual_share(bench, rung, skill) - share_won(bench, rung, skill, trick, points);
}

static void weaknesses(Bench *bench) {
    printf("\nPoints in 100 that a bot gains by playing to a hint: %d points against that rival, "
           "and %d against each other\n\n"
           "| Hint about | Bot | Against that rival (5 or more; 15 from the fourth) "
           "| The most against another |\n"
           "|---|---|---|---|\n",
           BOT_POINTS, OTHER_POINTS);
    for (int hint = 1; hint <= RIVAL_COUNT; hint++) {
        const BotSkill skill = trying_bot(bench, hint);
        double elsewhere = -100;
        for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
            if (rung != hint) {
                elsewhere =
                    fmax(elsewhere, gain(bench, rung, skill, hint_trick(hint), OTHER_POINTS));
            }
        }
        printf("| %s | %s |", name_of(hint), bot_skill_name(skill));
        judged(bench, gain(bench, hint, skill, hint_trick(hint), BOT_POINTS),
               fmax(hint >= FIRST_HARD_RUNG ? 15 : 5, elsewhere), 100, "");
        printf(" %.1f |\n", elsewhere);
    }
}

static void tells(Bench *bench) {
    printf("\nTells, and the points in 100 that a bot gains by reading them: %d points each\n\n"
           "| Rival | Bot | Returns told | Ms before the contact | Truly (95%% or more) | Gain |\n"
           "|---|---|---|---|---|---|\n",
           BOT_POINTS);
    double sum = 0;
    for (int rung = 1; rung <= RIVAL_COUNT; rung++) {
        const BotSkill skill = trying_bot(bench, rung);
        const TellTrace *trace = &bench->usual[rung][skill].tells;
        printf("| %s | %s | %.1f%% |", name_of(rung), bot_skill_name(skill),
               tell_percent_told(trace));
        if (trace->told > 0) {
            printf(" %.0f |", tell_mean_lead_ms(trace));
            judged(bench, tell_percent_true(trace), 95, 100, "%");
        } else {
            printf(" | |");
        }
        const double gained = gain(bench, rung, skill, BOT_READS_TELL, BOT_POINTS);
        printf(" %.1f |\n", gained);
        sum += gained;
    }
    printf("| The mean (3 or more) | | | | |");
    judged(bench, sum / RIVAL_COUNT, 3, 100, "");
    puts("");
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
    climb(&bench);
    pairs(&bench);
    styles(&bench);
    weaknesses(&bench);
    tells(&bench);
    ratings(&bench);
    return bench.missed > 0;
}
