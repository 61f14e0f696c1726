/* Any datagram is refused as a query and as a reply, or gives values that are safe to show. */
#include "shared/net/query.h"
#include "shared/protocol/join.h"
#include "tests/fuzz/fuzz.h"

static void read_reply(const uint8_t *bytes, size_t size) {
    QueryReply reply;
    if (query_reply_read(bytes, size, &reply)) {
        REQUIRE(size < QUERY_BYTES || reply.server.protocol != PROTOCOL_VERSION);
        REQUIRE(fuzz_is_clean(&reply.server.name) && fuzz_is_one_line(reply.server.version));
        REQUIRE(reply.server.players >= 0 && reply.server.rooms >= 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t nonce = 0;
    if (query_read(data, size, &nonce)) {
        REQUIRE(size > QUERY_REPLY_MAX_BYTES);
    }
    read_reply(data, size);
    return 0;
}
