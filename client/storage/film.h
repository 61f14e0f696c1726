/* A match as it was drawn: a curve of integers for each part of the picture. It holds what happened
 * and no inputs, so showing it takes none of the rules. */
#pragma once

#include "client/storage/curve.h"
#include "client/storage/replay.h"

enum {
    FILM_CURVES = 26,
    FILM_CUE_CURVE = FILM_CURVES - 1,
    FILM_HOURS = 24,
    FILM_KEYS = 4000000, /* of all curves together */
    FILM_COUNT_LIMIT = 1000000,
};

#define FILM_LENGTH_US (FILM_HOURS * 3600 * SECOND)

typedef struct FilmRange {
    int32_t low, high;
} FilmRange;

/* Starts as all zero. */
typedef struct Film {
    ReplayInfo info;
    Curve curves[FILM_CURVES];
    Picture latest; /* while recording */
} Film;

void film_free(Film *film);

/* The values that a curve may hold. */
FilmRange film_range(int curve);

/* Adds a picture that was drawn `elapsed_us` after the one before. False when the film is past its
 * limits or memory runs out, after which it is only fit to be freed. */
bool film_add(Film *film, const Picture *picture, Micros elapsed_us);

/* Has no cues: FILM_CUE_CURVE holds a key for each frame that had any. */
Picture film_picture(const Film *film, Micros time_us);
