/* Any bytes are refused, or give a message that is written and read back the same. */
#include "shared/protocol/message.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Message message;
    if (!message_read(&message, data, size)) {
        return 0;
    }
    REQUIRE(message.kind != MESSAGE_JOIN || fuzz_is_clean(&message.join.name));
    uint8_t first[MESSAGE_MAX_BYTES];
    uint8_t second[MESSAGE_MAX_BYTES];
    const size_t length = message_write(&message, first);
    REQUIRE(length > 0 && message_read(&message, first, length));
    REQUIRE(message_write(&message, second) == length && memcmp(first, second, length) == 0);
    return 0;
}
