#include "client/storage/records.h"

#include "shared/game/court.h"

#include <math.h>
#include <string.h>

static const double TENNIS_COURT_M = 23.77;

void records_start(Records *records) {
    memset(records, 0, sizeof *records);
    records->rating = RATING_FIRST;
}

static void count_match(WinLoss *score, bool won) {
    int *count = won ? &score->wins : &score->losses;
    *count += *count < RECORD_LIMIT;
}

/* friend_count if there is none. */
static int find_friend(const Records *records, const Name *name) {
    int index = 0;
    while (index < records->friend_count &&
           strcmp(records->friends[index].name.text, name->text) != 0) {
        index++;
    }
    return index;
}

/* In a full list, a newcomer replaces whoever was played least; of several, the longest ago. */
static int least_played(const Records *records) {
    int least = 0;
    for (int i = 1; i < records->friend_count; i++) {
        const WinLoss each = records->friends[i].score;
        const WinLoss fewest = records->friends[least].score;
        least = each.wins + each.losses <= fewest.wins + fewest.losses ? i : least;
    }
    return least;
}

static void count_friend(Records *records, const Name *name, bool won) {
    FriendRecord played = {*name, records_against_friend(records, name)};
    count_match(&played.score, won);
    int index = find_friend(records, name);
    if (index == RECORD_FRIENDS) {
        index = least_played(records);
    } else if (index == records->friend_count) {
        records->friend_count++;
    }
    memmove(records->friends + 1, records->friends, (size_t)index * sizeof played);
    records->friends[0] = played;
}

static void rate(Records *records, const RecordEntry *entry) {
    records->rating = rating_after(records->rating, entry->opponent_rating, entry->points_won,
                                   entry->points_lost);
    if (records->rating_count == RECORD_RATINGS) {
        memmove(records->ratings, records->ratings + 1, sizeof records->ratings - sizeof(int));
        records->rating_count--;
    }
    records->ratings[records->rating_count++] = records->rating.value;
}

void records_add(Records *records, const RecordEntry *entry) {
    Bests *bests = &records->bests;
    bests->longest_rally = (int)max64(bests->longest_rally, entry->bests.longest_rally);
    bests->fastest_return = (int)max64(bests->fastest_return, entry->bests.fastest_return);
    bests->endless_rally = (int)max64(bests->endless_rally, entry->bests.endless_rally);
    records->lessons |= entry->lessons;
    if (!entry->finished) {
        return;
    }
    const bool won = entry->won;
    count_match(&records->total, won);
    if (entry->friend_name.text[0] != '\0') {
        count_friend(records, &entry->friend_name, won);
    } else if (entry->level != LEVEL_UNSET) {
        count_match(&records->levels[entry->level], won);
    }
    if (won && !entry->mid_series && level_rung(entry->level) == records->rivals_beaten + 1) {
        records->rivals_beaten++;
    }
    if (entry->opponent_rating != 0) {
        rate(records, entry);
    }
}

int records_rivals_beaten(const Records *records) {
    return records->rivals_beaten;
}

int records_open_rung(const Records *records) {
    return (int)min64(records_rivals_beaten(records) + 1, RIVAL_COUNT);
}

WinLoss records_against_friend(const Records *records, const Name *name) {
    const int index = find_friend(records, name);
    return index < records->friend_count ? records->friends[index].score : (WinLoss){0};
}

int speed_in_kmh(int units_per_second) {
    return (int)lround(units_per_second * TENNIS_COURT_M * UNIT / COURT_WIDTH * 3.6);
}

/* A clean name has no control characters, so only these two need escaping. */
static void print_score(FILE *out, bool first, const char *name, WinLoss score) {
    fputs(first ? "{\"name\":\"" : ",{\"name\":\"", out);
    for (; *name != '\0'; name++) {
        fprintf(out, "%s%c", *name == '"' || *name == '\\' ? "\\" : "", *name);
    }
    fprintf(out, "\",\"wins\":%d,\"losses\":%d}", score.wins, score.losses);
}

static void print_levels(FILE *out, const Records *records, Level first, Level last) {
    for (Level level = first; level <= last; level++) {
        print_score(out, level == first, level_name(level), records->levels[level]);
    }
}

bool records_print(const Records *records, FILE *out) {
    const WinLoss total = records->total;
    fprintf(out,
            "{\"rating\":%d,\"matches\":%d,\"wins\":%d,\"losses\":%d,\"longest_rally\":%d,"
            "\"fastest_return_kmh\":%d,\"endless_rally\":%d,\"rivals_beaten\":%d,\"ratings\":[",
            records->rating.value, total.wins + total.losses, total.wins, total.losses,
            records->bests.longest_rally, speed_in_kmh(records->bests.fastest_return),
            records->bests.endless_rally, records_rivals_beaten(records));
    for (int i = 0; i < records->rating_count; i++) {
        fprintf(out, "%s%d", i > 0 ? "," : "", records->ratings[i]);
    }
    fputs("],\"rivals\":[", out);
    print_levels(out, records, LEVEL_FIRST_RIVAL, LEVEL_LAST_RIVAL);
    fputs("],\"levels\":[", out);
    print_levels(out, records, LEVEL_CLASSIC, LEVEL_ADAPTIVE);
    fputs("],\"friends\":[", out);
    for (int i = 0; i < records->friend_count; i++) {
        print_score(out, i == 0, records->friends[i].name.text, records->friends[i].score);
    }
    fputs("]}\n", out);
    return fflush(out) == 0 && !ferror(out);
}
