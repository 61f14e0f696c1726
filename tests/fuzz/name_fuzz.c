/* Any bytes give a short name of valid UTF-8 with nothing hidden, which cleaning leaves be. */
#include "tests/fuzz/fuzz.h"

#include <utf8proc.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    const Name name = name_clean(text);
    free(text);
    int count = 0;
    for (const char *at = name.text; *at != '\0'; count++) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t used = utf8proc_iterate((const uint8_t *)at, -1, &character);
        REQUIRE(used > 0);
        REQUIRE(utf8proc_category(character) != UTF8PROC_CATEGORY_CC);
        REQUIRE(utf8proc_category(character) != UTF8PROC_CATEGORY_CF);
        at += used;
    }
    REQUIRE(count <= NAME_CHARACTERS);
    REQUIRE(fuzz_is_clean(&name));
    return 0;
}
