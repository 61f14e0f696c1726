#include "client/storage/settings.h"
#include "client/wording/wording.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

static Scratch write_text(void **state, const char *text) {
    return scratch_write(state, SETTINGS_FILE_NAME, text, strlen(text));
}

static void assert_holds(const char *path, const char *expected) {
    size_t size = 0;
    char *text = (char *)file_read(path, 10000, &size);
    assert_non_null(text);
    assert_string_equal(text, expected);
    free(text);
}

static void assert_same(const Settings *a, const Settings *b) {
    char *texts[2];
    for (int i = 0; i < 2; i++) {
        size_t size = 0;
        FILE *out = open_memstream(&texts[i], &size);
        assert_true(settings_print(i == 0 ? a : b, out));
        fclose(out);
    }
    assert_string_equal(texts[0], texts[1]);
    free(texts[0]);
    free(texts[1]);
}

static Settings load(const char *path) {
    Settings settings;
    FileProblem problem;
    const bool good = settings_load(&settings, path, NULL, &problem);
    assert_string_equal(file_problem_text(ENGLISH, &problem).chars, "");
    assert_true(good);
    return settings;
}

static void save(const Settings *before, const Settings *after, const char *path) {
    FileProblem problem;
    assert_true(settings_save(before, after, path, &problem));
}

TEST(a_file_from_the_first_release_still_reads_the_same) {
    const Settings expected = {
        .name = {"Zoë \"Z\" ; #1"},
        .level = LEVEL_EXPERT,
        .keys = {{{"Q", "Keypad 8", ";"}}, {{"A", ","}}, {{"Left Shift"}}},
        .volume = 35,
        .mute = true,
        .window_width = 1920,
        .window_height = 1080,
        .full_screen = true,
        .reduced_motion = true,
        .phrases = true,
        .text_size = 100,
        .language = "auto",
        .recent = {"pong.example.org", "192.168.1.20:7000"},
    };
    const Settings settings = load(TESTS_FOLDER "/fixtures/version-1.ini");
    assert_same(&settings, &expected);
}

TEST(without_a_file_the_defaults_apply_and_nothing_is_written) {
    const Settings settings = load(scratch_path(state, "missing/settings.ini").path);
    assert_string_equal(settings.name.text, "Player");
    assert_string_equal(settings.keys[BINDING_UP].names[0], "W");
    assert_string_equal(settings.keys[BINDING_DOWN].names[1], "Down");
    assert_int_equal(settings.window_width, 0);
    assert_int_equal(scratch_count(scratch_path(state, "").path), 0);
}

TEST(a_file_reads_the_same_however_it_was_typed_or_saved) {
    const char *const forms[] = {
        "name = Ann Lee\nvolume = 5\nfull_screen = on\n",
        "\xEF\xBB\xBFname = Ann Lee\r\nvolume = 5\r\nfull_screen = on",
        "name=Ann Lee\rvolume=5\rfull_screen=true\r",
        "[Player]\n  NAME\t=\tAnn Lee  \n\n[Sound]\n  Volume : 05\n  FullScreen = YES\n",
        "# mine\nname = \"Ann Lee\" # me\nvolume = '5' ; quiet\nfull-screen = 1 # big\n",
        "name\u00A0=\u00A0Ann\u00A0Lee\nvolume =\u00A0５\nFull Screen = “on”\n",
        "name = Ann Lee\nvolume = 5;quiet\nfull_screen = on#big\n",
        "volume = 99\nname = Ann Lee ; me\nvolume = 5\nfull_screen = on\n",
    };
    Settings expected = settings_default();
    expected.name = name_clean("Ann Lee");
    expected.volume = 5;
    expected.full_screen = true;
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const Settings settings = load(write_text(state, forms[i]).path);
        assert_same(&settings, &expected);
    }
}

TEST(keys_are_read_through_any_kind_of_space) {
    const Settings settings =
        load(write_text(state, "up_keys = Q,\u00A0Keypad\u00A08,\u00A0\";\"\u00A0; mine").path);
    const KeyNames expected = {{"Q", "Keypad 8", ";"}};
    assert_memory_equal(&settings.keys[BINDING_UP], &expected, sizeof expected);
}

