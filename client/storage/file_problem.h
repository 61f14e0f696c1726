/* What can go wrong with the player's files. client/wording puts it into words. */
#pragma once

#include "shared/protocol/invite_fault.h"
#include "shared/protocol/name.h"

typedef enum FileFault {
    FILE_FINE,
    FILE_UNREADABLE,
    FILE_TOO_LARGE,
    FILE_NOT_TEXT,
    FILE_SETTINGS_BAD_LINE,
    FILE_SETTINGS_UNSAVED,
    FILE_RECORDS_BAD_LINE,
    FILE_RECORDS_FOREIGN, /* not one line of it is a line of records */
    FILE_RECORDS_NEWER,
    FILE_RECORDS_UNSAVED,
    FILE_PLAYER_DAMAGED,
    FILE_PLAYER_UNSAVED,
    FILE_REPLAY_FOREIGN,
    FILE_REPLAY_NEWER,
    FILE_REPLAY_DAMAGED,
    FILE_REPLAY_TOO_LONG,
    FILE_REPLAY_UNSAVED,
} FileFault;

typedef enum LineFault {
    LINE_FINE,
    LINE_NOT_A_PAIR,
    LINE_TOO_LONG,
    LINE_NOT_UTF8,
    LINE_BAD_QUOTES,
    LINE_UNKNOWN_SETTING,
    LINE_KEY_MISSING,
    LINE_TOO_MANY_KEYS,
    LINE_UNKNOWN_KEY,
    LINE_NOT_A_SWITCH,
    LINE_NOT_A_NUMBER,
    LINE_NOT_A_SIZE,
    LINE_NOT_A_LEVEL,
    LINE_NOT_A_LANGUAGE,
    LINE_BAD_ADDRESS,
} LineFault;

/* Only a line of settings has more than its number. */
typedef struct BadLine {
    int number; /* from 1 */
    LineFault fault;
    Name setting;        /* as it is written; empty if the line names none */
    Name key;            /* LINE_UNKNOWN_KEY */
    int low, high;       /* the limits that the line broke */
    InviteFault address; /* LINE_BAD_ADDRESS */
} BadLine;

typedef struct FileProblem {
    FileFault fault;
    char path[256]; /* for showing: cut short if need be, and free of control characters */
    int error;      /* errno, for a file that is unreadable or unsaved */
    int bad_lines;
    BadLine first_bad_line;
} FileProblem;

/* Notes errno too. Always returns false, so that a failing function can end with it. */
bool file_problem(FileProblem *problem, FileFault fault, const char *path);
