/* What the game asks of the desktop or the browser around it. system.c is the desktop's answer, and
 * client/web/system.c is the page's. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* A page cannot quit, host, search the local network or reach any server but its own. */
bool system_is_page(void);
/* A page of static files has no server of its own, so it can only send the player to one. */
bool system_is_static_page(void);

/* An iPhone's browser has none. */
bool system_has_full_screen(void);

/* What the player has asked of their whole system. Only a page is told. */
bool system_wants_reduced_motion(void);
bool system_wants_high_contrast(void);

/* Whether the device has a share sheet, which is to be offered beside copying. */
bool system_can_share(void);
void system_share(const char *url);

/* Hands a file to the player: a desktop shows its folder, and a page downloads it. False, with
 * SDL_GetError, if it cannot. */
bool system_export_file(const char *path);
/* Asks the player for a file with this ending, which then arrives as an SDL_DROPFILE event, as a
 * file dropped on the window does. False on a desktop, where dropping is the only way. */
bool system_pick_file(const char *ending);

typedef struct SystemField {
    SDL_Rect place; /* in the window's coordinates, as is the size */
    int text_size;
    const char *label;
    bool focused, secret;
} SystemField;

/* In a page, the browser's own field edits and draws the text, which brings the device's keyboard.
 * Call it whenever the field is drawn. False on a desktop, where the game does both. */
bool system_edit_text(SystemField field, char *text, size_t capacity);

/* Opens a link in the program that handles its kind. False, with SDL_GetError, if it cannot. */
bool system_open_url(const char *url);
