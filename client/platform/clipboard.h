/* Copies text, and knows whether that worked. Wayland ignores a copy, without an error, unless the
 * window has had a key or a click since it gained the focus. Such a copy is made again at the next
 * one. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

enum { CLIPBOARD_SIZE = 1024 };

/* Starts as all zero. */
typedef struct Clipboard {
    char text[CLIPBOARD_SIZE]; /* the latest that was to be copied */
    bool copied;
    bool had_input; /* since the window gained the focus */
} Clipboard;

void clipboard_copy(Clipboard *clipboard, const char *text);
/* This text was the latest to be copied, and it reached the clipboard. */
bool clipboard_holds(const Clipboard *clipboard, const char *text);
/* Gives up a copy that is still waiting. */
void clipboard_cancel(Clipboard *clipboard);
/* Call with every event, before anything acts on it. */
void clipboard_event(Clipboard *clipboard, const SDL_Event *event);
