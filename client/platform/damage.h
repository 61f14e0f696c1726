/* Finds which parts of the window differ between two frames. Without a graphics card, drawing only
 * those is what keeps a large window at its frame rate. */
#pragma once

#include <SDL.h>

enum { TILE_ROWS = 36, TILE_COLUMNS = 64, DAMAGE_LIMIT = TILE_ROWS * TILE_COLUMNS / 2 };

/* A hash of all that a frame draws on each tile of the window. It starts with only its size set.
 * All zero differs from any frame. */
typedef struct Tiles {
    SDL_Point window_size;
    uint64_t keys[TILE_ROWS][TILE_COLUMNS];
} Tiles;

/* `key` stands for what is drawn at `place`, over all that was added before. */
void tiles_add(Tiles *tiles, SDL_Rect place, uint64_t key);
/* Lists the rectangles in which `now` differs from `before`, and returns their number. */
int tiles_damage(const Tiles *before, const Tiles *now, SDL_Rect damage[DAMAGE_LIMIT]);
