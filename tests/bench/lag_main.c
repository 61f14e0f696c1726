/* pong-lag runs one trial of the network simulator and prints it as JSON, for lag_bench.py. */
#include "shared/cli/rules_options.h"
#include "tests/sim/trial.h"

#include <cJSON.h>
#include <limits.h>
#include <stdlib.h>

static const char PROGRAM[] = "pong-lag";

static void print_result(const TrialResult *result) {
    cJSON *json = cJSON_CreateObject();
    cJSON *faults = cJSON_AddObjectToObject(json, "faults");
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        if (result->faults[fault] > 0) {
            cJSON_AddNumberToObject(faults, FAULT_NAMES[fault], (double)result->faults[fault]);
        }
    }
    cJSON_AddNumberToObject(json, "contacts", (double)result->contacts);
    cJSON_AddNumberToObject(json, "outages", (double)result->outages);
    cJSON_AddNumberToObject(json, "won", (double)result->points[0]);
    cJSON_AddNumberToObject(json, "lost", (double)result->points[1]);
    cJSON_AddNumberToObject(json, "lateness_ms", result->lateness_ms);
    cJSON_AddNumberToObject(json, "allowed_ms", result->allowed_ms);
    cJSON_AddNumberToObject(json, "p99_lateness_ms", result->p99_lateness_ms);
    cJSON_AddNumberToObject(json, "waiting_share", result->waiting_share);
    cJSON_AddNumberToObject(json, "longest_wait_ms", result->longest_wait_ms);
    cJSON_AddItemToObject(json, "messages_per_s",
                          cJSON_CreateDoubleArray(result->messages_per_s, 2));
    cJSON_AddItemToObject(json, "bytes_per_s", cJSON_CreateDoubleArray(result->bytes_per_s, 2));
    char *text = cJSON_PrintUnformatted(json);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
}

static const char *parse_skill(const char *text, void *to) {
    return bot_skill_parse(text, to) ? NULL : "Choose " BOT_SKILL_CHOICES ".";
}

int main(int argc, char **argv) {
    Trial trial = {.frames_per_s = 60, .skill = BOT_GOOD};
    int seed = 1;
    int contacts = 1000;
    int outage_ms = 0;
    const CliOption options[] = {
        {"seed", "N", .kind = CLI_INTEGER, .to = &seed, .max = INT_MAX, .help = "The seed"},
        {"contacts", "N", .kind = CLI_INTEGER, .to = &contacts, .min = 1, .max = INT_MAX,
         .help = "Contacts to play"},
        {"level", "LEVEL", .kind = CLI_LEVEL, .to = &trial.level, .given = &trial.against_computer,
         .help = "Play the computer, and not a second bot"},
        {"skill", "SKILL", .kind = CLI_CUSTOM, .to = &trial.skill, .parse = parse_skill,
         .help = "The first bot's skill"},
        {"other-skill", "SKILL", .kind = CLI_CUSTOM, .to = &trial.other_skill,
         .given = &trial.has_other_skill, .parse = parse_skill,
         .help = "The second bot's, if it differs"},
        {"frames", "N", .kind = CLI_DECIMAL, .to = &trial.frames_per_s, .min = 30, .max = 240,
         .help = "Frames a second"},
        {"drift", "PPM", .kind = CLI_DECIMAL, .to = &trial.drift_ppm, .max = 1000,
         .help = "One clock gains this, and the other loses it"},
        {"outage", "MS", .kind = CLI_INTEGER, .to = &outage_ms, .max = 5000,
         .help = "Cut a link for this long about every 10 s"},
        RULES_OPTIONS(&trial.rules, NULL),
        {0},
    };
    const Cli cli = {PROGRAM, "[OPTIONS] [LINK]",
                     "Plays judged matches in virtual time. With no LINK, lists the links.",
                     options, &trial.link};
    const int status = cli_parse(&cli, argc, argv);
    if (status != CLI_PROCEED) {
        return status;
    }
    if (trial.link == NULL) {
        for (size_t i = 0; i < LINK_MODEL_COUNT; i++) {
            puts(LINK_MODELS[i].name);
        }
        return EXIT_SUCCESS;
    }
    if (link_model_named(trial.link) == NULL) {
        return cli_fail(PROGRAM, EXIT_USAGE, "There is no such link. Give none to list them.");
    }
    trial.seed = (uint64_t)seed;
    trial.contacts = contacts;
    trial.outage_us = outage_ms * MILLISECOND;
    const TrialResult result = trial_run(trial);
    print_result(&result);
    return EXIT_SUCCESS;
}
