/* A tour of every screen and card. It runs no match and no server: each stop puts the game into a
 * made-up state, with the longest names, and the tour then judges the nodes that it shows. */
#pragma once

#include "client/screens/match/state.h"
#include "tests/window/rig.h"

typedef struct Stop {
    const char *name;
    /* From the main menu. */
    void (*arrange)(App *app);
    /* Ids that must be on the screen, with spaces between. */
    const char *shows;
} Stop;

/* In tour_stops.c. A new screen or card needs a row there. */
extern const Stop STOPS[];
extern const size_t STOP_COUNT;
/* What the stops show that no language changes, such as names and addresses. Ends with NULL. */
extern const char *const VERBATIM[];

/* Goes back to the main menu, and from there to the stop. */
void tour_arrive(App *app, const Stop *stop);

typedef struct Tour {
    int width, height;
    Device device;
    const Language *language;
    float text_scale;
} Tour;

/* Prints each fault, and returns how many there were. PONG_STOPS, if it is set, picks the stops
 * whose names hold that text. With PONG_SCREENSHOTS set to a folder, each is saved there. */
int tour_faults(Tour tour);

/* In tour_checks.c. Prints each fault of the screen that is showing, and returns how many. */
int screen_faults(App *app, const char *where, const char *shows);
