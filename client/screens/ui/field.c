#include "client/screens/ui/field.h"

#include "client/platform/system.h"

#include <math.h>
#include <string.h>

enum { INSET = 18 };

#define DOT "•"

/* The text is drawn in one piece, so that its letters join and run in their own direction. */
typedef struct Shown {
    char text[EDITOR_SIZE * sizeof DOT];
} Shown;

static size_t shown_offset(const Editor *editor, size_t offset) {
    return editor->secret ? SDL_utf8strnlen(editor->text, offset) * strlen(DOT) : offset;
}

static Shown shown_text(const Editor *editor) {
    Shown shown = {""};
    for (size_t at = 0; editor->secret && editor->text[at]; at = text_next(editor->text, at)) {
        SDL_strlcat(shown.text, DOT, sizeof shown.text);
    }
    SDL_strlcat(shown.text, editor->secret ? "" : editor->text, sizeof shown.text);
    return shown;
}

static Stretches stretches_of(const Ui *ui, const Editor *editor, size_t from, size_t to) {
    return text_stretches(&ui->pen, SIZE_ITEM, shown_text(editor).text, shown_offset(editor, from),
                          shown_offset(editor, to));
}

/* The cursor stands at the end of the letter before it, or else at the beginning of the first. */
static float cursor_x(const Ui *ui, const Editor *editor, size_t offset) {
    if (offset == 0) {
        return stretches_of(ui, editor, 0, text_next(editor->text, 0)).each[0].begin;
    }
    return stretches_of(ui, editor, text_previous(editor->text, offset), offset).each[0].end;
}

static void scroll_to_cursor(const Ui *ui, Editor *editor, float room) {
    const float x = cursor_x(ui, editor, editor->cursor);
    const float width =
        text_size(&ui->pen, (TextStyle){.size = SIZE_ITEM}, shown_text(editor).text).x;
    editor->scroll = fmaxf(0, fminf(SDL_clamp(editor->scroll, x - room, x), width - room));
}

static size_t offset_at(const Ui *ui, const Editor *editor, float x) {
    size_t nearest = 0;
    float least = fabsf(cursor_x(ui, editor, 0) - editor->scroll - x);
    for (size_t at = 0; editor->text[at] != '\0';) {
        at = text_next(editor->text, at);
        const float distance = fabsf(cursor_x(ui, editor, at) - editor->scroll - x);
        if (distance <= least) {
            least = distance;
            nearest = at;
        }
    }
    return nearest;
}

static void type(Editor *editor, const char *text) {
    const SDL_Scancode key = editor->last_key;
    const bool by_position = editor->latin && (unsigned char)text[0] >= 0x80 &&
                             key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_0;
    editor_insert(editor, by_position ? SDL_GetScancodeName(key) : text);
    editor->last_key = SDL_SCANCODE_UNKNOWN;
}

static void edit(Ui *ui, Box box, Editor *editor) {
    const Press press = ui->press;
    if (press.key.scancode != SDL_SCANCODE_UNKNOWN) {
        editor->last_key = press.key.scancode;
    }
    float share = 0;
    if (ui_focused(ui) && ui_dragged(ui, box, &share)) {
        const bool selecting = press.action == ACTION_DRAG || (SDL_GetModState() & KMOD_SHIFT);
        editor_move(editor, offset_at(ui, editor, press.at.x - box.x - INSET), selecting);
        if (press.count == 2) {
            editor_select_word(editor);
        } else if (press.count > 2) {
            editor_key(editor, (SDL_Keysym){.sym = SDLK_a, .mod = KMOD_CTRL});
        }
    } else if (ui_take(ui, ACTION_TEXT)) {
        type(editor, press.text);
        ui_set_focus(ui, ui->control->id);
    } else if (press.device == DEVICE_KEYBOARD && press.action != ACTION_NONE &&
               (ui_focused(ui) || press.action == ACTION_OTHER) && editor_key(editor, press.key)) {
        ui->press.action = ACTION_NONE;
        ui_set_focus(ui, ui->control->id);
    }
}

/* Fills the height of `line` behind those bytes of the text. */
static void mark(Ui *ui, Box line, const Editor *editor, size_t from, size_t to, Color color) {
    const Stretches stretches = from < to ? stretches_of(ui, editor, from, to) : (Stretches){0};
    for (const Stretch *each = stretches.each; each < stretches.each + stretches.count; each++) {
        const float x = line.x - editor->scroll + fminf(each->begin, each->end);
        canvas_fill(ui->canvas, (Box){x, line.y, fabsf(each->end - each->begin), line.h}, color);
    }
}

