/* Any datagram is refused, or is one ENet command whose packet, if it has one, ends the datagram.
 */
#include "shared/net/enet/command.h"
#include "shared/net/handshake.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ServerInfo server;
    if (handshake_read_server(data, size, &server)) {
        REQUIRE(fuzz_is_clean(&server.name));
    }
    UdpCommand command;
    if (udp_command_read(data, size, &command) && command.kind == UDP_PACKET) {
        REQUIRE(command.packet.size > 0 && command.packet.size <= DATAGRAM_MAX_BYTES);
        REQUIRE(command.packet.bytes + command.packet.size == data + size);
    }
    return 0;
}
