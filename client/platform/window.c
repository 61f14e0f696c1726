#include "client/platform/window.h"

#include "client/platform/assets.h"

enum { MIN_WIDTH = 320, MIN_HEIGHT = 270, USUAL_WIDTH = 1280, USUAL_HZ = 60 };

static void set_hints(void) {
    SDL_SetHint("SDL_APP_NAME", "pong");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
}

/* With no display, SDL settles for a driver that shows nothing. */
static bool start_video(void) {
    const bool chosen = SDL_getenv("SDL_VIDEODRIVER") != NULL;
#ifdef __linux__
    /* Wayland's library writes to standard error when it is tried in vain. */
    if (SDL_getenv("WAYLAND_DISPLAY") == NULL) {
        SDL_setenv("SDL_VIDEODRIVER", "x11", 0);
    }
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    if (!chosen && SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
        SDL_SetError("no display answers");
        return false;
    }
    /* Otherwise the software renderer still shows its frames through OpenGL. On Wayland, SDL has no
     * other way to show them. */
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "wayland") != 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    return true;
}

static void set_icon(SDL_Window *handle) {
    SDL_Surface *icon = SDL_LoadBMP_RW(SDL_RWFromConstMem(ASSET_ICON.bytes, ASSET_ICON.size), 1);
    SDL_SetWindowIcon(handle, icon);
    SDL_FreeSurface(icon);
}

/* Two thirds of the desktop, in the court's shape, and at least a pixel to a court unit. */
static SDL_Point automatic_size(void) {
    SDL_Rect desktop = {0};
    SDL_GetDisplayBounds(0, &desktop);
    const int width = SDL_max(USUAL_WIDTH, SDL_min(desktop.w, desktop.h * 16 / 9) * 2 / 3);
    return (SDL_Point){width, width * 9 / 16};
}

bool window_open(Window *window, int width, int height, bool full_screen) {
    *window = (Window){0};
    SDL_SetMainReady();
    set_hints();
    if (!start_video()) {
        return false;
    }
    width = width > 0 ? width : automatic_size().x;
    height = height > 0 ? height : automatic_size().y;
    SDL_Rect desktop = {.w = width, .h = height};
    SDL_GetDisplayUsableBounds(0, &desktop);
    window->handle =
        SDL_CreateWindow("Pong", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         SDL_min(width, desktop.w), SDL_min(height, desktop.h),
                         SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->handle == NULL) {
        return false;
    }
    window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    SDL_RendererInfo info;
    if (window->renderer == NULL || SDL_GetRendererInfo(window->renderer, &info) != 0) {
        return false;
    }
    window->vsync = (info.flags & SDL_RENDERER_PRESENTVSYNC) != 0;
    if ((info.flags & SDL_RENDERER_SOFTWARE) != 0) {
        /* SDL would only imitate it, with sleeps of whole milliseconds. */
        SDL_RenderSetVSync(window->renderer, 0);
        window->vsync = false;
    }
    SDL_SetWindowMinimumSize(window->handle, MIN_WIDTH, MIN_HEIGHT);
    set_icon(window->handle);
    window_set_full_screen(window, full_screen);
    SDL_ShowWindow(window->handle);
    SDL_StopTextInput();
    return true;
}

void window_close(Window *window) {
    if (window->renderer != NULL) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->handle != NULL) {
        SDL_DestroyWindow(window->handle);
    }
    /* Not SDL_Quit, which would wait for a sound device that hangs. */
    SDL_QuitSubSystem(SDL_WasInit(SDL_INIT_GAMECONTROLLER | SDL_INIT_VIDEO));
}

void window_set_full_screen(Window *window, bool full_screen) {
    if (full_screen != window->full_screen) {
        window->full_screen = full_screen;
        SDL_SetWindowFullscreen(window->handle, full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

void window_confine_pointer(Window *window, bool confined) {
    if (confined != window->pointer_confined) {
        window->pointer_confined = confined;
        SDL_SetWindowMouseGrab(window->handle, confined ? SDL_TRUE : SDL_FALSE);
    }
}

bool window_is_visible(const Window *window) {
    return (SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) == 0;
}

bool window_is_seen(const Window *window) {
    return window_is_visible(window);
}

bool window_is_floating(const Window *window) {
    return (SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) ==
           0;
}

int window_refresh_hz(const Window *window) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
    return mode.refresh_rate >= 20 ? mode.refresh_rate : USUAL_HZ;
}

bool window_mouse_outside(const Window *window, SDL_Point *at) {
    /* Wayland tells a program nothing about the rest of the desktop. */
    if (SDL_GetMouseFocus() != NULL || SDL_GetKeyboardFocus() == NULL ||
        SDL_strcmp(SDL_GetCurrentVideoDriver(), "wayland") == 0) {
        return false;
    }
    SDL_Point corner;
    SDL_GetWindowPosition(window->handle, &corner.x, &corner.y);
    SDL_GetGlobalMouseState(&at->x, &at->y);
    *at = (SDL_Point){at->x - corner.x, at->y - corner.y};
    return true;
}
