/* The computer's faces, drawn from a few shapes each: one for every rival, and one that the levels
 * share. */
#pragma once

#include "client/screens/court/characters.h"

typedef enum Mood {
    MOOD_CALM,
    MOOD_FIERCE,
    MOOD_PLEASED,
    MOOD_UPSET,
    MOOD_BEATEN,
    MOOD_HIDDEN, /* only the outline, for a rival who has not been met */
} Mood;

typedef struct Face {
    Level level;
    Mood mood;
    Color color;     /* opaque, since the shapes overlap */
    SDL_FPoint gaze; /* each from -1 to 1 */
} Face;

/* It fills a square `size` across. */
void draw_face(Canvas *canvas, Face face, SDL_FPoint centre, float size);

static inline Face face_of(Level level, Mood mood) {
    return (Face){level, mood, .color = mood == MOOD_HIDDEN ? LINE : character_of(level)->color};
}
