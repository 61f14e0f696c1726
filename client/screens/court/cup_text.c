#include "client/screens/court/cup_text.h"

#include "client/screens/court/rules_text.h"

Text minutes_and_seconds(int seconds) {
    return verbatim("%d:%02d", seconds / 60, seconds % 60);
}

Text cup_stage_text(const Language *language, const CupView *cup) {
    static const Msgid STAGES[CUP_STAGE_COUNT] = {
        /* TRANSLATORS: a tournament for everyone in a room. */
        [CUP_NONE] = MSGID("Cup"),
        [CUP_OPEN] = MSGID("Cup"),
        /* TRANSLATORS: the first part of a cup, in which everyone plays match after match. */
        [CUP_HEATS] = MSGID("Heats"),
        [CUP_LAST_HEATS] = MSGID("Heats"),
        [CUP_SEMI_FINALS] = MSGID("Semi-finals"),
        [CUP_FINAL] = MSGID("Final"),
        /* TRANSLATORS: the best three, at the end of a cup. */
        [CUP_PODIUM] = MSGID("Podium")};
    return tr_msgid(language, STAGES[cup->stage]);
}

static Text gathering_text(const Language *language, const CupView *cup) {
    if (cup->plan.start_at == 0) {
        return tr_plural(language, cup->count, "%d player is in. Waiting for the start.",
                         "%d players are in. Waiting for the start.", cup->count);
    }
    return tr(language, "Players so far: %d. The cup starts at %d.", cup->count,
              cup->plan.start_at);
}

static Text absent_finalist_text(const Language *language, const CupView *cup) {
    for (const CupRow *row = cup->standings; row < cup->standings + cup->count; row++) {
        if (row->opponent != 0 && row->status == ENTRANT_AWAY) {
            return tr(language, "%s has %d s to come back, or gives way to the next.",
                      row->name.text, cup->seconds);
        }
    }
    return NO_TEXT;
}

Text cup_clock_text(const Language *language, const CupView *cup) {
    switch (cup->clock) {
    case CUP_CLOCK_HEATS:
        /* TRANSLATORS: a time, such as 7:05. */
        return tr(language, "%s left", minutes_and_seconds(cup->seconds).chars);
    case CUP_CLOCK_BREAK:
        return cup->stage == CUP_FINAL
                   ? tr(language, "The final starts in %d s.", cup->seconds)
                   : tr(language, "The semi-finals start in %d s.", cup->seconds);
    case CUP_CLOCK_FINALIST:
        return absent_finalist_text(language, cup);
    case CUP_CLOCK_PODIUM:
        return tr(language, "Back to ordinary play in %d s.", cup->seconds);
    case CUP_CLOCK_NONE:
    case CUP_CLOCK_COUNT:
        break;
    }
    if (cup->stage == CUP_LAST_HEATS) {
        return tr(language, "Time is up. The last matches are finishing.");
    }
    return cup->stage == CUP_OPEN ? gathering_text(language, cup) : NO_TEXT;
}

Text cup_plan_text(const Language *language, CupPlan plan) {
    plan = cup_plan_resolve(plan);
    return text_listed(tr_plural(language, plan.minutes, "%d minute of heats",
                                 "%d minutes of heats", plan.minutes),
                       tr(language, "First to %d", plan.points));
}

Text cup_ranking_text(const Language *language) {
    return tr(language, "Ranked by wins less losses, then points, then who got there first.");
}

Text cup_match_rules_text(const Language *language, CupPlan plan) {
    const int seconds = CUP_SECONDS_PER_POINT * cup_plan_resolve(plan).points;
    /* TRANSLATORS: a time such as 2:30, and then a number of seconds. */
    return tr(language,
              "After %s, whoever leads wins the match. If it is level, the next point wins. There "
              "are no time-outs: be away for %d s, and you forfeit. The computer may stand in, but "
              "it never wins a point.",
              minutes_and_seconds(seconds).chars, CUP_ABSENCE_SECONDS);
}

Text cup_round_text(const Language *language, CupRound round) {
    static const Msgid ROUNDS[] = {[ROUND_SEMI_FINAL] = MSGID("Semi-final"),
                                   [ROUND_FINAL] = MSGID("Final"),
                                   [ROUND_CHAMPION] = MSGID("Champion")};
    return tr_msgid(language, ROUNDS[round]);
}

Text cup_score_text(const CupRow *row) {
    const int score = row->wins - row->losses;
    return score == 0 ? verbatim("0") : verbatim("%+d", score);
}

Text cup_name_text(const Language *language, const CupRow *row) {
    return row->bot ? tr(language, "%s (bot)", row->name.text) : verbatim("%s", row->name.text);
}
