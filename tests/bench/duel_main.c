/* One pairing of the computer's tournament. */
#include "shared/cli/cli.h"
#include "tests/sim/duel.h"
#include "tests/tools/bare_match.h"
#include "tests/tools/links.h"

#include <cjson/cJSON.h>

static void add_tally(cJSON *json, const char *name, const Tally *tally) {
    cJSON *object = cJSON_AddObjectToObject(json, name);
    cJSON_AddNumberToObject(object, "points", tally->points);
    cJSON_AddNumberToObject(object, "won", tally_percent_won(tally));
    cJSON_AddNumberToObject(object, "median_rally", tally_median_rally(tally));
    cJSON_AddNumberToObject(object, "longest_rally", tally_longest_rally(tally));
    cJSON_AddNumberToObject(object, "turns_per_s", tally_turns_per_second(tally));
    cJSON_AddNumberToObject(object, "moving", tally_percent_moving(tally));
}

static void report(Duel duel, Level rival) {
    cJSON *json = cJSON_CreateObject();
    if (rival != LEVEL_UNSET) {
        const Tally tally = bare_levels_play(duel.level, rival, duel.points, duel.seed, NULL);
        add_tally(json, "computer", &tally);
    } else {
        const DuelResult result = duel_run(duel);
        add_tally(json, "computer", &result.computer);
        add_tally(json, "bot", &result.bot);
    }
    char *text = cJSON_PrintUnformatted(json);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
}

static const char *parse_link(const char *text, void *to) {
    *(const char **)to = text;
    return link_model_named(text) == NULL ? "it must be a link in tests/tools/links.c" : NULL;
}

int main(int argc, char **argv) {
    Duel duel = {.level = LEVEL_ADAPTIVE, .frames_per_s = 60, .matches = 1, .points = 1000};
    Level rival = LEVEL_UNSET;
    int skill = BOT_CASUAL;
    int trick = BOT_NO_TRICK;
    int without = TECHNIQUE_NONE;
    int seed = 1;
    const CliOption options[] = {
        {"level", "LEVEL", .kind = CLI_LEVEL, .to = &duel.level, .help = "The computer's level"},
        {"without", "none|attack|reading|deception", .kind = CLI_CHOICE, .to = &without,
         .help = "A technique to switch off"},
        {"skill", "novice|casual|good|ace", .kind = CLI_CHOICE, .to = &skill,
         .help = "The bot's skill"},
        {"trick", "none|still|edge|steep|mirror|trusting", .kind = CLI_CHOICE, .to = &trick,
         .help = "The bot's one idea"},
        {"link", "NAME", .kind = CLI_CUSTOM, .to = (void *)&duel.link, .parse = parse_link,
         .help = "The bot's link"},
        {"frames", "N", .kind = CLI_DECIMAL, .to = &duel.frames_per_s, .min = 30, .max = 240,
         .help = "The bot's frames a second"},
        {"warm-up", "N", .kind = CLI_INTEGER, .to = &duel.warm_up_matches, .max = 5,
         .help = "Matches that each visit begins with, uncounted"},
        {"matches", "N", .kind = CLI_INTEGER, .to = &duel.matches, .min = 1, .max = 20,
         .help = "Matches that count in each visit"},
        {"stand-in", "N", .kind = CLI_INTEGER, .to = &duel.stand_in_after, .max = 50,
         .help = "Play the stand-in for an equal who leaves after N points"},
        {"rival", "LEVEL", .kind = CLI_LEVEL, .to = &rival,
         .help = "Play this level on the bare rules, and not a bot"},
        {"points", "N", .kind = CLI_INTEGER, .to = &duel.points, .min = 1, .max = 10000000,
         .help = "Points to play"},
        {"seed", "N", .kind = CLI_INTEGER, .to = &seed, .max = INT32_MAX, .help = "The seed"},
        {0}};
    const Cli cli = {.program = "pong-duel",
                     .usage = "[OPTIONS]",
                     .about = "Plays the computer in virtual time, and prints the result as JSON.",
                     .options = options};
    const int status = cli_parse(&cli, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    duel.skill = (BotSkill)skill;
    duel.trick = (BotTrick)trick;
    duel.without = (Technique)without;
    duel.seed = (uint64_t)seed;
    report(duel, rival);
    return 0;
}
