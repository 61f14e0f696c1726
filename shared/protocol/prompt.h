/* What the game is waiting for. Where it is this player, one key answers. */
#pragma once

#include <stdbool.h>

typedef enum Prompt {
    PROMPT_NONE,
    PROMPT_RESUME,          /* this player paused */
    PROMPT_READY,           /* an opponent came while this player was paused or away */
    PROMPT_OPPONENT_AWAY,   /* the countdown waits for someone else's key */
    PROMPT_REMATCH,         /* this player has not yet asked for the next match */
    PROMPT_SEAT_OFFERED,    /* it is this spectator's turn */
    PROMPT_UNPAIRED,        /* quick match passes this player over until they press a key */
    PROMPT_OPPONENT_COMING, /* a newcomer takes the computer's seat when the point ends */
    PROMPT_WARM_UP,         /* alone in a private room: the key starts an unscored rally */
    PROMPT_PLAY_OR_WATCH,   /* the key joins the queue, and REQUEST_SIT_OUT declines */
    PROMPT_END_TIME_OUT,    /* this player is holding a time-out */
    PROMPT_COUNT
} Prompt;

static inline bool prompt_takes_answer(Prompt prompt) {
    return prompt != PROMPT_NONE && prompt != PROMPT_OPPONENT_AWAY &&
           prompt != PROMPT_OPPONENT_COMING;
}
