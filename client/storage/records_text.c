#include "client/storage/records_text.h"

#include "shared/base/minmax.h"

#include <ctype.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(RECORD_FRIENDS *(NAME_SIZE + 32) + 4096 < RECORDS_TEXT_SIZE, "all records fit");

/* The lines that hold one number. */
typedef struct Field {
    const char *key;
    size_t offset; /* in Records */
    int low, high;
} Field;

static const Field FIELDS[] = {
    {"rating", offsetof(Records, rating.value), RATING_MIN, RATING_MAX},
    {"deviation", offsetof(Records, rating.deviation), 0, RATING_FIRST_DEVIATION},
    {"wins", offsetof(Records, total.wins), 0, RECORD_LIMIT},
    {"losses", offsetof(Records, total.losses), 0, RECORD_LIMIT},
    {"longest_rally", offsetof(Records, bests.longest_rally), 0, RECORD_LIMIT},
    {"fastest_return", offsetof(Records, bests.fastest_return), 0, RECORD_LIMIT},
    {"endless_rally", offsetof(Records, bests.endless_rally), 0, RECORD_LIMIT},
    {"rivals_beaten", offsetof(Records, rivals_beaten), 0, RIVAL_COUNT},
    {"lessons", offsetof(Records, lessons), 0, LESSON_ALL},
    {0},
};

/* Each `take_` function moves `*at` past what it matched and the blanks after that. */
static bool take_word(char **at, const char *word) {
    const size_t length = strlen(word);
    if (strcspn(*at, " \t") != length || strncmp(*at, word, length) != 0) {
        return false;
    }
    *at += length + strspn(*at + length, " \t");
    return true;
}

static bool take_number(char **at, int low, int high, int *number) {
    char *end = NULL;
    const long long value = strtoll(*at, &end, 10);
    if (end == *at || (*end != '\0' && !isblank((unsigned char)*end)) || value < low ||
        value > high) {
        return false;
    }
    *at = end + strspn(end, " \t");
    *number = (int)value;
    return true;
}

static bool take_score(char **at, WinLoss *score) {
    return take_number(at, 0, RECORD_LIMIT, &score->wins) &&
           take_number(at, 0, RECORD_LIMIT, &score->losses);
}

static bool read_ratings(char *at, Records *records) {
    int *count = &records->rating_count;
    while (*count < RECORD_RATINGS &&
           take_number(&at, RATING_MIN, RATING_MAX, &records->ratings[*count])) {
        ++*count;
    }
    return *at == '\0';
}

static bool read_computer(char *at, Records *records) {
    WinLoss score;
    const bool has_score = take_score(&at, &score);
    for (Level level = LEVEL_CLASSIC; has_score && level <= LEVEL_LAST_RIVAL; level++) {
        if (take_word(&at, level_name(level))) {
            records->levels[level] = score;
            return *at == '\0';
        }
    }
    return false;
}

static bool read_friend(char *at, Records *records) {
    WinLoss score;
    if (records->friend_count == RECORD_FRIENDS || !take_score(&at, &score)) {
        return false;
    }
    const Name name = name_clean(at);
    records->friends[records->friend_count] = (FriendRecord){name, score};
    records->friend_count += name.text[0] != '\0';
    return name.text[0] != '\0';
}

static bool read_line(char *at, Records *records, int *version) {
    at += strspn(at, " \t");
    for (const Field *field = FIELDS; field->key != NULL; field++) {
        if (take_word(&at, field->key)) {
            int *number = (int *)((char *)records + field->offset);
            return take_number(&at, field->low, field->high, number) && *at == '\0';
        }
    }
    if (take_word(&at, "pong-records")) {
        return take_number(&at, 1, RECORD_LIMIT, version);
    }
    return take_word(&at, "ratings")    ? read_ratings(at, records)
           : take_word(&at, "computer") ? read_computer(at, records)
           : take_word(&at, "friend")   ? read_friend(at, records)
                                        : *at == '\0';
}

/* Format 1 has no line for this: any match won against a rival had won its rung. */
static int rivals_beaten_in_format_1(const Records *records) {
    int beaten = 0;
    while (beaten < RIVAL_COUNT && records->levels[rival_level(beaten + 1)].wins > 0) {
        beaten++;
    }
    return beaten;
}

RecordsReading records_text_read(char *text, size_t size, Records *records) {
    RecordsReading reading = {0};
    const char *stop = text + size;
    records_start(records);
    text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (int number = 1; text < stop; number++) {
        char *end = text + strcspn(text, "\r\n");
        char *next = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : 1);
        const bool has_zero_byte = *end == '\0' && end < stop;
        *end = '\0';
        if ((has_zero_byte || !read_line(text, records, &reading.version)) &&
            reading.bad_line == 0) {
            reading.bad_line = number;
        }
        text = next;
    }
    if (reading.version < 2) {
        records->rivals_beaten =
            (int)max64(records->rivals_beaten, rivals_beaten_in_format_1(records));
    }
    return reading;
}

size_t records_text_write(const Records *records, char text[RECORDS_TEXT_SIZE]) {
    char *at = text + sprintf(text, "pong-records %d\n", RECORDS_VERSION);
    for (const Field *field = FIELDS; field->key != NULL; field++) {
        const int *number = (const int *)((const char *)records + field->offset);
        at += sprintf(at, "%s %d\n", field->key, *number);
    }
    at += sprintf(at, "ratings");
    for (int i = 0; i < records->rating_count; i++) {
        at += sprintf(at, " %d", records->ratings[i]);
    }
    at += sprintf(at, "\n");
    for (Level level = LEVEL_CLASSIC; level <= LEVEL_LAST_RIVAL; level++) {
        const WinLoss score = records->levels[level];
        if (score.wins + score.losses > 0) {
            at += sprintf(at, "computer %d %d %s\n", score.wins, score.losses, level_name(level));
        }
    }
    for (int i = 0; i < records->friend_count; i++) {
        const FriendRecord *each = &records->friends[i];
        at +=
            sprintf(at, "friend %d %d %s\n", each->score.wins, each->score.losses, each->name.text);
    }
    return (size_t)(at - text);
}