TEST(a_hash_in_a_name_or_key_begins_a_comment_only_between_spaces) {
    const Settings settings =
        load(write_text(state, "name = Ann #1\t# me\nup_keys = W # mine").path);
    assert_string_equal(settings.name.text, "Ann #1");
    assert_string_equal(settings.keys[BINDING_UP].names[0], "W");
}

TEST(any_name_or_key_comes_back_exactly) {
    const char *const texts[] = {"a ; b", ";",    "#",     "a #1",     "\"",   "\"a\"",
                                 "'a'",   "'",    "\\",    ",",        "a, b", "[x]",
                                 "x=y:",  "%s%n", "a # b", "Keypad ,", "小明"};
    const Scratch file = write_text(state, "name = x ; me\nup_keys = W ; mine\n");
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const Settings before = load(file.path);
        Settings after = before;
        after.name = name_clean(texts[i]);
        snprintf(after.keys[BINDING_UP].names[1], KEY_NAME_SIZE, "%s", texts[i]);
        save(&before, &after, file.path);
        const Settings loaded = load(file.path);
        assert_string_equal(loaded.name.text, texts[i]);
        assert_string_equal(loaded.keys[BINDING_UP].names[1], texts[i]);
    }
}

static const char *only_w(const char *name) {
    return strcasecmp(name, "w") == 0 ? "W" : "";
}

TEST(a_bad_line_is_named_and_the_rest_applies) {
    const char *const cases[][2] = {
        {"volume = 101", "line 2 (volume) is ignored. Use a whole number from 0 to 100"},
        {"volume = 0,5", "whole number"},
        {"volume = .5", "whole number"},
        {"volume =", "whole number"},
        {"volum = 1", "line 2 (volum) is ignored. There is no such setting"},
        {"volume 1", "line 2 is ignored. Write it as key = value"},
        {"mute = maybe", "on or off"},
        {"level = brutal", "expert or adaptive"},
        {"name = \"Ann", "quotes"},
        {"name = Zo\xEB", "UTF-8"},
        {"down_keys = W, Dwon", "no key \"Dwon\""},
        {"down_keys = W, ;", "double quotes"},
        {"down_keys = W, W, W, W, W", "at most 4"},
        {"language = pt BR", "pt-BR"},
        {"recent_1 = 1::2::3", "IPv6"},
    };
    Settings expected = settings_default();
    expected.mouse = false;
    expected.keys[BINDING_UP] = (KeyNames){{"W"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[100];
        snprintf(text, sizeof text, "mouse = off\r\n%s\r\nup_keys = w\r\n", cases[i][0]);
        const Scratch file = write_text(state, text);
        Settings settings;
        FileProblem problem;
        assert_false(settings_load(&settings, file.path, only_w, &problem));
        if (strstr(file_problem_text(ENGLISH, &problem).chars, cases[i][1]) == NULL ||
            strstr(file_problem_text(ENGLISH, &problem).chars, file.path) == NULL) {
            fail_msg("%s gave: %s", cases[i][0], file_problem_text(ENGLISH, &problem).chars);
        }
        /* A line that names no setting may have been meant to keep the router's port shut. */
        expected.open_router_port =
            !strstr(cases[i][1], "no such") && !strstr(cases[i][1], "key =");
        assert_same(&settings, &expected);
        save(&settings, &settings, file.path);
        assert_holds(file.path, text);
    }
}

TEST(quotes_protect_any_item_of_a_list_from_comments) {
    const Settings settings =
        load(write_text(state, "up_keys = \"a # b\", W,'a ;' , \"\"\"\"# mine, \"x\"\n").path);
    const KeyNames expected = {{"a # b", "W", "a ;", "\""}};
    assert_memory_equal(&settings.keys[BINDING_UP], &expected, sizeof expected);
}

TEST(a_blank_name_is_the_default_one) {
    const char *const forms[] = {"name =", "name = \"\"", "name = ; me", "name = \u200B"};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        assert_string_equal(load(write_text(state, forms[i]).path).name.text, "Player");
    }
}

TEST(a_long_comment_is_fine_and_a_long_value_is_refused) {
    char text[1000];
    snprintf(text, sizeof text, "; %0900d\nmute = on ; %050d", 0, 0);
    assert_true(load(write_text(state, text).path).mute);
    snprintf(text, sizeof text, "name = %0900d", 0);
    Settings settings;
    FileProblem problem;
    assert_false(settings_load(&settings, write_text(state, text).path, NULL, &problem));
    assert_non_null(strstr(file_problem_text(ENGLISH, &problem).chars, "Shorten"));
}

