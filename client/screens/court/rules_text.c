#include "client/screens/court/rules_text.h"

Notice rules_text(Rules rules) {
    rules = rules_resolve(rules, 0);
    if (rules_are_endless(rules)) {
        return notice(MUTED, "Endless rally · %d lives", rules.points);
    }
    Notice text = notice(MUTED, "First to %d", rules.points);
    if (rules.best_of > 1) {
        text = notice(MUTED, "%s · best of %d", text.text, rules.best_of);
    }
    if (rules.speed != BALL_NORMAL) {
        text = notice(MUTED, "%s · %s ball", text.text, ball_speed_name(rules.speed));
    }
    const char *left = paddle_size_name(rules.paddles[SIDE_LEFT]);
    if (rules.paddles[SIDE_LEFT] != rules.paddles[SIDE_RIGHT]) {
        text = notice(MUTED, "%s · %s paddle against %s", text.text, left,
                      paddle_size_name(rules.paddles[SIDE_RIGHT]));
    } else if (rules.paddles[SIDE_LEFT] != PADDLE_NORMAL) {
        text = notice(MUTED, "%s · %s paddles", text.text, left);
    }
    return text;
}
