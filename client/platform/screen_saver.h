/* Keeps the screen saver away during play, since it does not count a controller as activity. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

void screen_saver_allow(SDL_Window *window, bool allowed);