TEST(saving_keeps_all_that_the_user_wrote) {
    const Scratch file = write_text(state, "\xEF\xBB\xBF; mine\r\n"
                                           "  Volume=5   ; quiet\r\n"
                                           "mute = maybe\r\n"
                                           "Mouse = YES\r\n"
                                           "colour = red");
    Settings before;
    FileProblem problem;
    assert_false(settings_load(&before, file.path, NULL, &problem));
    assert_non_null(strstr(file_problem_text(ENGLISH, &problem).chars, "2 bad lines"));
    Settings after = before;
    after.volume = 60;
    after.mute = true;
    after.level = LEVEL_HARD;
    save(&before, &after, file.path);
    assert_holds(file.path, "\xEF\xBB\xBF; mine\r\n"
                            "  Volume=60   ; quiet\r\n"
                            "; mute = maybe\r\n"
                            "mute = on\r\n"
                            "Mouse = YES\r\n"
                            "colour = red\r\n"
                            "level = hard\r\n");
}

TEST(a_value_fills_an_empty_line_and_a_default_that_was_never_changed_is_not_saved) {
    const Scratch file = write_text(state, "recent_1 =\npublic_address = ; mine");
    Settings before = settings_default();
    before.reduced_motion = true;
    assert_true(settings_load_over(&before, file.path, NULL, &(FileProblem){0}));
    assert_true(before.reduced_motion);
    Settings after = before;
    strcpy(after.recent[0], "a");
    strcpy(after.public_address, "https://b/Pong/");
    save(&before, &after, file.path);
    assert_holds(file.path, "recent_1 = a\npublic_address = https://b/Pong/ ; mine");
}

TEST(two_copies_keep_each_others_changes_and_save_no_option) {
    const Scratch file = scratch_path(state, "new/folder/settings.ini");
    Settings before = load(file.path);
    before.name = name_clean("From an option");
    Settings first = before;
    Settings second = before;
    first.volume = 1;
    second.mute = true;
    save(&before, &first, file.path);
    save(&before, &second, file.path);
    Settings expected = settings_default();
    expected.volume = 1;
    expected.mute = true;
    const Settings loaded = load(file.path);
    assert_same(&loaded, &expected);
}

static Scratch write_utf16(void **state, const uint16_t *text, bool little_endian) {
    uint8_t bytes[200];
    size_t size = 0;
    for (; *text != 0; text++, size += 2) {
        bytes[size + little_endian] = (uint8_t)(*text >> 8);
        bytes[size + !little_endian] = (uint8_t)*text;
    }
    return scratch_write(state, SETTINGS_FILE_NAME, bytes, size);
}

TEST(a_utf16_file_is_read_and_is_saved_whole_as_utf8) {
    for (int little_endian = 0; little_endian < 2; little_endian++) {
        const Scratch file = write_utf16(
            state, u"\uFEFFname = Zoë 𠮷 ; me\r\nopen_router_port = off\r\n", little_endian);
        const Settings before = load(file.path);
        assert_string_equal(before.name.text, "Zoë 𠮷");
        assert_false(before.open_router_port);
        Settings after = before;
        after.volume = 1;
        save(&before, &after, file.path);
        assert_holds(file.path, "name = Zoë 𠮷 ; me\r\nopen_router_port = off\r\nvolume = 1\r\n");
    }
}

static bool opens_port(const char *path) {
    Settings settings;
    settings_load(&settings, path, NULL, &(FileProblem){0});
    return settings.open_router_port;
}

TEST(a_file_that_is_not_text_opens_no_port_and_is_never_written_to) {
    const char files[][7] = {"m\0u\0t\0", "\xFF\xFEm\0\x01\xD8", "\xFF\xFE\x01\xDCm\0"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        const Scratch file = scratch_write(state, SETTINGS_FILE_NAME, files[i], 6);
        Settings before;
        FileProblem problem;
        assert_false(settings_load(&before, file.path, NULL, &problem));
        assert_non_null(strstr(file_problem_text(ENGLISH, &problem).chars, "Save it as UTF-8"));
        assert_false(before.open_router_port);
        Settings after = before;
        after.volume = 1;
        assert_false(settings_save(&before, &after, file.path, &problem));
        assert_holds(file.path, files[i]);
    }
}

