#include "client/screens/court/rules_text.h"

Text text_listed(Text list, Text item) {
    return verbatim("%s · %s", list.chars, item.chars);
}

static Msgid paddles_msgid(Rules rules) {
    static const Msgid PAIRS[PADDLE_WALL][PADDLE_WALL] = {
        [PADDLE_NORMAL] = {[PADDLE_SMALL] = MSGID("Normal paddle against small"),
                           [PADDLE_LARGE] = MSGID("Normal paddle against large")},
        [PADDLE_SMALL] = {MSGID("Small paddle against normal"), MSGID("Small paddles"),
                          MSGID("Small paddle against large")},
        [PADDLE_LARGE] = {MSGID("Large paddle against normal"), MSGID("Large paddle against small"),
                          MSGID("Large paddles")}};
    return PAIRS[rules.paddles[SIDE_LEFT] % PADDLE_WALL][rules.paddles[SIDE_RIGHT] % PADDLE_WALL];
}

Text rules_text(const Language *language, Rules rules) {
    rules = rules_resolve(rules, 0);
    if (rules_are_endless(rules)) {
        return text_listed(tr(language, "Endless rally"),
                           tr_plural(language, rules.points, "%d life", "%d lives", rules.points));
    }
    /* TRANSLATORS: the points that win a match. */
    Text text = tr(language, "First to %d", rules.points);
    if (rules.best_of > 1) {
        /* TRANSLATORS: the matches in a series. */
        text = text_listed(text, tr(language, "Best of %d", rules.best_of));
    }
    if (rules.speed != BALL_NORMAL) {
        text = text_listed(text, rules.speed == BALL_SLOW ? tr(language, "Slow ball")
                                                          : tr(language, "Fast ball"));
    }
    const Msgid paddles = paddles_msgid(rules);
    return paddles.english != NULL ? text_listed(text, tr_msgid(language, paddles)) : text;
}
