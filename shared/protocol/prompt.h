/* What the game is waiting for. Where it is this player, one key answers. */
#pragma once

typedef enum Prompt {
    PROMPT_NONE,
    PROMPT_RESUME,          /* this player paused */
    PROMPT_READY,           /* an opponent came while this player was paused or away */
    PROMPT_OPPONENT_AWAY,   /* the countdown waits for someone else's key */
    PROMPT_REMATCH,         /* this player has not yet asked for one */
    PROMPT_SEAT_OFFERED,    /* to this spectator */
    PROMPT_UNPAIRED,        /* quick match passes this player over until they press a key */
    PROMPT_OPPONENT_COMING, /* a newcomer takes the computer's seat when the point ends */
} Prompt;
