#include "client/storage/records.h"

#include "shared/game/court.h"

#include <math.h>
#include <string.h>

static const double TENNIS_COURT_M = 23.77;

void records_start(Records *records) {
    memset(records, 0, sizeof *records);
    records->rating = RATING_FIRST;
}

RecordEntry record_entry_of(const MatchResult *result, Side own, const Fingerprint *server) {
    const Side other = side_other(own);
    /* A bot is a new person in each run, so bots go by name. */
    const PersonId person = result->bots[other] ? 0 : result->people[other];
    /* Two windows on one machine share the records, and each enters its own side of their match. */
    return (RecordEntry){.finished = true,
                         .result = result->id + (uint64_t)own,
                         .won = result->winner == own,
                         .mid_series = !result->series_over,
                         .points_won = result->points[own],
                         .points_lost = result->points[other],
                         .level = result->computer_rating != 0 ? result->level : LEVEL_UNSET,
                         .friend_id = friend_id(server, person),
                         .friend_name = result->names[other],
                         .opponent_rating = result->even_paddles ? result->computer_rating : 0};
}

bool records_have_result(const Records *records, uint64_t result) {
    for (int i = 0; i < records->result_count; i++) {
        if (records->results[i] == result) {
            return true;
        }
    }
    return false;
}

static void note_result(Records *records, uint64_t result) {
    if (records->result_count == RECORD_RESULTS) {
        memmove(records->results, records->results + 1, sizeof records->results - sizeof result);
        records->result_count--;
    }
    records->results[records->result_count++] = result;
}

static void set_rating(Records *records, Rating rating) {
    records->rating = rating;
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
    records->rivals_beaten = (int)max64(records->rivals_beaten, entry->standing.rivals_beaten);
    if (entry->standing.rating.value != 0) {
        set_rating(records, entry->standing.rating);
    }
    if (!entry->finished || records_have_result(records, entry->result)) {
        return;
    }
    if (entry->result != 0) {
        note_result(records, entry->result);
    }
    const bool won = entry->won;
    win_loss_count(&records->total, won);
    if (entry->friend_name.text[0] != '\0') {
        records_count_friend(records, entry->friend_id, &entry->friend_name, won);
    } else if (entry->level != LEVEL_UNSET) {
        win_loss_count(&records->levels[entry->level], won);
    }
    if (won && !entry->mid_series && level_rung(entry->level) == records->rivals_beaten + 1) {
        records->rivals_beaten++;
    }
    if (entry->opponent_rating != 0) {
        set_rating(records, rating_after(records->rating, entry->opponent_rating, entry->points_won,
                                         entry->points_lost));
    }
}

int records_rivals_beaten(const Records *records) {
    return records->rivals_beaten;
}

int records_open_rung(const Records *records) {
    return (int)min64(records_rivals_beaten(records) + 1, RIVAL_COUNT);
}

Standing records_standing(const Records *records) {
    return (Standing){records->rating_count > 0 ? records->rating : (Rating){0},
                      records->rivals_beaten};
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
