/* A browser copies only just after a key or tap, and says whether it did. Safari refuses an invite
 * that arrives from the server a moment later, so that is copied at the next key or click. */
#include "client/platform/clipboard.h"

#include "client/web/browser.h"

void clipboard_copy(Clipboard *clipboard, const char *text) {
    SDL_strlcpy(clipboard->text, text, sizeof clipboard->text);
    clipboard->copied = browser_copy(text);
}

bool clipboard_holds(const Clipboard *clipboard, const char *text) {
    return clipboard->copied && SDL_strcmp(clipboard->text, text) == 0;
}

void clipboard_cancel(Clipboard *clipboard) {
    *clipboard = (Clipboard){0};
}

void clipboard_event(Clipboard *clipboard, const SDL_Event *event) {
    const bool pressed = event->type == SDL_KEYDOWN || (event->type == SDL_MOUSEBUTTONDOWN &&
                                                        event->button.which != SDL_TOUCH_MOUSEID);
    if (pressed && clipboard->text[0] != '\0' && !clipboard->copied) {
        clipboard->copied = browser_copy(clipboard->text);
    }
}
