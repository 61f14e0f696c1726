#include "client/platform/damage.h"

static SDL_Point tile_size(const Tiles *tiles) {
    return (SDL_Point){(tiles->window_size.x + TILE_COLUMNS - 1) / TILE_COLUMNS,
                       (tiles->window_size.y + TILE_ROWS - 1) / TILE_ROWS};
}

void tiles_add(Tiles *tiles, SDL_Rect place, uint64_t key) {
    const SDL_Rect window = {0, 0, tiles->window_size.x, tiles->window_size.y};
    const SDL_Point tile = tile_size(tiles);
    SDL_Rect seen;
    if (!SDL_IntersectRect(&place, &window, &seen)) {
        return;
    }
    for (int row = seen.y / tile.y; row * tile.y < seen.y + seen.h; row++) {
        for (int column = seen.x / tile.x; column * tile.x < seen.x + seen.w; column++) {
            uint64_t *hash = &tiles->keys[row][column];
            *hash = (*hash ^ key) * UINT64_C(0x9E3779B97F4A7C15);
            *hash ^= *hash >> 32;
        }
    }
}

int tiles_damage(const Tiles *before, const Tiles *now, SDL_Rect damage[DAMAGE_LIMIT]) {
    const SDL_Rect window = {0, 0, now->window_size.x, now->window_size.y};
    if (before->window_size.x != now->window_size.x ||
        before->window_size.y != now->window_size.y) {
        damage[0] = window;
        return 1;
    }
    const SDL_Point tile = tile_size(now);
    int count = 0;
    for (int row = 0; row < TILE_ROWS; row++) {
        int run_end = -1;
        for (int column = 0; column < TILE_COLUMNS; column++) {
            if (before->keys[row][column] == now->keys[row][column]) {
                continue;
            }
            if (column != run_end) {
                damage[count++] = (SDL_Rect){column * tile.x, row * tile.y, 0, tile.y};
            }
            damage[count - 1].w += tile.x;
            run_end = column + 1;
        }
    }
    for (int i = 0; i < count; i++) { /* the last row and column may overhang */
        damage[i].w = SDL_min(damage[i].w, window.w - damage[i].x);
        damage[i].h = SDL_min(damage[i].h, window.h - damage[i].y);
    }
    return count;
}
