/* One number through a match, kept as the few keys at which it changed or changed course. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    /* A curve's unit of time, in which the fastest ball moves about a third of a court unit. */
    CURVE_STEP_US = 100,
    /* How far a line between keys may be from a value that was recorded. */
    CURVE_TOLERANCE = 3,
    /* Between keys, values come in this many parts. */
    CURVE_FRACTION = 256,
};

typedef struct CurveKey {
    int32_t time, value;
} CurveKey;

typedef struct Curve {
    CurveKey *keys; /* in order of time; two at the same time make a jump */
    size_t count, capacity;
    /* While recording a line: the steepest and flattest that pass near all since the last but one
     * key, each as a run and a rise, and whether the line before it spanned just one frame. */
    CurveKey upper, lower;
    bool extensible, short_line, short_before;
} Curve;

void curve_free(Curve *curve);

/* Each is false when memory runs out. Times must increase from one call to the next. */
bool curve_add(Curve *curve, CurveKey key);
/* Moves the last key here if a straight line still passes near every value since the one before. */
bool curve_add_line(Curve *curve, CurveKey key);
/* Holds the last value until this time. */
bool curve_add_jump(Curve *curve, CurveKey key);

/* The number of keys at or before this time. */
size_t curve_keys_until(const Curve *curve, int64_t time_us);
/* Both need a key at time 0. The line's value is in parts of CURVE_FRACTION. */
int32_t curve_step_at(const Curve *curve, int64_t time_us);
int64_t curve_line_at(const Curve *curve, int64_t time_us);
