#include "server/ai/ai.h"

#include "server/ai/blind_spot.h"
#include "server/ai/rivals.h"
#include "server/ai/state.h"

#include <math.h>

enum { CLASSIC_DELAY = 4, CLASSIC_RATING = 990, GLANCE_TICKS = 10 };

static const State *state_of(Stance stance) {
    static const State *const STATES[STANCE_COUNT] = {[STANCE_RECOVERING] = &RECOVERING,
                                                      [STANCE_READING] = &READING,
                                                      [STANCE_DEFENDING] = &DEFENDING,
                                                      [STANCE_ATTACKING] = &ATTACKING};
    return STATES[stance];
}

static void set_traits(Ai *ai, Traits traits) {
    ai->traits = traits;
    ai->delay = (Tick)ceilf(ai->traits.delay_ms * TICKS_PER_SECOND / 1000);
}

static void set_skill(Ai *ai, float skill) {
    set_traits(ai, traits_at(skill));
    ai->rating = rating_of_skill(skill);
}

void ai_start(Ai *ai, Side side, Level level, uint64_t seed) {
    *ai = (Ai){.side = side,
               .level = level == LEVEL_UNSET ? LEVEL_ADAPTIVE : level,
               .stand_y = MIDDLE_Y,
               .plan.finished = true, /* it holds still until it first sees the ball */
               .adaptive = adaptive_start(),
               .random = {seed}};
    if (level == LEVEL_CLASSIC) {
        ai->delay = CLASSIC_DELAY;
        ai->rating = CLASSIC_RATING;
        return;
    }
    ai->stance = STANCE_RECOVERING;
    if (level_rung(level) > 0) {
        set_traits(ai, rival_traits(level));
        ai->rating = rival_rating(level);
        return;
    }
    set_skill(ai, ai->level == LEVEL_ADAPTIVE ? ai->adaptive.skill : (float)level - LEVEL_EASY);
}

void ai_expect(Ai *ai, int rating) {
    if (ai->level == LEVEL_ADAPTIVE && rating != 0) {
        ai->adaptive = adaptive_resume(skill_of_rating(rating));
        set_skill(ai, ai->adaptive.skill);
    }
}

void ai_stand_in(Ai *ai, Side side, const Form *form, uint64_t seed) {
    ai_start(ai, side, LEVEL_NORMAL, seed);
    set_skill(ai, form_skill(form));
}

void ai_match_started(Ai *ai) {
    ai->habits = (Habits){0};
}

void ai_point_ended(Ai *ai, bool won) {
    if (ai->level == LEVEL_ADAPTIVE) {
        adaptive_point_ended(&ai->adaptive, won);
        set_skill(ai, ai->adaptive.skill);
    }
}

static void think(Ai *ai) {
    ai->next_thought = ai->clock + GLANCE_TICKS;
    const State *state = state_of(ai->stance);
    for (Stance next = state->execute(ai); next != state->name; next = state->execute(ai)) {
        state->exit(ai);
        state = state_of(next);
        state->enter(ai);
    }
    ai->stance = state->name;
}

Move ai_step(Ai *ai, const Sight *seen, Fixed own_y) {
    const bool turned = tracker_follow(&ai->tracker, seen, ai->side, &ai->random);
    if (ai->level == LEVEL_CLASSIC) {
        if (turned) {
            classic_new_approach(&ai->classic, &ai->random);
        }
        return classic_step(&ai->classic, &ai->tracker, ai->side, own_y);
    }
    ai->hand.y = to_units(own_y);
    if (++ai->clock >= ai->next_thought || turned) {
        ai->hand.size = seen->paddle_size[ai->side];
        ai->their_size = seen->paddle_size[side_other(ai->side)];
        ai->their_y = to_units(seen->paddle_y[side_other(ai->side)]);
        if (turned) {
            ai->plan = (Plan){.blind = blind_spot_note_turn(ai)};
            ai->their_wait_y = ai->tracker.heading == HEADING_OUT ? ai->their_y : 0;
        }
        blind_spot_note_glance(ai);
        think(ai);
    }
    return hand_move(&ai->hand);
}

Tell ai_tell(const Ai *ai) {
    if (level_rung(ai->level) == 0) {
        return TELL_NONE;
    }
    if (ai->plan.tell != TELL_NONE && !ai->plan.finished) {
        return ai->plan.tell;
    }
    return ai->rattled > 0 ? TELL_RATTLED : TELL_NONE;
}
