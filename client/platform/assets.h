/* The files from assets/ that are compiled in, so that the game runs from any folder. */
#pragma once

typedef struct Asset {
    const unsigned char *bytes;
    int size;
} Asset;

extern const Asset ASSET_FONT;
extern const Asset ASSET_ICON;
