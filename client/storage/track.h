/* An animation track: one value over a match, stored as keyframes where it or its slope changes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    /* A track's unit of time, in which the fastest ball moves about a third of a court unit. */
    TRACK_STEP_US = 100,
    /* How far a line between keys may be from a value that was recorded. */
    TRACK_TOLERANCE = 3,
    /* An interpolated value is fixed-point, with this many steps to a unit. */
    TRACK_FRACTION = 256,
};

typedef struct Keyframe {
    int32_t time, value;
} Keyframe;

typedef struct Track {
    Keyframe *keys; /* in order of time; two at the same time make a jump */
    size_t count, capacity;
    /* While recording: the steepest and flattest slopes, each as a run and a rise, that stay within
     * tolerance of every value in the current segment. The flags say whether that segment can grow,
     * and whether it and the one before it span a single frame. */
    Keyframe upper, lower;
    bool extensible, short_line, short_before;
} Track;

void track_free(Track *track);

/* Each is false when memory runs out. Times must increase from one call to the next. */
bool track_add(Track *track, Keyframe key);
/* Moves the last key here if a straight line still passes near every value since the one before. */
bool track_add_line(Track *track, Keyframe key);
/* Holds the last value until this time. */
bool track_add_jump(Track *track, Keyframe key);

/* The number of keys at or before this time. */
size_t track_keys_until(const Track *track, int64_t time_us);
/* Both need a key at time 0. track_line_at's value is scaled by TRACK_FRACTION. */
int32_t track_step_at(const Track *track, int64_t time_us);
int64_t track_line_at(const Track *track, int64_t time_us);
