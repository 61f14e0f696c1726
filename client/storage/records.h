/* A player's records: rating, wins and losses, and personal bests. They change only by adding a
 * RecordEntry, so that entries from two copies of the game can be added to the same file. */
#pragma once

#include "client/storage/rating.h"
#include "shared/protocol/invite.h"
#include "shared/protocol/result.h"

#include <stdio.h>

enum {
    RECORD_FRIENDS = 500,
    FRIEND_SERVERS = 4,
    RECORD_RATINGS = 60,
    RECORD_RESULTS = 500,
    RECORD_LIMIT = 999999999,
};

/* What the first match teaches, as bits. */
typedef enum Lesson { LESSON_EDGE = 1, LESSON_RING = 2, LESSON_ALL = 3 } Lesson;

typedef struct WinLoss {
    int wins, losses;
} WinLoss;

static inline void win_loss_count(WinLoss *score, bool won) {
    int *count = won ? &score->wins : &score->losses;
    *count += *count < RECORD_LIMIT;
}

/* Who someone is on one server. */
typedef struct FriendId {
    uint32_t server; /* the start of its fingerprint */
    PersonId person; /* 0 for someone who is known by name alone */
} FriendId;

typedef struct FriendRecord {
    Name name; /* the latest */
    WinLoss score;
    FriendId ids[FRIEND_SERVERS]; /* the latest first */
} FriendRecord;

/* The part of the records that moves with a player to another device. */
typedef struct Standing {
    Rating rating; /* all zero before the first rated match */
    int rivals_beaten;
} Standing;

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
    /* The latest matches, oldest first. A server repeats a result until it hears that it was kept,
     * and a save that failed is tried again, so the same match may be added more than once. */
    uint64_t results[RECORD_RESULTS];
    int result_count;
} Records;

/* One addition to the records. All zero adds nothing. */
typedef struct RecordEntry {
    Bests bests;
    int lessons;
    Standing standing; /* replaces the rating, and never lowers the ladder */
    bool finished;     /* a match reached its result; the rest describes it */
    uint64_t result;   /* an entry with the same one as an earlier entry adds nothing; may be 0 */
    bool won;
    bool mid_series; /* its series is not decided yet */
    int points_won, points_lost;
    Level level; /* unset against a person */
    FriendId friend_id;
    Name friend_name;    /* empty against the computer */
    int opponent_rating; /* 0 leaves the rating as it is */
} RecordEntry;

/* The entry for a match that this player played on that side, and that server. */
RecordEntry record_entry_of(const MatchResult *result, Side own, const Fingerprint *server);
FriendId friend_id(const Fingerprint *server, PersonId person);

void records_start(Records *records);
void records_add(Records *records, const RecordEntry *entry);
bool records_have_result(const Records *records, uint64_t result);
/* For records_add. */
void records_count_friend(Records *records, FriendId id, const Name *name, bool won);

Standing records_standing(const Records *records);
/* How many rivals have been beaten in order, from the first. */
int records_rivals_beaten(const Records *records);
/* The highest rung that may be played. */
int records_open_rung(const Records *records);
/* All zero for someone who has not been played. */
WinLoss records_against(const Records *records, FriendId id, const Name *name);

/* As if the court were as long as a tennis court. */
int speed_in_kmh(int units_per_second);

/* Writes one line of JSON. False if that fails. */
bool records_print(const Records *records, FILE *out);
