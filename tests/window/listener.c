#include "tests/window/listener.h"

#include "client/platform/synth.h"

#include <stdlib.h>
#include <string.h>

enum {
    STEP = SYNTH_RATE_HZ / EAR_RATE_HZ,
    BLOCK = EAR_RATE_HZ / 200, /* it notices a sound's start to within 5 ms */
    NOTE = EAR_RATE_HZ / 40,   /* and takes its pitch from the first 25 ms */
    REACTION = EAR_RATE_HZ * LISTENER_REACTION_MS / 1000,
};

/* What the lesson teaches, and the size of the court and of a large paddle. */
enum { GAP_SEMITONES = 3, RANGE_SEMITONES = 15, BOUNCE_SEMITONES = -22, THUMP_SEMITONES = -30 };
static const double MIDDLE_HZ = 784, UNITS_PER_SEMITONE = 50, LINED_UP = 33;
static const double QUICKEST_PULSE_S = 0.06, PULSE_RANGE_S = 0.11;
static const double COURT = 720, HALF_PADDLE = 66;

static double sample_at(const Listener *listener, long at) {
    return listener->samples[at % EAR_MEMORY];
}

/* Goertzel's filter, over one note's length. */
static double power_at(const Listener *listener, long start, int semitones) {
    const double turn = 2 * cos(2 * M_PI * MIDDLE_HZ * exp2(semitones / 12.0) / EAR_RATE_HZ);
    double last = 0;
    double before = 0;
    for (int i = 0; i < NOTE; i++) {
        const double fade = 1 - fabs(2.0 * i / NOTE - 1);
        const double next = fade * sample_at(listener, start + i) + turn * last - before;
        before = last;
        last = next;
    }
    return last * last + before * before - turn * last * before;
}

/* The strongest of the guide's pitches, from the middle one, and no finer than a semitone. */
static int semitones_at(const Listener *listener, long start) {
    int best = 0;
    double best_power = 0;
    for (int semitones = -RANGE_SEMITONES; semitones <= RANGE_SEMITONES; semitones++) {
        const double power = power_at(listener, start, semitones);
        if (power > best_power) {
            best_power = power;
            best = semitones;
        }
    }
    return best;
}

static void hear_pulse(Listener *listener, long start) {
    const int semitones = semitones_at(listener, start);
    if (listener->heard_count > 0 &&
        (double)start / EAR_RATE_HZ - listener->heard[listener->heard_count - 1].at_s > 0.35) {
        listener->heard_count = 0; /* a new serve */
    }
    double above = 0;
    if (abs(semitones) >= GAP_SEMITONES) {
        above =
            copysign(LINED_UP + (abs(semitones) - GAP_SEMITONES) * UNITS_PER_SEMITONE, semitones);
    }
    if (listener->heard_count == HEARD_LIMIT) {
        memmove(listener->heard, listener->heard + 1, (HEARD_LIMIT - 1) * sizeof(Heard));
        listener->heard_count--;
    }
    listener->heard[listener->heard_count++] =
        (Heard){(double)start / EAR_RATE_HZ, listener->paddle_ys[start % EAR_MEMORY] - above};
}

/* The ball goes on as if it had come from behind the nearer wall. */
static void hear_bounce(Listener *listener) {
    if (listener->heard_count > 0) {
        const double wall =
            listener->heard[listener->heard_count - 1].ball_y < COURT / 2 ? 0 : COURT;
        for (int i = 0; i < listener->heard_count; i++) {
            listener->heard[i].ball_y = 2 * wall - listener->heard[i].ball_y;
        }
    }
}

static void hear_hit(Listener *listener, long start) {
    const double now_s = (double)start / EAR_RATE_HZ;
    listener->crossing_s = now_s - listener->hit_s;
    listener->hit_s = now_s;
    listener->heard_count = 0;
}

/* True when a sound begins. `recent` then holds it off until that sound has died down. */
static bool begins(double *recent, double loudness, double least, double hold) {
    const bool began = loudness > least && loudness > 2 * *recent;
    *recent = fmax(began ? hold * loudness : loudness, *recent * 0.6);
    return began;
}

/* Reads no sample that is newer than the reaction time. */
static void attend(Listener *listener) {
    for (; listener->attended + NOTE + NOTE / 2 <= listener->written - REACTION;
         listener->attended += BLOCK) {
        const long start = listener->attended;
        double loudness = 0;
        for (long at = start; at < start + BLOCK; at++) {
            loudness += pow(sample_at(listener, at), 2) / BLOCK;
        }
        const double low = power_at(listener, start, BOUNCE_SEMITONES);
        if (begins(&listener->low_loudness, low, 4, 400)) {
            if (power_at(listener, start + NOTE / 2, THUMP_SEMITONES) > 4) {
                hear_hit(listener, start);
            } else {
                hear_bounce(listener);
            }
        }
        const bool masked = listener->low_loudness > 100;
        if (begins(&listener->loudness, loudness, 0.002, 8) && !masked) {
            hear_pulse(listener, start);
        }
    }
}

/* The next hit, by the rally's rhythm and the pulse. Without a rhythm it just follows the ball. */
static double time_to_aim_for(const Listener *listener) {
    const double now_s = (double)listener->written / EAR_RATE_HZ;
    if (listener->crossing_s > 2 || listener->crossing_s < 0.5 || listener->heard_count < 2) {
        return now_s;
    }
    const Heard *last = &listener->heard[listener->heard_count - 1];
    const double share_left = (last->at_s - last[-1].at_s - QUICKEST_PULSE_S) / PULSE_RANGE_S;
    return fmin(fmax(now_s, listener->hit_s + 0.94 * listener->crossing_s),
                last->at_s + (share_left + 0.05) * listener->crossing_s);
}

/* Carries on the straight line that best fits what it has heard, and bounces it off the walls. */
static double expected_ball_y(const Listener *listener) {
    const Heard *heard = listener->heard;
    const int count = listener->heard_count;
    Heard mean = {0};
    for (int i = 0; i < count; i++) {
        mean.at_s += heard[i].at_s / count;
        mean.ball_y += heard[i].ball_y / count;
    }
    double rise = 0;
    double run = 0.002;
    for (int i = 0; i < count; i++) {
        rise += (heard[i].at_s - mean.at_s) * (heard[i].ball_y - mean.ball_y);
        run += pow(heard[i].at_s - mean.at_s, 2);
    }
    const double since_s = time_to_aim_for(listener) - mean.at_s;
    return fabs(remainder(mean.ball_y + rise / run * fmin(since_s, 2), 2 * COURT));
}

Steering listener_steer(Listener *listener, const float *stereo) {
    const double paddle_y = COURT / 2 + listener->paddle_offset;
    for (int i = 0; i < EAR_RATE_HZ / LISTENER_HZ; i++) {
        float sum = 0;
        for (int j = 0; j < 2 * STEP; j++) {
            sum += *stereo++;
        }
        listener->samples[listener->written % EAR_MEMORY] = sum / (2 * STEP);
        listener->paddle_ys[listener->written++ % EAR_MEMORY] = (float)paddle_y;
    }
    attend(listener);
    if (listener->heard_count == 0) {
        return (Steering){0};
    }
    const double reach = (double)PADDLE_SPEED / LISTENER_HZ;
    const double wanted = fmin(fmax(expected_ball_y(listener), HALF_PADDLE), COURT - HALF_PADDLE);
    const double lean = fmin(fmax((wanted - paddle_y) / reach, -1), 1);
    listener->paddle_offset += lean * reach;
    return (Steering){(float)copysign(2 * COURT, lean), (float)fabs(lean)};
}
