/* The small pictures on the menus' tiles, drawn from the game's own shapes. */
#pragma once

#include "client/screens/court/characters.h"

typedef enum Emblem {
    EMBLEM_RALLY,
    EMBLEM_WALL,
    EMBLEM_CHAIN,
    EMBLEM_EYE,
    EMBLEM_CODE,
    EMBLEM_SEARCH,
    EMBLEM_SERVER,
} Emblem;

/* Each fills a square box, and draws nothing in an empty one. */
void draw_emblem(Canvas *canvas, Emblem emblem, Box box, Color color);
void draw_face_emblem(Canvas *canvas, Level level, Box box);
