#include "client/language/language.h"
#include "tests/tools/testing.h"

#include <string.h>

TEST(english_messages_take_their_arguments) {
    assert_string_equal(
        tr(ENGLISH, "%s: %+d, %02d, %u, %zu, %.1f%%", "%s", 3, 7, 4000000000U, (size_t)5, -2.26)
            .chars,
        "%s: +3, 07, 4000000000, 5, -2.3%");
    assert_string_equal(tr_plural(ENGLISH, 1, "One win", "%d wins", 1).chars, "One win");
    assert_string_equal(tr_plural(ENGLISH, 0, "One win", "%d wins", 0).chars, "0 wins");
    assert_string_equal(text_number(ENGLISH, -1234567).chars, "-1,234,567");
    assert_string_equal(text_decimal(ENGLISH, 1234.56, 1).chars, "1,234.6");
}

TEST(the_pseudo_language_marks_and_lengthens_words_but_not_arguments) {
    assert_string_equal(tr(&PSEUDO_LANGUAGE, "Waiting for %s", "Ann").chars,
                        "«WWaiitinng fforr Ann»");
}

TEST(a_text_that_is_too_long_is_cut_between_characters) {
    char long_name[TEXT_CAPACITY + 1] = "";
    for (size_t i = 0; i < TEXT_CAPACITY; i += 2) {
        memcpy(long_name + i, "я", 3);
    }
    assert_int_equal(strlen(verbatim("%s", long_name).chars), TEXT_CAPACITY - 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(english_messages_take_their_arguments),
        cmocka_unit_test(the_pseudo_language_marks_and_lengthens_words_but_not_arguments),
        cmocka_unit_test(a_text_that_is_too_long_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
