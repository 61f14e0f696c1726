/* Any text gives a reason, or an invite that is written and read back the same in each spelling. */
#include "shared/protocol/invite.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Invite invite;
    if (invite_parse(text, &invite) == NULL) {
        char first[INVITE_SIZE];
        char second[INVITE_SIZE];
        REQUIRE(invite.port != 0 && invite.code >> ROOM_CODE_BITS == 0);
        invite_format(&invite, first);
        REQUIRE(fuzz_is_one_line(first));
        REQUIRE(invite_parse(first, &invite) == NULL);
        invite_format(&invite, second);
        REQUIRE(strcmp(first, second) == 0);
        invite_format_web(&invite, second);
        REQUIRE(invite_parse(second, &invite) == NULL);
        invite_format(&invite, second);
        REQUIRE(strcmp(first, second) == 0);
    }
    free(text);
    return 0;
}
