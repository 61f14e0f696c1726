#include "client/storage/unfinished_match.h"

#include "client/storage/file.h"

#include <stdlib.h>
#include <string.h>

#define FILE_NAME "%s/unfinished-match"

enum { FORMAT = 1 };

/* The file. Every field is a byte, so it is the same on every machine. */
typedef struct Note {
    uint8_t format, level;
    Rules rules;
    uint8_t wins[2], points[2];
} Note;

bool unfinished_match_is_valid(const UnfinishedMatch *match) {
    const int left = match->score.points[SIDE_LEFT];
    const int right = match->score.points[SIDE_RIGHT];
    const int most_wins = (int)max64(match->score.wins[SIDE_LEFT], match->score.wins[SIDE_RIGHT]);
    return match->level > LEVEL_UNSET && match->level <= LEVEL_LAST_RIVAL &&
           rules_valid(match->rules) && !rules_are_endless(match->rules) &&
           left + right + most_wins > 0 && most_wins < rules_wins_needed(match->rules) &&
           left + right <= UINT8_MAX && match->rules.points > 0 &&
           score_winner((Score){match->rules.points, .points = {left, right}}) == SIDE_NONE;
}

bool unfinished_match_equal(const UnfinishedMatch *a, const UnfinishedMatch *b) {
    return a->level == b->level && rules_equal(a->rules, b->rules) &&
           memcmp(&a->score, &b->score, sizeof a->score) == 0;
}

UnfinishedMatch unfinished_match_load(const char *folder) {
    char path[OS_PATH_SIZE];
    size_t size = 0;
    Note note = {0};
    uint8_t *bytes =
        file_path(path, FILE_NAME, folder) ? file_read(path, sizeof note + 1, &size) : NULL;
    if (bytes != NULL && size == sizeof note) {
        memcpy(&note, bytes, sizeof note);
    }
    free(bytes);
    UnfinishedMatch match = {(Level)note.level, .rules = note.rules};
    for (Side side = 0; side < SIDE_NONE; side++) {
        match.score.wins[side] = note.wins[side];
        match.score.points[side] = note.points[side];
    }
    return note.format == FORMAT && unfinished_match_is_valid(&match) ? match
                                                                      : (UnfinishedMatch){0};
}

void unfinished_match_save(const char *folder, const UnfinishedMatch *match) {
    char path[OS_PATH_SIZE];
    if (!file_path(path, FILE_NAME, folder)) {
        return;
    }
    if (!unfinished_match_is_valid(match)) {
        remove(path);
        return;
    }
    Note note = {FORMAT, (uint8_t)match->level, .rules = match->rules};
    for (Side side = 0; side < SIDE_NONE; side++) {
        note.wins[side] = (uint8_t)match->score.wins[side];
        note.points[side] = (uint8_t)match->score.points[side];
    }
    file_write(path, &note, sizeof note);
}
