#include "client/platform/system.h"

#include "shared/os/os.h"

bool system_is_page(void) {
    return false;
}

bool system_is_static_page(void) {
    return false;
}

bool system_has_full_screen(void) {
    return true;
}

bool system_wants_reduced_motion(void) {
    return false;
}

bool system_wants_high_contrast(void) {
    return false;
}

bool system_can_share(void) {
    return false;
}

void system_share(const char *url) {
    (void)url;
}

bool system_export_file(const char *path) {
    char real[OS_PATH_SIZE];
    os_real_path(path, real);
    char url[3 * OS_PATH_SIZE + 16];
    size_t length = SDL_strlcpy(url, real[0] == '/' ? "file://" : "file:///", sizeof url);
    size_t folder_length = length;
    for (const unsigned char *at = (const unsigned char *)real; *at != '\0'; at++) {
        if (*at == '/' || *at == '\\') {
            url[length++] = '/';
            folder_length = length;
        } else {
            const bool plain = *at < 0x80 && (SDL_isalnum(*at) || SDL_strchr(":.-_", *at) != NULL);
            length += (size_t)SDL_snprintf(url + length, 4, plain ? "%c" : "%%%02X", *at);
        }
    }
    url[folder_length] = '\0';
    return SDL_OpenURL(url) == 0;
}

bool system_pick_file(const char *ending) {
    (void)ending;
    return false;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the page's version writes to it */
bool system_edit_text(SystemField field, char *text, size_t capacity) {
    (void)field, (void)text, (void)capacity;
    return false;
}

bool system_open_url(const char *url) {
    return SDL_OpenURL(url) == 0;
}
