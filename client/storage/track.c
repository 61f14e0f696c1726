#include "client/storage/track.h"

#include <stdlib.h>

void track_free(Track *track) {
    free(track->keys);
    *track = (Track){0};
}

bool track_add(Track *track, Keyframe key) {
    if (track->count == track->capacity) {
        const size_t capacity = 2 * track->capacity + 16;
        Keyframe *keys = realloc(track->keys, capacity * sizeof *keys);
        if (keys == NULL) {
            return false;
        }
        track->keys = keys;
        track->capacity = capacity;
    }
    track->keys[track->count++] = key;
    return true;
}

static Keyframe slope(Keyframe from, Keyframe to, int32_t slack) {
    return (Keyframe){to.time - from.time, to.value - from.value + slack};
}

/* Positive when `a` is the steeper. */
static int64_t compare(Keyframe a, Keyframe b) {
    return (int64_t)a.value * b.time - (int64_t)b.value * a.time;
}

static int32_t along(Keyframe from, Keyframe line, int64_t time) {
    return (int32_t)(from.value + (time - from.time) * line.value / line.time);
}

/* A bounce falls between two frames, and a line from one to the other would cut its corner: in slow
 * motion the ball would turn short of the paddle. So the lines on either side are made to meet. */
static void sharpen_corner(Track *track) {
    Keyframe *keys = &track->keys[track->count - 4];
    const Keyframe in = slope(keys[0], keys[1], 0);
    const Keyframe out = slope(keys[2], keys[3], 0);
    if (in.time == 0) {
        return;
    }
    const int64_t gap_before = along(keys[2], out, keys[1].time) - keys[1].value;
    const int64_t gap_after = keys[2].value - along(keys[1], in, keys[2].time);
    if (gap_before * gap_after >= 0) {
        return;
    }
    const int64_t time =
        keys[1].time + (keys[2].time - keys[1].time) * gap_before / (gap_before - gap_after);
    keys[1] = (Keyframe){(int32_t)time, along(keys[1], in, time)};
    keys[2] = keys[3];
    track->count--;
}

static bool extend_line(Track *track, Keyframe key) {
    const Keyframe from = track->keys[track->count - 2];
    const Keyframe line = slope(from, key, 0);
    if (compare(line, track->upper) > 0 || compare(line, track->lower) < 0) {
        return false;
    }
    const Keyframe upper = slope(from, key, TRACK_TOLERANCE);
    const Keyframe lower = slope(from, key, -TRACK_TOLERANCE);
    track->upper = compare(upper, track->upper) < 0 ? upper : track->upper;
    track->lower = compare(lower, track->lower) > 0 ? lower : track->lower;
    track->keys[track->count - 1] = key;
    track->short_line = false;
    return true;
}

static void end_line(Track *track) {
    if (track->extensible && track->short_before && !track->short_line && track->count >= 4) {
        sharpen_corner(track);
    }
    track->short_before = track->extensible && track->short_line;
    track->extensible = false;
}

bool track_add_line(Track *track, Keyframe key) {
    if (track->count == 0) {
        return track_add(track, key);
    }
    if (track->extensible && extend_line(track, key)) {
        return true;
    }
    end_line(track);
    const Keyframe from = track->keys[track->count - 1];
    track->upper = slope(from, key, TRACK_TOLERANCE);
    track->lower = slope(from, key, -TRACK_TOLERANCE);
    track->extensible = track->short_line = true;
    return track_add(track, key);
}

bool track_add_jump(Track *track, Keyframe key) {
    end_line(track);
    track->short_before = false;
    const Keyframe level = {key.time, track->keys[track->count - 1].value};
    return track_add(track, level) && track_add(track, key);
}

static int64_t time_us_of(Keyframe key) {
    return (int64_t)key.time * TRACK_STEP_US;
}

size_t track_keys_until(const Track *track, int64_t time_us) {
    size_t low = 0;
    size_t high = track->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (time_us_of(track->keys[middle]) <= time_us) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int32_t track_step_at(const Track *track, int64_t time_us) {
    return track->keys[track_keys_until(track, time_us) - 1].value;
}

int64_t track_line_at(const Track *track, int64_t time_us) {
    const size_t next = track_keys_until(track, time_us);
    const Keyframe from = track->keys[next - 1];
    const int64_t start = (int64_t)from.value * TRACK_FRACTION;
    if (next == track->count) {
        return start;
    }
    const Keyframe line = slope(from, track->keys[next], 0);
    return start +
           (int64_t)line.value * TRACK_FRACTION * (time_us - time_us_of(from)) / time_us_of(line);
}
