/* The game's one window, and SDL's start and end. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

typedef struct Window {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    bool full_screen; /* as last asked for */
    bool pointer_confined;
    bool vsync; /* as the renderer claims, which is not always so */
} Window;

/* A width or height of 0 is chosen to suit the desktop. On failure, SDL_GetError has the cause.
 * Close the window either way. */
bool window_open(Window *window, int width, int height, bool full_screen);
void window_close(Window *window);

void window_set_full_screen(Window *window, bool full_screen);
/* Keeps the pointer inside the window, for as long as that has the focus. */
void window_confine_pointer(Window *window, bool confined);
/* The player can see the game, with or without the focus. */
bool window_is_seen(const Window *window);
/* The frame that is being drawn will be shown. A page that is seen also runs between its frames. */
bool window_is_visible(const Window *window);
/* Neither full screen nor maximised, so that its size is the player's own choice. */
bool window_is_floating(const Window *window);
int window_refresh_hz(const Window *window);
/* Where the mouse is, from the window's corner, if it has left a window that has the focus. */
bool window_mouse_outside(const Window *window, SDL_Point *at);
