/* The languages here are the small ones in tests/fixtures/languages. */
#include "client/language/languages.h"
#include "tests/tools/testing.h"

#include <stdlib.h>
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

TEST(a_translation_reorders_its_arguments_and_falls_back_to_english) {
    const Language *russian = language_choose("ru");
    assert_string_equal(tr(russian, "%s leads by %d", "Ann", 3).chars, "На 3 впереди Ann");
    assert_string_equal(tr(russian, "Play").chars, "Играть");
    assert_string_equal(tr_in(russian, "replay", "Play").chars, "Смотреть");
    assert_string_equal(tr_msgid(russian, (Msgid)MSGID_IN("replay", "Play")).chars, "Смотреть");
    assert_string_equal(tr(russian, "Not there, %s", "Ann").chars, "Not there, Ann");
    assert_string_equal(tr(russian, "Fuzzy").chars, "Fuzzy");
}

TEST(a_translation_that_asks_for_an_argument_that_is_not_there_gets_nothing) {
    assert_string_equal(tr(language_choose("ru"), "Careless").chars, "[][][]");
}

TEST(plurals_follow_the_rule_in_the_po_file) {
    const struct {
        int count;
        const char *text;
    } cases[] = {{1, "1 победа"},   {2, "2 победы"}, {5, "5 побед"},       {11, "11 побед"},
                 {21, "21 победа"}, {0, "0 побед"},  {1022, "1022 победы"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const int n = cases[i].count;
        assert_string_equal(tr_plural(language_choose("ru"), n, "%d win", "%d wins", n).chars,
                            cases[i].text);
    }
    assert_string_equal(tr_plural(language_choose("ja"), 2, "%d win", "%d wins", 2).chars, "2勝");
}

TEST(a_space_parts_two_sentences_unless_the_first_ends_in_a_full_width_stop) {
    assert_string_equal(text_sentences(verbatim("One."), verbatim("Two.")).chars, "One. Two.");
    assert_string_equal(text_sentences(verbatim("一。"), verbatim("二。")).chars, "一。二。");
    assert_string_equal(text_sentences(verbatim("One."), (Text){0}).chars, "One.");
    assert_string_equal(text_sentences((Text){0}, verbatim("Two.")).chars, "Two.");
}

TEST(numbers_and_dates_follow_the_language) {
    const Language *russian = language_choose("ru");
    assert_string_equal(text_decimal(russian, 12345.67, 1).chars, "12\u00A0345,7");
    assert_string_equal(tr(russian, "%.1f s", 0.5).chars, "0,5 s");
    const struct tm date = {.tm_year = 127, .tm_mon = 2, .tm_mday = 7, .tm_hour = 9, .tm_min = 5};
    assert_string_equal(text_date_and_time(ENGLISH, &date).chars, "7 Mar 2027, 09:05");
    assert_string_equal(text_date(language_choose("ja"), &date).chars, "2027年3月7日");
}

TEST(capitals_are_right_in_turkish_and_german) {
    assert_string_equal(text_capitals(language_choose("tr"), "iyi ışık").chars, "İYİ IŞIK");
    assert_string_equal(text_capitals(ENGLISH, "iß, я").chars, "ISS, Я");
}

TEST(a_right_to_left_name_is_isolated_once_from_the_words_around_it) {
    const Text inner = tr(ENGLISH, "%s leads by %d", "علي", 3);
    assert_string_equal(inner.chars, "\u2068علي\u2069 leads by 3");
    assert_string_equal(tr(ENGLISH, "%s!", inner.chars).chars, "\u2068علي\u2069 leads by 3!");
    assert_string_equal(verbatim("%s", "علي").chars, "علي");
}

TEST(the_language_is_the_first_of_a_list_that_the_game_has) {
    const char *const cases[][2] = {{"ru", "ru"},          {"sv,JA-jp,ru", "ja"},
                                    {"tr_TR.UTF-8", "tr"}, {"en-GB,ru", "en"},
                                    {"sv:ru_RU@x", "ru"},  {"sv;q=0.9, tr;q=0.5", "tr"},
                                    {"en-XA", "en-XA"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_non_null(language_choose(cases[i][0]));
        assert_string_equal(language_tag(language_choose(cases[i][0])), cases[i][1]);
    }
    assert_null(language_choose("C.UTF-8,rus,,a-very-long-tag-that-is-none"));
    assert_string_equal(language_choose("ja")->name, "日本語");
}

TEST(made_up_names_use_every_word_of_one_line_and_never_mix_lines) {
    const char *const names[] = {"Смелый Лис", "Быстрый Лис", "Смелая Сова", "Смелая Рысь"};
    unsigned seen = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        const Name name = language_made_up_name(language_choose("ru"), seed);
        unsigned i = 0;
        while (strcmp(name.text, names[i]) != 0) {
            assert_true(++i < 4);
        }
        seen |= 1U << i;
    }
    assert_int_equal(seen, 15);
    assert_non_null(strchr(language_made_up_name(ENGLISH, 1).text, ' '));
}

TEST(a_catalogue_that_is_cut_short_or_damaged_is_never_read_past_its_end) {
    const Language *whole = language_choose("ru");
    for (size_t size = 1; size <= whole->catalogue_size; size++) {
        unsigned char *bytes = malloc(size);
        assert_non_null(bytes);
        memcpy(bytes, whole->catalogue, size);
        bytes[size * 7 % 199 % size] ^= 0x80;
        Language damaged = *whole;
        damaged.catalogue = bytes;
        damaged.catalogue_size = size;
        assert_true(tr_plural(&damaged, 5, "%d win", "%d wins", 5).chars[0] != '\0');
        free(bytes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(english_messages_take_their_arguments),
        cmocka_unit_test(the_pseudo_language_marks_and_lengthens_words_but_not_arguments),
        cmocka_unit_test(a_text_that_is_too_long_is_cut_between_characters),
        cmocka_unit_test(a_translation_reorders_its_arguments_and_falls_back_to_english),
        cmocka_unit_test(a_translation_that_asks_for_an_argument_that_is_not_there_gets_nothing),
        cmocka_unit_test(plurals_follow_the_rule_in_the_po_file),
        cmocka_unit_test(a_space_parts_two_sentences_unless_the_first_ends_in_a_full_width_stop),
        cmocka_unit_test(numbers_and_dates_follow_the_language),
        cmocka_unit_test(capitals_are_right_in_turkish_and_german),
        cmocka_unit_test(a_right_to_left_name_is_isolated_once_from_the_words_around_it),
        cmocka_unit_test(the_language_is_the_first_of_a_list_that_the_game_has),
        cmocka_unit_test(made_up_names_use_every_word_of_one_line_and_never_mix_lines),
        cmocka_unit_test(a_catalogue_that_is_cut_short_or_damaged_is_never_read_past_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
