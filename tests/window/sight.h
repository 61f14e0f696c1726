/* Measures the window's pixels as WCAG does. */
#pragma once

#include "tests/window/rig.h"

/* Draws the top screen, and returns the window's pixels. */
const SDL_Surface *sight_show(App *app);
/* From 0 for black to 1 for white, at a point in layout units. */
double sight_luminance(const App *app, SDL_FPoint point);
double sight_contrast(double one, double other);

/* The least contrast of any text that is showing. Prints each that is under AA's 4.5 to 1. */
double sight_least_text_contrast(const App *app, const char *where);

/* A cell is 1/576 of the window. WCAG allows flashes of up to 16 times that area. */
enum { CELLS_ACROSS = 32, CELLS_DOWN = 18, FLASH_HZ = 60, TURN_LIMIT = 16 };

typedef struct Cell {
    double extreme; /* luminance, since it last turned */
    int direction;
    int turns[TURN_LIMIT]; /* the frames of the latest, as a ring */
    int turn_count;
} Cell;

/* A flash is a rise and a fall in luminance, each of 0.1 or more. Starts as all zero. */
typedef struct Flashes {
    Cell cells[CELLS_DOWN][CELLS_ACROSS];
    int frames;
    double most_in_a_second; /* in any cell */
} Flashes;

/* Call FLASH_HZ times for each second. */
void flashes_add(Flashes *flashes, const SDL_Surface *frame);
