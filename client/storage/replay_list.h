/* The replays in a folder, newest first. Opening reads only the files' names, and each row is read
 * when it is first asked for, so ask only for the rows on the screen. */
#pragma once

#include "client/storage/replay.h"

typedef struct ReplayRow {
    const char *path;
    const char *file_name;
    FileFault fault; /* why there is no info */
    ReplayInfo info;
} ReplayRow;

typedef struct ReplayList ReplayList;

/* A folder that is missing gives an empty list. NULL, with a problem, if it cannot be read. */
ReplayList *replay_list_open(const char *folder, FileProblem *problem);
void replay_list_close(ReplayList *list);

size_t replay_list_count(const ReplayList *list);
/* Lasts until the list is closed. */
const ReplayRow *replay_list_row(ReplayList *list, size_t index);
