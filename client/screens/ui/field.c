#include "client/screens/ui/field.h"

#include "client/platform/system.h"

#include <string.h>

enum { INSET = 18 };

typedef struct Letter {
    char text[8];
    float width;
} Letter;

static Letter letter_at(const Ui *ui, const Editor *editor, size_t at) {
    Letter letter = {.text = "•"};
    if (!editor->secret) {
        const size_t size = text_next(editor->text, at) - at + 1;
        SDL_strlcpy(letter.text, editor->text + at, SDL_min(size, sizeof letter.text));
    }
    letter.width = text_size(&ui->pen, (TextStyle){.size = SIZE_ITEM}, letter.text).x;
    return letter;
}

static void scroll_to_cursor(const Ui *ui, Editor *editor, float room) {
    size_t first = editor->cursor;
    while (first > editor->first_shown) {
        const size_t before = text_previous(editor->text, first);
        room -= letter_at(ui, editor, before).width;
        if (room < 0) {
            break;
        }
        first = before;
    }
    editor->first_shown = first;
}

static size_t offset_at(const Ui *ui, const Editor *editor, float x) {
    size_t at = x < 0 ? text_previous(editor->text, editor->first_shown) : editor->first_shown;
    for (; editor->text[at] != '\0'; at = text_next(editor->text, at)) {
        const float width = letter_at(ui, editor, at).width;
        if (x < width / 2) {
            break;
        }
        x -= width;
    }
    return at;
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

static void draw_letters(Ui *ui, Box line, const Editor *editor, bool focused) {
    const size_t start = SDL_min(editor->cursor, editor->anchor);
    const size_t end = SDL_max(editor->cursor, editor->anchor);
    float x = line.x;
    float cursor_x = x;
    for (size_t at = editor->first_shown; editor->text[at]; at = text_next(editor->text, at)) {
        const Letter letter = letter_at(ui, editor, at);
        if (x + letter.width > line.x + line.w + 1) {
            break;
        }
        if (focused && at >= start && at < end) {
            canvas_fill(ui->canvas, (Box){x, line.y, letter.width, line.h}, LINE);
        }
        draw_text(&ui->pen, x, line.y + line.h / 2, (TextStyle){SIZE_ITEM, .color = INK},
                  letter.text);
        x += letter.width;
        cursor_x = at < editor->cursor ? x : cursor_x;
    }
    if (focused) {
        canvas_fill(ui->canvas, (Box){cursor_x - 1, line.y, 2, line.h}, MINT);
    }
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

/* What an input method is composing shows at the cursor, underlined, until it is typed. */
static void draw_composing(Ui *ui, Box line, const Editor *editor, const char *composed) {
    Editor shown = *editor;
    editor_insert(&shown, composed);
    scroll_to_cursor(ui, &shown, line.w);
    draw_letters(ui, line, &shown, true);
    float x = line.x;
    for (size_t at = shown.first_shown; at < shown.cursor; at = text_next(shown.text, at)) {
        const float width = letter_at(ui, &shown, at).width;
        if (at >= SDL_min(editor->cursor, editor->anchor)) {
            canvas_fill(ui->canvas, (Box){x, line.y + line.h - 2, width, 2}, MINT);
        }
        x += width;
    }
}

bool ui_field(Ui *ui, const char *id, Box box, Editor *editor, Text label) {
    const Box line = {box.x + INSET, box.y + 11, box.w - 2 * INSET, box.h - 22};
    ui->typing = true;
    ui->field = box;
    ui_begin_control(ui, ROLE_FIELD, TAKES_FOCUS, id, box, label.chars);
    const bool by_system = edit_by_system(ui, box, editor, label.chars);
    if (!by_system) {
        edit(ui, box, editor);
        scroll_to_cursor(ui, editor, line.w);
    }
    ui->control->value = editor->secret ? "" : nodes_keep(ui->nodes, editor->text);
    draw_panel(ui->canvas, box, CORNER, 0, NIGHT);
    draw_panel(ui->canvas, box, CORNER, 2, ui_focused(ui) ? MINT : LINE);
    const char *composed = ui->controls->composition.text;
    if (!by_system && composed[0] != '\0') {
        draw_composing(ui, line, editor, composed);
    } else if (!by_system) {
        draw_letters(ui, line, editor, ui_focused(ui));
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
