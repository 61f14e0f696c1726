/* One line of UTF-8 that is being edited, with the keys that any text field has. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

enum { EDITOR_SIZE = 1024 };

/* Starts as all zero. The selection lies between the cursor and the anchor, which count bytes. */
typedef struct Editor {
    char text[EDITOR_SIZE];
    char undone[EDITOR_SIZE]; /* what Ctrl+Z brings back */
    size_t cursor, anchor;
    float scroll;  /* of the text in its field, in layout units */
    bool in_a_run; /* of typing, which is undone as one */
    bool secret;   /* shown as dots, and never copied */
    bool is_name;  /* takes no more than a name keeps */
    /* For a code: where the layout has no Latin letter or digit, a key types the US layout's. */
    bool latin;
    SDL_Scancode last_key; /* which the next text comes from */
} Editor;

/* Replaces the text, and selects it so that typing or pasting replaces it in turn. */
void editor_set(Editor *editor, const char *text);
/* Replaces the selection. Line breaks become spaces, or go at the ends; what cannot fit is cut. */
void editor_insert(Editor *editor, const char *text);
/* Takes back what was last typed, for as long as a name is too long. */
void editor_keep_to_limit(Editor *editor);
void editor_paste(Editor *editor);
void editor_move(Editor *editor, size_t offset, bool selecting);
void editor_select_word(Editor *editor);
/* False if the key means nothing to a text field. */
bool editor_key(Editor *editor, SDL_Keysym key);
