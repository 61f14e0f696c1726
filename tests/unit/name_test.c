#include "shared/protocol/name.h"
#include "tests/tools/testing.h"

#include <string.h>

static void assert_cleans_to(const char *text, const char *expected) {
    const Name name = name_clean(text);
    assert_string_equal(name.text, expected);
    const Name again = name_clean(name.text);
    assert_string_equal(again.text, expected);
}

TEST(names_in_any_script_are_kept) {
    const char *const names[] = {"Ann", "Zoë O'Neil", "Дмитрий", "小明", "Nguyễn", "नमस्ते", "🏓"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_cleans_to(names[i], names[i]);
    }
}

TEST(a_letter_and_its_accent_become_one_character) {
    assert_cleans_to("Zoe\xCC\x88", "Zoë");
    assert_cleans_to("Zoe\u200B\xCC\x88", "Zoë");
}

TEST(blanks_are_trimmed_and_become_single_spaces) {
    assert_cleans_to(" \u00A0Ann \t\r\n\u2028Lee\u3000", "Ann Lee");
    assert_cleans_to(" \t", "");
    assert_cleans_to("", "");
}

TEST(control_invisible_and_direction_changing_characters_are_removed) {
    assert_cleans_to("A\x1B[2J\x7F\xC2\x9Bn", "A[2Jn");
    assert_cleans_to("\uFEFFA\u202En\u202C\u2066n\u2069\u200F\u061C", "Ann");
    assert_cleans_to("\u3164\u200D", "");
}

TEST(bytes_that_are_not_utf8_are_removed) {
    assert_cleans_to("A\xFFn\xC0\x80n\xED\xA0\x80\xF0\x9F", "Ann");
}

TEST(a_long_name_is_cut_between_characters) {
    assert_cleans_to(
        "🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓",
        "🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓🏓");
    assert_cleans_to("nineteen characters more", "nineteen characters");
    char endless[5000] = "";
    memset(endless, 'a', sizeof endless - 1);
    assert_cleans_to(endless, "aaaaaaaaaaaaaaaaaaaa");
}

TEST(a_tower_of_accents_is_lowered) {
    assert_cleans_to("q\u0301\u0301\u0301\u0301\u0301\u0301\u0301z", "q\u0301\u0301\u0301\u0301z");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_in_any_script_are_kept),
        cmocka_unit_test(a_letter_and_its_accent_become_one_character),
        cmocka_unit_test(blanks_are_trimmed_and_become_single_spaces),
        cmocka_unit_test(control_invisible_and_direction_changing_characters_are_removed),
        cmocka_unit_test(bytes_that_are_not_utf8_are_removed),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
        cmocka_unit_test(a_tower_of_accents_is_lowered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
