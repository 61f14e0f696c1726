/* A browser copies only just after a key or tap, and says whether it did. */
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
    (void)clipboard, (void)event;
}
