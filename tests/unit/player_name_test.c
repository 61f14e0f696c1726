#include "shared/protocol/player_name.h"
#include "tests/tools/testing.h"

#include <string.h>

static Name shown_for(const char *typed) {
    const Name name = name_clean(typed);
    return name_for_person(&name, 1);
}

TEST(nobody_passes_for_the_computer) {
    static const char *const DISGUISES[] = {
        "Computer",        "COMPUTER",     "computer.",        "C o m p u t e r", "C0mputer",
        "Cornputer",       "Соmрutеr",     "Ｃｏｍｐｕｔｅｒ", "𝐂𝐨𝐦𝐩𝐮𝐭𝐞𝐫",        "Cómputer",
        "Computer (hard)", "The Computer", "Com\u200Bputer"};
    for (size_t i = 0; i < sizeof DISGUISES / sizeof *DISGUISES; i++) {
        assert_string_equal(shown_for(DISGUISES[i]).text, name_made_up(1).text);
    }
    assert_string_equal(shown_for("Computer Kid").text, "Computer Kid");
    assert_string_equal(shown_for("Оля").text, "Оля");
}

TEST(a_name_that_shows_nothing_is_made_up) {
    assert_string_equal(shown_for("").text, name_made_up(1).text);
    assert_string_equal(shown_for(" \u200B\t").text, name_made_up(1).text);
}

TEST(made_up_names_are_clean_and_varied) {
    int repeats = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        const Name name = name_made_up(seed);
        assert_string_equal(name.text, name_clean(name.text).text);
        repeats += strcmp(name.text, name_made_up(seed + 1).text) == 0;
    }
    assert_in_range(repeats, 0, 5);
}

TEST(a_number_fits_after_the_longest_name) {
    const Name name = name_clean("ééééééééééééééééééééé");
    assert_string_equal(name_numbered(&name, 12).text, "ééééééééééééééééé 12");
    assert_string_equal(name_numbered(&(Name){"Ada"}, 2).text, "Ada 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_passes_for_the_computer),
        cmocka_unit_test(a_name_that_shows_nothing_is_made_up),
        cmocka_unit_test(made_up_names_are_clean_and_varied),
        cmocka_unit_test(a_number_fits_after_the_longest_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
