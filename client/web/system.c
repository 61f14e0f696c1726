#include "client/platform/system.h"

#include "client/web/browser.h"

bool system_is_page(void) {
    return true;
}

bool system_can_share(void) {
    return browser_can_share();
}

void system_share(const char *link) {
    browser_share(link);
}

bool system_export_file(const char *path) {
    browser_download_file(path);
    return true;
}

bool system_pick_file(const char *ending) {
    browser_pick_file(ending);
    return true;
}

bool system_edit_text(SystemField field, char *text, size_t capacity) {
    browser_field_edit(text, capacity, field.label, field.secret);
    browser_field_show(field.place.x, field.place.y, field.place.w, field.place.h, field.text_size,
                       field.focused);
    return true;
}

SDL_Surface *system_draw_text(const char *text, size_t length, int size, int fit, int wrap) {
    int extent[2] = {0};
    browser_draw_text(text, length, size, fit, wrap, extent);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, extent[0], extent[1], 32, SDL_PIXELFORMAT_RGBA32);
    if (surface != NULL) {
        browser_drawn_pixels(surface->pixels);
    }
    return surface;
}

bool system_open_link(const char *link) {
    browser_open_link(link);
    return true;
}
