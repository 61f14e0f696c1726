#include "client/platform/clipboard.h"

static void try_to_copy(Clipboard *clipboard) {
    const bool allowed =
        clipboard->had_input || SDL_strcmp(SDL_GetCurrentVideoDriver(), "wayland") != 0;
    clipboard->copied = allowed && SDL_SetClipboardText(clipboard->text) == 0;
}

void clipboard_copy(Clipboard *clipboard, const char *text) {
    SDL_strlcpy(clipboard->text, text, sizeof clipboard->text);
    try_to_copy(clipboard);
}

bool clipboard_holds(const Clipboard *clipboard, const char *text) {
    return clipboard->copied && SDL_strcmp(clipboard->text, text) == 0;
}

void clipboard_cancel(Clipboard *clipboard) {
    *clipboard = (Clipboard){.had_input = clipboard->had_input};
}

void clipboard_event(Clipboard *clipboard, const SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        clipboard->had_input = false;
    }
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN) {
        clipboard->had_input = true;
        if (!clipboard->copied && clipboard->text[0] != '\0') {
            try_to_copy(clipboard);
        }
    }
}
