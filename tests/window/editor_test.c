#include "client/screens/ui/editor.h"
#include "shared/game/random.h"
#include "tests/window/rig.h"

#include <string.h>
#include <utf8proc.h>

static void key(Editor *editor, SDL_Keycode sym, Uint16 mod) {
    assert_true(editor_key(editor, (SDL_Keysym){.sym = sym, .mod = mod}));
}

TEST(keys_move_and_delete_by_whole_characters_and_words) {
    Editor editor = {0};
    editor_insert(&editor, "aλД host.example");
    key(&editor, SDLK_BACKSPACE, KMOD_CTRL);
    assert_string_equal(editor.text, "aλД host.");
    key(&editor, SDLK_HOME, 0);
    key(&editor, SDLK_RIGHT, 0);
    key(&editor, SDLK_DELETE, 0);
    assert_string_equal(editor.text, "aД host.");
    key(&editor, SDLK_END, KMOD_SHIFT);
    editor_insert(&editor, "!");
    assert_string_equal(editor.text, "a!");
}

TEST(cut_paste_and_undo_work_as_in_any_field) {
    Editor editor = {0};
    editor_set(&editor, "one two");
    key(&editor, SDLK_END, 0);
    key(&editor, SDLK_LEFT, KMOD_CTRL | KMOD_SHIFT);
    key(&editor, SDLK_x, KMOD_CTRL);
    key(&editor, SDLK_HOME, 0);
    key(&editor, SDLK_INSERT, KMOD_SHIFT);
    assert_string_equal(editor.text, "twoone ");
    key(&editor, SDLK_z, KMOD_CTRL);
    assert_string_equal(editor.text, "one ");
}

TEST(paste_works_on_a_cyrillic_layout_and_drops_the_line_ends) {
    Editor editor = {0};
    SDL_SetClipboardText("\r\nsee\r\npong://a/B\xFF\r\n");
    editor_key(&editor, (SDL_Keysym){SDL_SCANCODE_V, 0x43C, .mod = KMOD_CTRL});
    assert_string_equal(editor.text, "see pong://a/B");
}

TEST(a_password_is_never_copied) {
    Editor editor = {.secret = true};
    SDL_SetClipboardText("before");
    editor_set(&editor, "secret");
    key(&editor, SDLK_c, KMOD_CTRL);
    editor_paste(&editor);
    assert_string_equal(editor.text, "before");
}

static bool is_utf8(const char *text) {
    return utf8proc_decompose((const uint8_t *)text, 0, NULL, 0, UTF8PROC_NULLTERM) >= 0;
}

TEST(any_editing_leaves_whole_characters_that_fit) {
    static const SDL_Keycode KEYS[] = {SDLK_LEFT,   SDLK_RIGHT, SDLK_HOME, SDLK_END, SDLK_BACKSPACE,
                                       SDLK_DELETE, SDLK_c,     SDLK_v,    SDLK_v,   SDLK_z};
    static const char *const TEXTS[] = {"a", "λ ", "🏓🏓🏓🏓🏓🏓🏓🏓", "\xF0\x9F",
                                        "\n.\t"};
    Random random = {1};
    Editor editor = {0};
    size_t longest = 0;
    for (int i = 0; i < 20000; i++) {
        const int mod = random_between(&random, 0, 1) * KMOD_CTRL | (i % 7 == 0) * KMOD_SHIFT;
        editor_key(&editor,
                   (SDL_Keysym){.sym = KEYS[random_between(&random, 0, 9)], .mod = (Uint16)mod});
        editor_insert(&editor, TEXTS[random_between(&random, 0, 4)]);
        longest = SDL_max(longest, strlen(editor.text));
        assert_true(is_utf8(editor.text) && is_utf8(editor.text + editor.cursor));
        assert_in_range(editor.cursor, 0, strlen(editor.text));
    }
    assert_in_range(longest, EDITOR_SIZE - 8, EDITOR_SIZE - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_move_and_delete_by_whole_characters_and_words),
        cmocka_unit_test(cut_paste_and_undo_work_as_in_any_field),
        cmocka_unit_test(paste_works_on_a_cyrillic_layout_and_drops_the_line_ends),
        cmocka_unit_test(a_password_is_never_copied),
        cmocka_unit_test(any_editing_leaves_whole_characters_that_fit),
    };
    App *app = rig_open(640, 360); /* for its clipboard */
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    rig_close(app);
    return failed;
}
