/* The computer opponent. It is shown old positions, never the flight, and answers with a player's
 * Move. Every struct is a plain value. Each tick:
 *
 *     const Sight *seen = eyes_look(&eyes, now, ai_sight_delay(&ai));
 *     paddle = paddle_step(paddle, ai_step(&ai, seen, paddle.y));
 */
#pragma once

#include "server/ai/adaptive.h"
#include "server/ai/classic.h"
#include "server/ai/form.h"
#include "server/ai/habits.h"
#include "server/ai/hand.h"
#include "server/ai/traits.h"
#include "shared/protocol/level.h"

/* What it is doing about the ball on its present heading. */
typedef struct Plan {
    float offset;  /* how far below the paddle's centre to take it */
    float shown;   /* the offset that it stands at until it commits */
    Tell tell;     /* where its return will land, once it is sure */
    bool blind;    /* it is misreading this ball: see blind_spot.h */
    bool weighed;  /* it has decided whether to attack this ball */
    bool finished; /* it has nothing more to do until it sees the ball turn */
} Plan;

/* What became of its last return, if that was a bluff. */
typedef struct Bluff {
    Tick open_until; /* on Ai.clock: the player may still call it */
    bool called;
} Bluff;

typedef struct Ai {
    Side side;
    Level level;
    int rating; /* of its play at present */
    Stance stance;
    Tick delay;
    Tick clock, next_thought;
    Tracker tracker;
    Hand hand;
    Classic classic;
    float their_y, their_last_y; /* their paddle, as seen now and a glance ago */
    float their_wait_y;          /* where they stood as its last return left; 0 once learned from */
    float their_shown_offset;    /* how they stood to the ball shortly before they hit it */
    PaddleSize their_size;
    float stand_y; /* where it waits when it has no clue */
    int rattled;   /* balls in a row that have been in its blind spot */
    Bluff bluff;
    Plan plan;
    Traits traits;
    Habits habits;
    Adaptive adaptive;
    Random random;
} Ai;

/* An unset level is adaptive. */
void ai_start(Ai *ai, Side side, Level level, uint64_t seed);
/* Call before the first point. `adaptive` then starts at the player's rating, unless that is 0. */
void ai_expect(Ai *ai, int rating);
/* Plays about as well as that player has. It may start in mid-rally, before it has seen the ball.
 */
void ai_stand_in(Ai *ai, Side side, const Form *form, uint64_t seed);

/* Forgets the opponent's habits. Adaptive keeps the skill that it has found. */
void ai_match_started(Ai *ai);
void ai_point_ended(Ai *ai, bool won);

Move ai_step(Ai *ai, const Sight *seen, Fixed own_y);

Tell ai_tell(const Ai *ai);

static inline Tick ai_sight_delay(const Ai *ai) {
    return ai->delay;
}

/* STANCE_NONE for classic, which has no states. */
static inline Stance ai_stance(const Ai *ai) {
    return ai->stance;
}