TEST(no_port_opens_when_a_line_that_shuts_it_may_have_gone_unread) {
    assert_false(opens_port(write_text(state, "open_router_port = of").path));
    assert_false(opens_port(write_text(state, "open_router_port off").path));
    assert_false(opens_port(write_text(state, "open_ruoter_port = off").path));
    assert_true(opens_port(write_text(state, "open_router_port = on\ncolour = red").path));
    assert_true(opens_port(write_text(state, "volume = loud").path));
    assert_false(opens_port(scratch_path(state, "").path));
    const Scratch link = scratch_path(state, "link");
    assert_true(opens_port(link.path));
    assert_int_equal(symlink("unmounted/settings.ini", link.path), 0);
    assert_false(opens_port(link.path));
}

static void visit_and_save(Settings *settings, const char *host, const char *path) {
    const Settings before = *settings;
    Invite server;
    assert_null(invite_parse(host, &server));
    settings_remember_server(settings, &server);
    const Name name = name_clean(host);
    settings_name_server(settings, &server, &name);
    save(&before, settings, path);
}

TEST(copies_that_save_at_once_keep_each_others_recent_servers) {
    const Scratch file = write_text(state, "recent_1 = old\n");
    Settings settings = load(file.path);
    const char *const hosts[] = {"a", "b", "c", "d"};
    for (size_t i = 0; i < 4; i++) {
        if (fork() == 0) {
            visit_and_save(&settings, hosts[i], file.path);
            _exit(0);
        }
    }
    while (wait(NULL) > 0) {
    }
    assert_string_equal(load(file.path).recent[4], "old");
    visit_and_save(&settings, "e", file.path);
    const Settings merged = load(file.path);
    assert_string_equal(merged.recent[0], "e");
    for (int i = 1; i < RECENT_SERVERS; i++) {
        assert_in_range(merged.recent[i][0], 'a', 'd');
        assert_string_equal(merged.recent_names[i].text, merged.recent[i]);
    }
}

TEST(recent_servers_are_newest_first_without_repeats_or_room_codes) {
    Settings settings = settings_default();
    const char *const visits[] = {"a", "b", "c", "d", "e", "f", "pong://d/AB01XZ", "d:1"};
    for (size_t i = 0; i < sizeof visits / sizeof *visits; i++) {
        Invite server;
        assert_null(invite_parse(visits[i], &server));
        settings_remember_server(&settings, &server);
    }
    const char *const expected[RECENT_SERVERS] = {"d:1", "d", "f", "e", "c"};
    for (int i = 0; i < RECENT_SERVERS; i++) {
        assert_string_equal(settings.recent[i], expected[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_file_from_the_first_release_still_reads_the_same),
        SCRATCH_TEST(without_a_file_the_defaults_apply_and_nothing_is_written),
        SCRATCH_TEST(a_file_reads_the_same_however_it_was_typed_or_saved),
        SCRATCH_TEST(keys_are_read_through_any_kind_of_space),
        SCRATCH_TEST(a_hash_in_a_name_or_key_begins_a_comment_only_between_spaces),
        SCRATCH_TEST(any_name_or_key_comes_back_exactly),
        SCRATCH_TEST(a_bad_line_is_named_and_the_rest_applies),
        SCRATCH_TEST(a_long_comment_is_fine_and_a_long_value_is_refused),
        SCRATCH_TEST(saving_keeps_all_that_the_user_wrote),
        SCRATCH_TEST(a_value_fills_an_empty_line_and_a_default_that_was_never_changed_is_not_saved),
        SCRATCH_TEST(two_copies_keep_each_others_changes_and_save_no_option),
        SCRATCH_TEST(quotes_protect_any_item_of_a_list_from_comments),
        SCRATCH_TEST(a_blank_name_is_the_default_one),
        SCRATCH_TEST(a_utf16_file_is_read_and_is_saved_whole_as_utf8),
        SCRATCH_TEST(a_file_that_is_not_text_opens_no_port_and_is_never_written_to),
        SCRATCH_TEST(no_port_opens_when_a_line_that_shuts_it_may_have_gone_unread),
        SCRATCH_TEST(copies_that_save_at_once_keep_each_others_recent_servers),
        SCRATCH_TEST(recent_servers_are_newest_first_without_repeats_or_room_codes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
