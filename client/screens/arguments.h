/* pong's command line. */
#pragma once

#include "client/visit/visit.h"

typedef struct Arguments {
    VisitRequest request; /* VISIT_NONE for the menu */
    Name name;            /* these two are empty or unset unless they were given */
    Level level;
    const char *language; /* "auto" or a tag that this build has; NULL unless it was given */
    const char *replay, *settings, *trace;
    const char *player_url; /* given in place of an invite */
    bool print_settings, print_records;
    bool keep_open;
} Arguments;

/* Returns CLI_PROCEED, or the status with which to exit now that something has been printed. */
int arguments_parse(Arguments *arguments, int argc, char **argv);
