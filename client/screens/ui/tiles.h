/* Large buttons in a grid, each with a title, a sentence and room for a picture. */
#pragma once

#include "client/screens/ui/label.h"

typedef struct Tile {
    const char *id;
    Text title, detail;
    Color accent;
    Box picture; /* set by ui_tiles, for the caller to draw in; empty if there is no room */
} Tile;

typedef enum TileSize { TILE_SMALL, TILE_LARGE } TileSize;

enum { TILE_LIMIT = 4 };

/* Side by side where they fit, and otherwise one under another. Returns the place of the one that
 * is chosen, or -1. */
int ui_tiles(Ui *ui, Tile *tiles, int count, TileSize size);
