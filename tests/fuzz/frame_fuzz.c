/* Any datagram is refused, or is one of the four kinds and can be renumbered within its bytes. */
#include "shared/net/frame.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Frame frame;
    if (!frame_read(data, size, &frame)) {
        return 0;
    }
    REQUIRE(frame.size > 0 && frame.size <= size);
    uint8_t *bytes = malloc(frame.size);
    memcpy(bytes, data, frame.size);
    frame_renumber(bytes, &frame);
    Frame again;
    REQUIRE(frame_read(bytes, frame.size, &again) && again.kind == frame.kind);
    free(bytes);
    return 0;
}
