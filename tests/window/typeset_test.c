/* Text in other scripts. These need the packages fonts-noto-core and fonts-wqy-microhei. */
#include "client/language/languages.h"
#include "client/platform/faces.h"
#include "client/platform/lines.h"
#include "client/platform/locale.h"
#include "tests/tools/testing.h"

#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 40 };

static int open_fonts(void **state) {
    *state = fonts_open();
    for (const uint32_t *letter = U"عשकก漢あ한"; *letter != 0; letter++) {
        assert_true(fonts_find_now(*state, *letter));
    }
    return 0;
}

static int close_fonts(void **state) {
    fonts_close(*state);
    return 0;
}

static int width(Fonts *fonts, const char *text) {
    return typeset_width(fonts, SIZE, text, strlen(text));
}

/* Each part is a piece of the text. They must stand in this order. */
static void assert_from_left(Fonts *fonts, const char *text, const char *const parts[]) {
    float last = -1;
    for (; *parts != NULL; parts++) {
        const size_t from = (size_t)(strstr(text, *parts) - text);
        const Stretch at =
            typeset_stretches(fonts, SIZE, text, from, from + strlen(*parts)).each[0];
        assert_true((at.begin + at.end) / 2 > last);
        last = (at.begin + at.end) / 2;
    }
}

#define FROM_LEFT(text, ...) assert_from_left(*state, text, (const char *[]){__VA_ARGS__, NULL})

TEST(hebrew_and_arabic_run_from_the_right_and_their_numbers_from_the_left) {
    FROM_LEFT("דן לוי", "י", "ל", "ן", "ד");
    FROM_LEFT("علي 27", "2", "7", "ي", "ع");
    FROM_LEFT("Ann דן 27", "Ann", "2", "7", "ן", "ד");
    FROM_LEFT("דן Ann!", "!", "A", "nn", "ד");
}

TEST(names_in_a_message_keep_their_places) {
    FROM_LEFT(verbatim("%s 3 - 7 %s", "דן", "علي").chars, "ן", "ד", "3", "7", "ي", "ع");
}

TEST(arabic_hindi_and_thai_letters_join) {
    assert_true(width(*state, "ببب") < 3 * width(*state, "ب") * 3 / 4);
    assert_true(width(*state, "क्ष") < (width(*state, "क") + width(*state, "ष")) * 3 / 4);
    assert_true(width(*state, "กี่") < width(*state, "ก") * 5 / 4);
}

static Text wrapped(Fonts *fonts, const char *text, const char *as_wide_as) {
    const TextLayout layout = {SIZE, .wrap = width(fonts, as_wide_as) + 1};
    const Lines lines = lines_lay_out(fonts, layout, text, strlen(text));
    char joined[TEXT_CAPACITY] = "";
    for (const Line *line = lines.each; line < lines.each + lines.count; line++) {
        snprintf(strchr(joined, '\0'), 100, "%.*s|", (int)line->length, lines.text + line->start);
    }
    return verbatim("%s", joined);
}

TEST(chinese_and_japanese_wrap_between_characters_and_korean_between_words) {
    assert_string_equal(wrapped(*state, "A 和朋友一起玩", "A 和朋友").chars, "A 和朋友|一起玩|");
    assert_string_equal(wrapped(*state, "勝ちました。次へ", "勝ちました").chars,
                        "勝ちまし|た。次へ|");
    assert_string_equal(wrapped(*state, "点击「开始」", "点击点击").chars, "点击「开|始」|");
    assert_string_equal(wrapped(*state, "请点击「开始」", "点击点击").chars, "请点击|「开始」|");
    assert_string_equal(wrapped(*state, "친구와 함께하기", "친구와 함께").chars,
                        "친구와|함께하기|");
}

TEST(a_number_stays_with_its_unit) {
    assert_string_equal(wrapped(*state, "Away for 20 s", "Away for 20").chars, "Away for|20 s|");
}

TEST(each_line_of_a_wrapped_text_is_aligned) {
    const char *text = "Wilhelmina wins";
    const int spare = width(*state, "Wilhelmina") - width(*state, "wins");
    const int indents[] = {[ALIGN_LEFT] = 0, [ALIGN_CENTRE] = spare / 2, [ALIGN_RIGHT] = spare};
    for (Align align = ALIGN_LEFT; align <= ALIGN_RIGHT; align++) {
        const TextLayout layout = {SIZE, .wrap = width(*state, "Wilhelmina w"), .align = align};
        const Lines lines = lines_lay_out(*state, layout, text, strlen(text));
        assert_int_equal(lines.each[0].indent, 0);
        assert_int_equal(lines.each[1].indent, indents[align]);
    }
}

TEST(a_language_cannot_be_shown_without_a_font_for_it) {
    Locale locale = {0};
    const Language *japanese = language_choose("ja");
    const Language *russian = language_choose("ru");
    assert_int_equal(locale_load(&locale, *state, japanese), LANGUAGE_READY);
    FcConfig *no_fonts = FcConfigCreate();
    assert_true(FcConfigSetCurrent(no_fonts));
    FcConfigDestroy(no_fonts);
    assert_int_equal(locale_load(&locale, *state, russian),
                     LANGUAGE_READY); /* the game's own has it */
    assert_int_equal(locale_load(&locale, *state, japanese), LANGUAGE_NO_FONT);
}

TEST(the_systems_languages_come_in_the_order_that_gettext_gives_them) {
    setenv("LANG", "ru_RU.UTF-8", 1);
    setenv("LC_ALL", "", 1);
    setenv("LC_MESSAGES", "", 1);
    setenv("LANGUAGE", "sv", 1);
    assert_string_equal(language_choose(locale_preferences().chars)->tag, "ru");
    setenv("LC_ALL", "tr_TR.UTF-8", 1);
    assert_string_equal(language_choose(locale_preferences().chars)->tag, "tr");
    setenv("LANGUAGE", "sv:ja", 1);
    assert_string_equal(language_choose(locale_preferences().chars)->tag, "ja");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hebrew_and_arabic_run_from_the_right_and_their_numbers_from_the_left),
        cmocka_unit_test(names_in_a_message_keep_their_places),
        cmocka_unit_test(arabic_hindi_and_thai_letters_join),
        cmocka_unit_test(chinese_and_japanese_wrap_between_characters_and_korean_between_words),
        cmocka_unit_test(the_systems_languages_come_in_the_order_that_gettext_gives_them),
        cmocka_unit_test(a_number_stays_with_its_unit),
        cmocka_unit_test(each_line_of_a_wrapped_text_is_aligned),
        cmocka_unit_test(a_language_cannot_be_shown_without_a_font_for_it),
    };
    return cmocka_run_group_tests(tests, open_fonts, close_fonts);
}
