/* Everything that one frame shows. Positions are centres, in court units. */
#pragma once

#include "client/session/room_view.h"
#include "shared/game/paddle.h"
#include "shared/game/score.h"
#include "shared/protocol/announcement.h"
#include "shared/protocol/level.h"
#include "shared/protocol/name.h"
#include "shared/protocol/prompt.h"

#include <math.h>

typedef enum Phase {
    PHASE_CONNECTING,
    PHASE_WAITING, /* for a seat, while the point before it ends */
    PHASE_COUNTDOWN,
    PHASE_RALLY,
    PHASE_POINT, /* from a missed contact to the next serve */
    PHASE_PAUSED,
    PHASE_OVER,
} Phase;

/* What happened since the frame before, for sounds and effects. */
typedef enum Cue {
    CUE_COUNT = 1 << 0, /* the countdown reached a new second */
    CUE_SERVE = 1 << 1,
    CUE_WALL = 1 << 2,
    CUE_HIT = 1 << 3,  /* by contact_side */
    CUE_MISS = 1 << 4, /* by contact_side; the score changes in the same frame */
    CUE_MATCH_START = 1 << 5,
    CUE_MATCH_OVER = 1 << 6,
    CUE_ATTACK = 1 << 7,    /* the computer began one */
    CUE_ARRIVAL = 1 << 8,   /* an opponent came, or a seat is offered: chime and flash */
    CUE_OVERRULED = 1 << 9, /* a contact that was drawn one way was scored the other */
    CUE_PHRASE = 1 << 10,   /* someone has just said one */
    CUE_NEWS = 1 << 11,     /* anything else is new in RoomView.news */
} Cue;

typedef struct SeatRenderState {
    Name name;     /* the player's, also during a stand-in; empty for the computer's own seat */
    bool computer; /* the computer moves this paddle now */
    bool stand_in; /* for a player whose link is failing, and who may come back */
    bool wants_rematch;
    Level level;   /* of the computer's own seat */
    int rating;    /* how well the computer is playing in its own seat; otherwise 0 */
    Stance stance; /* when the computer plays */
    Tell tell;     /* when a rival plays; a replay does not keep it */
    float paddle_y;
} SeatRenderState;

typedef struct RenderState {
    Micros time_us;
    Phase phase;
    Side own;      /* SIDE_NONE for a spectator */
    bool own_both; /* two players at this machine; `own` is then SIDE_LEFT */
    SeatRenderState seats[2];
    Rules rules; /* draw each paddle paddle_height(rules.paddles[side]) tall */
    Score score; /* `unscored` is set in a warm-up, and while an absent player is awaited */
    Side winner; /* in PHASE_OVER, by points or by forfeit */

    bool ball_visible;
    float ball_x, ball_y;
    float ball_speed;  /* the flight's true speed along its path, in units a second */
    int pace;          /* speed-ups so far, up to pace_limit(rules.speed) */
    float ball_held_s; /* time spent just short of a remote paddle, awaiting the verdict */
    int rally;         /* returns in this point */
    int longest_rally;
    float top_speed;
    float countdown_s; /* left, in PHASE_COUNTDOWN */

    unsigned cues;
    Side contact_side; /* of the latest hit or miss */

    Prompt prompt;
    bool can_pause;
    bool seeking; /* quick match is still looking for an opponent */
    int spectators;
    int shutdown_s;         /* until a draining server stops; 0 when it is not draining */
    bool server_lasts;      /* it keeps its matches across a restart */
    bool server_restarting; /* it has said so, and is not back yet */
    char announcement[ANNOUNCEMENT_SIZE]; /* the operator's, or empty */

    int ping_ms;
    bool poor_link;
    bool link_lost; /* nothing heard for a second: the client is trying to rejoin */

    RoomView room;
} RenderState;

/* paddle_clamp in court units, for what is drawn. A NaN becomes a bound. */
static inline double paddle_clamp_units(PaddleSize size, double y) {
    const double half = (double)paddle_height(size) / 2 / UNIT;
    return fmin(fmax(y, half), (double)COURT_HEIGHT / UNIT - half);
}
