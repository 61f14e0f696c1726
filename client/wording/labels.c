#include "client/wording/wording.h"

Text phrase_words(const Language *language, Phrase phrase) {
    static const Msgid PHRASES[PHRASE_COUNT] = {
        [PHRASE_GOOD_GAME] = MSGID("Good game"),
        [PHRASE_NICE_SHOT] = MSGID("Nice shot"),
        /* TRANSLATORS: One player asks another for one more match. */
        [PHRASE_ONE_MORE] = MSGID("One more?"),
        [PHRASE_BE_RIGHT_BACK] = MSGID("Be right back"),
    };
    return tr_msgid(language, PHRASES[phrase]);
}

Text ball_speed_label(const Language *language, BallSpeed speed) {
    static const Msgid SPEEDS[BALL_SPEED_COUNT] = {
        [BALL_NORMAL] = MSGID_IN("ball speed", "Normal"),
        [BALL_SLOW] = MSGID_IN("ball speed", "Slow"),
        [BALL_FAST] = MSGID_IN("ball speed", "Fast"),
    };
    return tr_msgid(language, SPEEDS[speed]);
}

Text paddle_size_label(const Language *language, PaddleSize size) {
    static const Msgid SIZES[PADDLE_SIZE_COUNT] = {
        [PADDLE_NORMAL] = MSGID_IN("paddle size", "Normal"),
        [PADDLE_SMALL] = MSGID_IN("paddle size", "Small"),
        [PADDLE_LARGE] = MSGID_IN("paddle size", "Large"),
    };
    return tr_msgid(language, SIZES[size]);
}
