#include "client/platform/system.h"

#include "client/web/browser.h"

bool system_is_page(void) {
    return true;
}

bool system_is_static_page(void) {
    return browser_is_static();
}

bool system_has_full_screen(void) {
    return browser_has_full_screen();
}

bool system_wants_reduced_motion(void) {
    return browser_matches_media("(prefers-reduced-motion: reduce)");
}

/* Forced colours do not reach a canvas. */
bool system_wants_high_contrast(void) {
    return browser_matches_media("(prefers-contrast: more), (forced-colors: active)");
}

bool system_can_share(void) {
    return browser_can_share();
}

void system_share(const char *url) {
    browser_share(url);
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

bool system_open_url(const char *url) {
    browser_open_url(url);
    return true;
}
