#include "client/screens/ui/editor.h"

#include "client/platform/text.h"
#include "shared/protocol/name.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

static size_t selection_start(const Editor *editor) {
    return SDL_min(editor->cursor, editor->anchor);
}

static size_t selection_end(const Editor *editor) {
    return SDL_max(editor->cursor, editor->anchor);
}

static void select_all(Editor *editor) {
    editor_move(editor, 0, false);
    editor_move(editor, strlen(editor->text), true);
}

void editor_move(Editor *editor, size_t offset, bool selecting) {
    editor->cursor = offset;
    editor->anchor = selecting ? editor->anchor : offset;
    editor->in_a_run = false;
}

void editor_set(Editor *editor, const char *text) {
    select_all(editor);
    editor_insert(editor, text);
    select_all(editor);
}

static size_t append_clean(char *line, size_t length, size_t limit, const char *text) {
    const size_t start = length;
    bool line_broke = false;
    for (size_t at = 0; text[at] != '\0' && length + 5 <= limit; at = text_next(text, at)) {
        utf8proc_int32_t letter = 0;
        utf8proc_iterate((const uint8_t *)text + at, -1, &letter);
        if (letter >= ' ') {
            if (line_broke && length > start) {
                line[length++] = ' ';
            }
            length += (size_t)utf8proc_encode_char(letter, (uint8_t *)line + length);
        }
        line_broke = letter >= 0 && letter < ' ';
    }
    return length;
}

void editor_insert(Editor *editor, const char *text) {
    char before[EDITOR_SIZE];
    memcpy(before, editor->text, sizeof before);
    if (!editor->in_a_run) {
        memcpy(editor->undone, before, sizeof before);
    }
    const char *tail = before + selection_end(editor);
    const size_t tail_size = strlen(tail) + 1;
    const size_t end =
        append_clean(editor->text, selection_start(editor), EDITOR_SIZE - tail_size, text);
    memcpy(editor->text + end, tail, tail_size);
    editor_move(editor, end, false);
    editor->scroll = 0;
    editor->in_a_run = true;
}

void editor_keep_to_limit(Editor *editor) {
    while (editor->is_name && editor->cursor > 0 && name_is_too_long(editor->text)) {
        const char *tail = editor->text + editor->cursor;
        editor->cursor = editor->anchor = text_previous(editor->text, editor->cursor);
        memmove(editor->text + editor->cursor, tail, strlen(tail) + 1);
    }
}

void editor_paste(Editor *editor) {
    char *text = SDL_GetClipboardText();
    if (text != NULL && text[0] != '\0') {
        editor->in_a_run = false;
        editor_insert(editor, text);
    }
    SDL_free(text);
}

static void copy(const Editor *editor) {
    char selected[EDITOR_SIZE];
    const size_t size = selection_end(editor) - selection_start(editor);
    if (size > 0 && !editor->secret) {
        SDL_strlcpy(selected, editor->text + selection_start(editor), size + 1);
        SDL_SetClipboardText(selected);
    }
}

static void undo(Editor *editor) {
    char wanted[EDITOR_SIZE];
    memcpy(wanted, editor->undone, sizeof wanted);
    editor_set(editor, wanted);
    editor_move(editor, editor->cursor, false);
}

static bool in_word(char byte) {
    return (unsigned char)byte >= 0x80 || isalnum((unsigned char)byte);
}

static size_t step_left(const char *text, size_t at, bool by_word) {
    if (!by_word) {
        return text_previous(text, at);
    }
    while (at > 0 && !in_word(text[at - 1])) {
        at--;
    }
    while (at > 0 && in_word(text[at - 1])) {
        at--;
    }
    return at;
}

static size_t step_right(const char *text, size_t at, bool by_word) {
    if (!by_word) {
        return text_next(text, at);
    }
    while (text[at] != '\0' && !in_word(text[at])) {
        at++;
    }
    while (in_word(text[at])) {
        at++;
    }
    return at;
}

void editor_select_word(Editor *editor) {
    editor_move(editor, step_right(editor->text, editor->cursor, true), false);
    editor_move(editor, step_left(editor->text, editor->cursor, true), true);
}

/* The shortcuts on Ctrl, or their older twins on Insert and Delete. */
static bool shortcut(Editor *editor, SDL_Keysym key, bool control, bool shift) {
    /* A layout with no Latin letters has them where the US layout does. */
    const SDL_Keycode letter = !control          ? SDLK_UNKNOWN
                               : key.sym < 0x100 ? key.sym
                                                 : SDLK_a + (int)key.scancode - SDL_SCANCODE_A;
    if (letter == SDLK_v || (shift && key.sym == SDLK_INSERT)) {
        editor_paste(editor);
    } else if (letter == SDLK_c || (control && key.sym == SDLK_INSERT)) {
        copy(editor);
    } else if (letter == SDLK_x || (shift && key.sym == SDLK_DELETE)) {
        copy(editor);
        editor_insert(editor, "");
    } else if (letter == SDLK_a) {
        select_all(editor);
    } else if (letter == SDLK_z) {
        undo(editor);
    } else {
        return false;
    }
    return true;
}

bool editor_key(Editor *editor, SDL_Keysym key) {
    /* AltGr, which types letters, comes as Ctrl with Alt on Windows. */
    const bool control = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && (key.mod & KMOD_ALT) == 0;
    const bool shift = (key.mod & KMOD_SHIFT) != 0;
    const bool selected = editor->cursor != editor->anchor;
    const size_t left = step_left(editor->text, editor->cursor, control);
    const size_t right = step_right(editor->text, editor->cursor, control);
    if (shortcut(editor, key, control, shift)) {
        return true;
    }
    switch (key.sym) {
    case SDLK_LEFT:
        editor_move(editor, selected && !shift ? selection_start(editor) : left, shift);
        return true;
    case SDLK_RIGHT:
        editor_move(editor, selected && !shift ? selection_end(editor) : right, shift);
        return true;
    case SDLK_HOME:
    case SDLK_END:
        editor_move(editor, key.sym == SDLK_HOME ? 0 : strlen(editor->text), shift);
        return true;
    case SDLK_BACKSPACE:
    case SDLK_DELETE:
        if (!selected) {
            editor->anchor = key.sym == SDLK_BACKSPACE ? left : right;
        }
        editor_insert(editor, "");
        return true;
    default:
        return false;
    }
}
