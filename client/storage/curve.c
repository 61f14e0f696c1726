#include "client/storage/curve.h"

#include <stdlib.h>

void curve_free(Curve *curve) {
    free(curve->keys);
    *curve = (Curve){0};
}

bool curve_add(Curve *curve, CurveKey key) {
    if (curve->count == curve->capacity) {
        const size_t capacity = 2 * curve->capacity + 16;
        CurveKey *keys = realloc(curve->keys, capacity * sizeof *keys);
        if (keys == NULL) {
            return false;
        }
        curve->keys = keys;
        curve->capacity = capacity;
    }
    curve->keys[curve->count++] = key;
    return true;
}

static CurveKey slope(CurveKey from, CurveKey to, int32_t slack) {
    return (CurveKey){to.time - from.time, to.value - from.value + slack};
}

/* Positive when `a` is the steeper. */
static int64_t compare(CurveKey a, CurveKey b) {
    return (int64_t)a.value * b.time - (int64_t)b.value * a.time;
}

static int32_t along(CurveKey from, CurveKey line, int64_t time) {
    return (int32_t)(from.value + (time - from.time) * line.value / line.time);
}

/* A bounce falls between two frames, and a line from one to the other would cut its corner: in slow
 * motion the ball would turn short of the paddle. So the lines on either side are made to meet. */
static void sharpen_corner(Curve *curve) {
    CurveKey *keys = &curve->keys[curve->count - 4];
    const CurveKey in = slope(keys[0], keys[1], 0);
    const CurveKey out = slope(keys[2], keys[3], 0);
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
    keys[1] = (CurveKey){(int32_t)time, along(keys[1], in, time)};
    keys[2] = keys[3];
    curve->count--;
}

static bool extend_line(Curve *curve, CurveKey key) {
    const CurveKey from = curve->keys[curve->count - 2];
    const CurveKey line = slope(from, key, 0);
    if (compare(line, curve->upper) > 0 || compare(line, curve->lower) < 0) {
        return false;
    }
    const CurveKey upper = slope(from, key, CURVE_TOLERANCE);
    const CurveKey lower = slope(from, key, -CURVE_TOLERANCE);
    curve->upper = compare(upper, curve->upper) < 0 ? upper : curve->upper;
    curve->lower = compare(lower, curve->lower) > 0 ? lower : curve->lower;
    curve->keys[curve->count - 1] = key;
    curve->short_line = false;
    return true;
}

static void end_line(Curve *curve) {
    if (curve->extensible && curve->short_before && !curve->short_line && curve->count >= 4) {
        sharpen_corner(curve);
    }
    curve->short_before = curve->extensible && curve->short_line;
    curve->extensible = false;
}

bool curve_add_line(Curve *curve, CurveKey key) {
    if (curve->count == 0) {
        return curve_add(curve, key);
    }
    if (curve->extensible && extend_line(curve, key)) {
        return true;
    }
    end_line(curve);
    const CurveKey from = curve->keys[curve->count - 1];
    curve->upper = slope(from, key, CURVE_TOLERANCE);
    curve->lower = slope(from, key, -CURVE_TOLERANCE);
    curve->extensible = curve->short_line = true;
    return curve_add(curve, key);
}

bool curve_add_jump(Curve *curve, CurveKey key) {
    end_line(curve);
    curve->short_before = false;
    const CurveKey held = {key.time, curve->keys[curve->count - 1].value};
    return curve_add(curve, held) && curve_add(curve, key);
}

static int64_t time_us_of(CurveKey key) {
    return (int64_t)key.time * CURVE_STEP_US;
}

size_t curve_keys_until(const Curve *curve, int64_t time_us) {
    size_t low = 0;
    size_t high = curve->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (time_us_of(curve->keys[middle]) <= time_us) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int32_t curve_step_at(const Curve *curve, int64_t time_us) {
    return curve->keys[curve_keys_until(curve, time_us) - 1].value;
}

int64_t curve_line_at(const Curve *curve, int64_t time_us) {
    const size_t next = curve_keys_until(curve, time_us);
    const CurveKey from = curve->keys[next - 1];
    const int64_t start = (int64_t)from.value * CURVE_FRACTION;
    if (next == curve->count) {
        return start;
    }
    const CurveKey line = slope(from, curve->keys[next], 0);
    return start +
           (int64_t)line.value * CURVE_FRACTION * (time_us - time_us_of(from)) / time_us_of(line);
}
