/* No reply opens the app's WebSocket unless it answers the key, which these bytes cannot know. */
#include "shared/web/websocket_client.h"
#include "tests/fuzz/loopback.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static NetAddress address;
    static int listener = -1;
    if (listener == -1) {
        listener = fuzz_listen(&address);
    }
    ClientTransport *client =
        websocket_dialler().dial(NULL, &(Invite){.host = "localhost", .port = 1}, address, 0);
    const int server = accept(listener, NULL, NULL);
    tcp_send(server, data, size);
    for (int frame = 0; frame < 3; frame++) {
        REQUIRE(!client->receive(client, &(Datagram){0}, 0));
        REQUIRE(client->state != TRANSPORT_CONNECTED);
    }
    fuzz_reset(server);
    client->close(client);
    return 0;
}
