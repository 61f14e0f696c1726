#include "client/platform/screen_saver.h"

#include <SDL_syswm.h>

/* Where no D-Bus service answers, SDL suspends X11's own screen saver, and never resumes it. */
static void resume_on_x11(SDL_Window *window) {
#ifdef SDL_VIDEO_DRIVER_X11
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11) {
        return;
    }
    void *library = SDL_LoadObject("libXss.so.1");
    void (*suspend)(Display *, Bool) =
        library != NULL ? SDL_LoadFunction(library, "XScreenSaverSuspend") : NULL;
    if (suspend != NULL) {
        suspend(info.info.x11.display, False);
    }
    SDL_UnloadObject(library);
#else
    (void)window;
#endif
}

void screen_saver_allow(SDL_Window *window, bool allowed) {
    if (!allowed) {
        SDL_DisableScreenSaver();
    } else if (!SDL_IsScreenSaverEnabled()) {
        SDL_EnableScreenSaver();
        resume_on_x11(window);
    }
}
