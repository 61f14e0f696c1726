/* The page's window is its canvas, whose size the style sheet decides. */
#include "client/platform/window.h"

#include "client/web/browser.h"

enum { USUAL_HZ = 60 };

bool window_open(Window *window, int width, int height, bool full_screen) {
    (void)width, (void)height;
    *window = (Window){.full_screen = full_screen, .vsync = true};
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    window->handle =
        SDL_CreateWindow("Pong", 0, 0, 1, 1, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_StopTextInput();
    return window->handle != NULL;
}

void window_close(Window *window) {
    (void)window;
    SDL_Quit();
}

void window_set_full_screen(Window *window, bool full_screen) {
    if (full_screen != window->full_screen) {
        window->full_screen = full_screen;
        browser_set_full_screen(full_screen);
    }
}

void window_confine_pointer(Window *window, bool confined) {
    (void)window, (void)confined;
}

bool window_is_seen(const Window *window) {
    (void)window;
    return browser_is_seen();
}

/* page.c clears `vsync` for a frame that the browser did not ask for. */
bool window_is_visible(const Window *window) {
    return window->vsync;
}

bool window_is_floating(const Window *window) {
    (void)window;
    return false;
}

int window_refresh_hz(const Window *window) {
    (void)window;
    return USUAL_HZ;
}

bool window_mouse_outside(const Window *window, SDL_Point *at) {
    (void)window, (void)at;
    return false;
}