/* What an input method is composing shows at the cursor, underlined, until it is typed. */
static void draw_contents(Ui *ui, Box line, const Editor *typed) {
    const char *composed = ui->controls->composition.text;
    const size_t start = SDL_min(typed->cursor, typed->anchor);
    Editor editor = *typed;
    canvas_set_clip(ui->canvas, (Box){line.x - 1, ui->view.y, line.w + 2, ui->view.h});
    if (composed[0] != '\0') {
        editor_insert(&editor, composed);
        scroll_to_cursor(ui, &editor, line.w);
        mark(ui, (Box){line.x, line.y + line.h - 2, line.w, 2}, &editor, start, editor.cursor,
             MINT);
    } else if (ui_focused(ui)) {
        mark(ui, line, &editor, start, SDL_max(editor.cursor, editor.anchor), LINE);
    }
    const float left = line.x - editor.scroll;
    draw_text(&ui->pen, left, line.y + line.h / 2, (TextStyle){SIZE_ITEM, .color = INK},
              shown_text(&editor).text);
    if (ui_focused(ui) || composed[0] != '\0') {
        const float x = left + cursor_x(ui, &editor, editor.cursor);
        canvas_fill(ui->canvas, (Box){x - 1, line.y, 2, line.h}, MINT);
    }
    canvas_set_clip(ui->canvas, ui->view);
}

static bool edit_by_system(Ui *ui, Box box, Editor *editor, const char *label) {
    const SystemField field = {canvas_to_window(ui->canvas, box),
                               canvas_to_window(ui->canvas, (Box){.h = SIZE_ITEM}).h, label,
                               ui_focused(ui), editor->secret};
    char typed[EDITOR_SIZE];
    SDL_strlcpy(typed, editor->text, sizeof typed);
    if (!system_edit_text(field, typed, sizeof typed)) {
        return false;
    }
    if (strcmp(typed, editor->text) != 0) {
        SDL_strlcpy(editor->text, typed, sizeof editor->text);
        editor->cursor = editor->anchor = strlen(typed);
        ui_set_focus(ui, ui->control->id);
    }
    return true;
}

bool ui_field(Ui *ui, const char *id, Box box, Editor *editor, Text label) {
    const Box line = {box.x + INSET, box.y + 11, box.w - 2 * INSET, box.h - 22};
    ui->typing = true;
    ui->field = box;
    ui_begin_control(ui, ROLE_FIELD, TAKES_FOCUS, id, box, label.chars);
    const bool by_system = edit_by_system(ui, box, editor, label.chars);
    if (!by_system) {
        edit(ui, box, editor);
    }
    editor_keep_to_limit(editor);
    if (!by_system) {
        scroll_to_cursor(ui, editor, line.w);
    }
    ui->control->value = editor->secret ? "" : nodes_keep(ui->nodes, editor->text);
    draw_panel(ui->canvas, box, CORNER, 0, NIGHT);
    draw_panel(ui->canvas, box, CORNER, 2, ui_focused(ui) ? MINT : LINE);
    if (!by_system) {
        draw_contents(ui, line, editor);
    }
    ui_end_node(ui);
    /* A click only puts the cursor there. */
    return ui->press.action == ACTION_ACCEPT && ui_chosen(ui);
}

void ui_keyboard(Ui *ui, Editor *editor, bool *shifted) {
    enum { KEY_COUNT = 44 };
    static const char KEYS[2][KEY_COUNT + 1] = {"1234567890-qwertyuiop/asdfghjkl:#zxcvbnm._@,",
                                                "!\"$%^&*()+=QWERTYUIOP?ASDFGHJKL;'ZXCVBNM~<>|"};
    const int columns = ui->layout.column.w >= 340 ? 11 : 4;
    const int rows = KEY_COUNT / columns;
    const float gap = ui_is_small(ui) ? 2 : 6;
    const float height = ROW_HEIGHT + gap;
    const Box box = layout_block(&ui->layout, (float)rows * height);
    const float width = (box.w + gap) / (float)columns;
    for (int i = 0; i < KEY_COUNT; i++) {
        const int row = i / columns;
        const Box key = {box.x + width * (float)(i % columns), box.y + height * (float)row,
                         width - gap, ROW_HEIGHT};
        const char letter[] = {KEYS[*shifted][i], '\0'};
        if (ui_button_at(ui, verbatim("key.%d", i).chars, key, verbatim("%s", letter))) {
            editor_insert(editor, letter);
        }
    }
    *shifted ^= ui_button(ui, "key.shift", tr_in(ui->language, "key", "Shift"));
    if (ui_button(ui, "key.space", tr_in(ui->language, "key", "Space"))) {
        editor_insert(editor, " ");
    }
    if (ui_button(ui, "key.delete", tr_in(ui->language, "key", "Delete"))) {
        editor_key(editor, (SDL_Keysym){.sym = SDLK_BACKSPACE});
    }
}
