/* A player's records: rating, wins and losses, and personal bests. They change only by adding a
 * RecordEntry, so that entries from two copies of the game can be added to the same file. */
#pragma once

#include "client/storage/rating.h"
#include "shared/protocol/name.h"

#include <stdio.h>

enum { RECORD_FRIENDS = 500, RECORD_RATINGS = 60, RECORD_LIMIT = 999999999 };

/* What the first match teaches, as bits. */
typedef enum Lesson { LESSON_EDGE = 1, LESSON_RING = 2, LESSON_ALL = 3 } Lesson;

typedef struct WinLoss {
    int wins, losses;
} WinLoss;

typedef struct FriendRecord {
    Name name;
    WinLoss score;
} FriendRecord;

typedef struct Bests {
    int longest_rally;
    int fastest_return; /* in court units a second */
    int endless_rally;  /* the player's returns, over three lives */
} Bests;

typedef struct Records {
    Rating rating;
    int ratings[RECORD_RATINGS]; /* after each of the latest rated matches, oldest first */
    int rating_count;
    WinLoss total;
    WinLoss levels[LEVEL_LAST_RIVAL + 1];
    int rivals_beaten; /* in order, from the first; in a series, by winning the series */
    FriendRecord friends[RECORD_FRIENDS]; /* the most recently played first */
    int friend_count;
    Bests bests;
    int lessons;
} Records;

/* One addition to the records. All zero adds nothing. */
typedef struct RecordEntry {
    Bests bests;
    int lessons;
    bool finished; /* a match reached its result; the rest describes it */
    bool won;
    bool mid_series; /* its series is not decided yet */
    int points_won, points_lost;
    Level level;         /* unset against a person */
    Name friend_name;    /* empty against the computer */
    int opponent_rating; /* 0 leaves the rating as it is */
} RecordEntry;

void records_start(Records *records);
void records_add(Records *records, const RecordEntry *entry);

/* How many rivals have been beaten in order, from the first. */
int records_rivals_beaten(const Records *records);
/* The highest rung that may be played. */
int records_open_rung(const Records *records);
/* All zero for someone who has not been played. */
WinLoss records_against_friend(const Records *records, const Name *name);

/* As if the court were as long as a tennis court. */
int speed_in_kmh(int units_per_second);

/* Writes one line of JSON. False if that fails. */
bool records_print(const Records *records, FILE *out);
