#include "client/screens/court/guide.h"

#include "client/screens/court/cue_sounds.h"

/* The notes run from 330 to 1860 Hz, which the smallest speaker can play. The gap on each side of
 * the middle lets an untrained ear tell high from low. */
static const float MIDDLE_HZ = 784;
static const float GAP_SEMITONES = 3, UNITS_PER_SEMITONE = 50;
/* Of the paddle's height, around its centre. It leaves a margin for a late reaction. */
static const float LINED_UP_SHARE = 0.5F;
static const float QUICKEST_PULSE_S = 0.06F, SLOWEST_PULSE_S = 0.18F;
/* A pulse that is due before the next frame is timed by its delay, which keeps the rhythm even. */
static const Micros AHEAD_US = 17 * MILLISECOND;

static float ball_below_paddle(const RenderState *render) {
    return render->ball_y - render->seats[render->own].paddle_y;
}

static float units_from_lined_up(const RenderState *render) {
    const float height = (float)paddle_height(render->rules.paddles[render->own]) / UNIT;
    return fabsf(ball_below_paddle(render)) - height * LINED_UP_SHARE / 2;
}

int guide_high_way(const Guide *guide) {
    return guide->rightwards != 0 ? guide->rightwards : -1;
}

static Micros pulse_interval_us(const RenderState *render) {
    const float own_x = (float)court_contact_x(render->own) / UNIT;
    const float distance = fabsf(render->ball_x - own_x) * UNIT / COURT_WIDTH;
    return (Micros)((QUICKEST_PULSE_S + (SLOWEST_PULSE_S - QUICKEST_PULSE_S) * distance) * SECOND);
}

static void pulse(const Guide *guide, Sound *sound, const RenderState *render, float delay_s) {
    if (units_from_lined_up(render) <= 0) {
        sound_play(sound, (Tone){MIDDLE_HZ, 0.09F, 0.4F, delay_s, .bright = 1});
        sound_play(sound, (Tone){MIDDLE_HZ * 2 / 3, 0.09F, 0.25F, delay_s, .bright = 1});
        return;
    }
    const bool high = ball_below_paddle(render) * (float)guide_high_way(guide) > 0;
    const float semitones = GAP_SEMITONES + units_from_lined_up(render) / UNITS_PER_SEMITONE;
    const float hz = MIDDLE_HZ * exp2f((high ? semitones : -semitones) / 12);
    sound_play(sound, (Tone){hz, 0.07F, 0.5F, .delay_s = delay_s});
}

void guide_play(Guide *guide, Sound *sound, const RenderState *render) {
    if (!guide->on || render->own == SIDE_NONE) {
        play_cues(sound, render);
        return;
    }
    /* Nothing else in a rally may sound like the guide's notes. So hits and bounces stay at the
     * bottom of the scale that they would climb, and the serve, the attack and match point's
     * heartbeat are silent. */
    RenderState plain = *render;
    plain.rally = 0;
    plain.score.unscored |= render->phase == PHASE_RALLY;
    plain.cues &= ~(unsigned)(CUE_SERVE | CUE_ATTACK);
    play_cues(sound, &plain);

    const Micros now = render->time_us;
    const Micros due_us = max64(now, guide->pulsed_us + pulse_interval_us(render));
    if (render->phase == PHASE_RALLY && render->ball_visible && due_us < now + AHEAD_US) {
        pulse(guide, sound, render, (float)(due_us - now) / SECOND);
        guide->pulsed_us = due_us;
    }
}

void guide_announce(Sound *sound, bool on) {
    for (int i = 0; i < 3; i++) {
        const float octaves = (float)(on ? i - 1 : 1 - i) / 2;
        sound_play(sound, (Tone){MIDDLE_HZ * exp2f(octaves), 0.12F, 0.5F,
                                 .delay_s = 0.1F * (float)(i + 1)});
    }
}
