/* The text that an input method is composing, which is shown but is not typed yet. */
#pragma once

#include <SDL.h>

/* Starts as all zero. */
typedef struct Composition {
    char text[256];
} Composition;

/* Call once with every event. */
void composition_event(Composition *composition, const SDL_Event *event);
