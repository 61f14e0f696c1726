/* Runs one trial of the network simulator and prints it as JSON, for lag_bench.py. With no
 * arguments, lists the links. */
#include "tests/sim/trial.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc == 1) {
        for (size_t i = 0; i < LINK_MODEL_COUNT; i++) {
            puts(LINK_MODELS[i].name);
        }
        return 0;
    }
    if (argc != 8 || link_model_named(argv[1]) == NULL) {
        fputs("Usage: pong-lag LINK SEED CONTACTS PLAYERS FRAMES_PER_S DRIFT_PPM OUTAGE_MS\n",
              stderr);
        return 2;
    }
    const TrialResult result =
        trial_run((Trial){.link = argv[1],
                          .seed = strtoull(argv[2], NULL, 10),
                          .contacts = strtoll(argv[3], NULL, 10),
                          .against_computer = strtol(argv[4], NULL, 10) == 1,
                          .frames_per_s = strtod(argv[5], NULL),
                          .drift_ppm = strtod(argv[6], NULL),
                          .outage_us = strtoll(argv[7], NULL, 10) * MILLISECOND,
                          .skill = BOT_GOOD});
    cJSON *json = cJSON_CreateObject();
    cJSON *faults = cJSON_AddObjectToObject(json, "faults");
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        if (result.faults[fault] > 0) {
            cJSON_AddNumberToObject(faults, FAULT_NAMES[fault], (double)result.faults[fault]);
        }
    }
    cJSON_AddNumberToObject(json, "contacts", (double)result.contacts);
    cJSON_AddNumberToObject(json, "outages", (double)result.outages);
    cJSON_AddNumberToObject(json, "won", (double)result.points[0]);
    cJSON_AddNumberToObject(json, "lost", (double)result.points[1]);
    cJSON_AddNumberToObject(json, "lateness_ms", result.lateness_ms);
    cJSON_AddNumberToObject(json, "allowed_ms", result.allowed_ms);
    cJSON_AddNumberToObject(json, "waiting_share", result.waiting_share);
    cJSON_AddItemToObject(json, "messages_per_s",
                          cJSON_CreateDoubleArray(result.messages_per_s, 2));
    cJSON_AddItemToObject(json, "bytes_per_s", cJSON_CreateDoubleArray(result.bytes_per_s, 2));
    char *text = cJSON_PrintUnformatted(json);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
    return 0;
}
