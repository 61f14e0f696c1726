/* A note of the match against the computer that is being played, so that a page which is reloaded
 * or closed can offer it again. Failures are silent, because play does not depend on it. */
#pragma once

#include "shared/game/score.h"
#include "shared/protocol/level.h"

/* All zero for none. The player has the left seat. */
typedef struct UnfinishedMatch {
    Level level;
    Rules rules; /* resolved */
    SeriesScore score;
} UnfinishedMatch;

/* False for a match that has no point or win to lose, is over, or is out of range. */
bool unfinished_match_is_valid(const UnfinishedMatch *match);
bool unfinished_match_equal(const UnfinishedMatch *a, const UnfinishedMatch *b);

/* `folder` is the user's data folder. A note that is missing or damaged gives none. */
UnfinishedMatch unfinished_match_load(const char *folder);
/* One that is not valid erases the note. */
void unfinished_match_save(const char *folder, const UnfinishedMatch *match);
