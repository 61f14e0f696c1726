#include "client/storage/records_text.h"

#include "shared/base/minmax.h"

#include <ctype.h>
#include <inttypes.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

_Static_assert(RECORD_FRIENDS *(NAME_SIZE + 32 + 26 * FRIEND_SERVERS) + 17 * RECORD_RESULTS + 4096 <
                   RECORDS_TEXT_SIZE,
               "all records fit");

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

/* Exactly that many hexadecimal digits. It moves past nothing else. */
static bool take_hex(char **at, size_t digits, uint64_t *value) {
    if (strspn(*at, "0123456789abcdefABCDEF") != digits) {
        return false;
    }
    *value = strtoull(*at, at, 16);
    return true;
}

static bool read_results(char *at, Records *records) {
    uint64_t result = 0;
    while (records->result_count < RECORD_RESULTS && take_hex(&at, 16, &result) && result != 0) {
        records->results[records->result_count++] = result;
        at += strspn(at, " \t");
    }
    return *at == '\0';
}

/* SERVER:PERSON, or several with commas between them. */
static bool take_ids(char **at, FriendId ids[FRIEND_SERVERS]) {
    for (int i = 0; i < FRIEND_SERVERS; i++) {
        uint64_t server = 0;
        if (!take_hex(at, 8, &server) || *(*at)++ != ':' || !take_hex(at, 16, &ids[i].person)) {
            return false;
        }
        ids[i].server = (uint32_t)server;
        if (**at != ',') {
            return isblank((unsigned char)**at);
        }
        ++*at;
    }
    return false;
}

/* A name that an editor saved in another encoding would otherwise just lose its accented letters.
 */
static bool is_utf8(const char *text) {
    utf8proc_ssize_t size = 0;
    for (int32_t character; *text != '\0' && size >= 0; text += size > 0 ? size : 0) {
        size =
            utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), &character);
    }
    return size >= 0;
}

static bool read_friend(char *at, bool has_ids, Records *records) {
    FriendRecord friend = {0};
    if (records->friend_count == RECORD_FRIENDS || !take_score(&at, &friend.score) ||
        (has_ids && !take_ids(&at, friend.ids))) {
        return false;
    }
    friend.name = name_clean(at);
    if (friend.name.text[0] != '\0') {
        records->friends[records->friend_count++] = friend;
    }
    return friend.name.text[0] != '\0' && is_utf8(at);
}

static bool read_line(char *at, Records *records, int *version) {
    for (const Field *field = FIELDS; field->key != NULL; field++) {
        if (take_word(&at, field->key)) {
            int *number = (int *)((char *)records + field->offset);
            return take_number(&at, field->low, field->high, number) && *at == '\0';
        }
    }
    if (take_word(&at, "pong-records")) {
        return take_number(&at, 1, RECORD_LIMIT, version);
    }
    if (take_word(&at, "ratings")) {
        return read_ratings(at, records);
    }
    if (take_word(&at, "results")) {
        return read_results(at, records);
    }
    if (take_word(&at, "computer")) {
        return read_computer(at, records);
    }
    const bool has_ids = take_word(&at, "person");
    return (has_ids || take_word(&at, "friend")) && read_friend(at, has_ids, records);
}

/* Format 1 has no line for this: any match won against a rival had won its rung. */
static int rivals_beaten_in_format_1(const Records *records) {
    int beaten = 0;
    while (beaten < RIVAL_COUNT && records->levels[rival_level(beaten + 1)].wins > 0) {
        beaten++;
    }
    return beaten;
}

RecordsReading records_text_read(char *text, Records *records) {
    RecordsReading reading = {0};
    records_start(records);
    text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (int number = 1; *text != '\0'; number++) {
        char *line = text + strspn(text, " \t");
        char *end = line + strcspn(line, "\r\n");
        text = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
        *end = '\0';
        if (*line == '\0') {
            continue;
        }
        if (read_line(line, records, &reading.version)) {
            reading.good_lines++;
        } else if (reading.bad_line == 0) {
            reading.bad_line = number;
        }
    }
    if (reading.version < 2) {
        records->rivals_beaten =
            (int)max64(records->rivals_beaten, rivals_beaten_in_format_1(records));
    }
    return reading;
}

static char *put_friend(char *at, const FriendRecord *friend) {
    const FriendId *ids = friend->ids;
    at += sprintf(at, "%s %d %d", ids[0].person != 0 ? "person" : "friend", friend->score.wins,
                  friend->score.losses);
    for (int i = 0; i < FRIEND_SERVERS && ids[i].person != 0; i++) {
        at += sprintf(at, "%s%08" PRIx32 ":%016" PRIx64, i == 0 ? " " : ",", ids[i].server,
                      ids[i].person);
    }
    return at + sprintf(at, " %s\n", friend->name.text);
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
        at = put_friend(at, &records->friends[i]);
    }
    at += sprintf(at, "results");
    for (int i = 0; i < records->result_count; i++) {
        at += sprintf(at, " %016" PRIx64, records->results[i]);
    }
    at += sprintf(at, "\n");
    return (size_t)(at - text);
}
