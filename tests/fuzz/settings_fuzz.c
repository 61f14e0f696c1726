/* Any text reads as settings. Saving those into an empty file, or changes into the same text, gives
 * them back and makes no line bad. */
#include "client/storage/setting.h"
#include "client/storage/settings_text.h"
#include "client/wording/wording.h"
#include "tests/fuzz/fuzz.h"

static void require_saved(const char *text, int bad_lines, const Settings *before,
                          const Settings *after) {
    char *saved = settings_text_write(text, before, after);
    Settings loaded = *before;
    REQUIRE(settings_text_read(saved, NULL, &loaded, &(BadLine){0}) <= bad_lines);
    for (const Setting *setting = SETTING_TABLE; setting->key != NULL; setting++) {
        char values[2][SETTING_LINE_SIZE];
        setting_format(setting, after, values[0]);
        setting_format(setting, &loaded, values[1]);
        REQUIRE(strcmp(values[0], values[1]) == 0);
    }
    free(saved);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    const Settings blank = settings_default();
    Settings settings = blank;
    FileProblem problem = {0};
    const int bad_lines = settings_text_read(text, NULL, &settings, &problem.first_bad_line);
    problem.bad_lines = bad_lines;
    problem.fault = FILE_SETTINGS_BAD_LINE;
    REQUIRE((bad_lines > 0) == (problem.first_bad_line.number > 0));
    REQUIRE(fuzz_is_one_line(file_problem_text(ENGLISH, &problem).chars));
    if (size % 2 == 0) {
        require_saved("", 0, &blank, &settings);
    } else {
        Settings changed = settings;
        changed.name = name_clean(text).text[0] != '\0' ? name_clean(text) : blank.name;
        changed.keys[BINDING_UP] = size % 4 == 1 ? (KeyNames){{";", "Keypad #"}} : (KeyNames){0};
        changed.mute = !settings.mute;
        require_saved(text, bad_lines, &settings, &changed);
    }
    free(text);
    return 0;
}
