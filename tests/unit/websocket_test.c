#include "shared/net/bytes.h"
#include "shared/os/os.h"
#include "shared/web/tcp.h"
#include "shared/web/websocket.h"
#include "tests/tools/testing.h"

enum { SNAPSHOT_BYTES = 60, SNAPSHOTS = 20000 };

typedef struct Pair {
    int sockets[2];
    WebSocket *server, *client;
} Pair;

/* Over real TCP on loopback. The client's system takes in as little as it can be made to. */
static Pair open_pair(void) {
    struct sockaddr_storage address;
    socklen_t size = (socklen_t)address_to_socket((NetAddress){ip_loopback(), 0}, &address);
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    tcp_set_option(listener, SOL_SOCKET, SO_RCVBUF, 1);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, size) | listen(listener, 1), 0);
    getsockname(listener, (struct sockaddr *)&address, &size);
    Pair pair = {.sockets[0] = tcp_connect(address_from_socket((struct sockaddr *)&address))};
    pair.sockets[1] = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
    tcp_close(listener);
    websocket_tune_socket(pair.sockets[0]);
    pair.server = websocket_create(pair.sockets[0], WEBSOCKET_SERVER);
    pair.client = websocket_create(pair.sockets[1], WEBSOCKET_CLIENT);
    return pair;
}

static void close_pair(Pair *pair) {
    websocket_close(pair->server);
    websocket_close(pair->client);
    tcp_close(pair->sockets[0]);
    tcp_close(pair->sockets[1]);
}

static void queue_numbered(WebSocket *websocket, int number, size_t size) {
    uint8_t bytes[DATAGRAM_MAX_BYTES] = {0};
    bytes_put(bytes, 4, (uint64_t)number);
    websocket_queue(websocket, (Datagram){DATAGRAM_SEALED, bytes, size});
}

/* Reads until the datagram numbered `last` has come, and returns how many did. */
static int read_until(WebSocket *sender, WebSocket *reader, int last, size_t size) {
    const Micros deadline = os_now_us() + 30 * SECOND;
    int count = 0;
    for (int number = 0; number < last;) {
        assert_true(os_now_us() < deadline);
        websocket_flush(sender);
        WebSocketInput input;
        assert_true(websocket_read(reader, &input));
        for (Datagram datagram; websocket_next_datagram(&input, &datagram); count++) {
            assert_true(datagram.kind == DATAGRAM_SEALED && datagram.size == size);
            assert_true((int)bytes_get(datagram.bytes, 4) > number);
            number = (int)bytes_get(datagram.bytes, 4);
        }
        os_sleep_until(os_now_us() + (input.frames == 0 ? MILLISECOND : 0));
    }
    return count;
}

TEST(a_reader_that_keeps_up_gets_every_datagram_of_every_size_both_ways) {
    Pair pair = open_pair();
    for (size_t size = 4; size <= DATAGRAM_MAX_BYTES; size += 17) {
        queue_numbered(pair.server, 1, size);
        queue_numbered(pair.server, 2, size);
        assert_int_equal(read_until(pair.server, pair.client, 2, size), 2);
        queue_numbered(pair.client, 1, size);
        assert_int_equal(read_until(pair.client, pair.server, 1, size), 1);
    }
    close_pair(&pair);
}

TEST(a_reader_that_stalls_gets_the_newest_snapshot_and_not_the_stale_ones) {
    Pair pair = open_pair();
    for (int number = 1; number <= SNAPSHOTS; number++) {
        queue_numbered(pair.server, number, SNAPSHOT_BYTES);
        websocket_flush(pair.server);
    }
    /* Those that its own system had taken in before the stall. */
    assert_in_range(read_until(pair.server, pair.client, SNAPSHOTS, SNAPSHOT_BYTES), 2, 60);
    close_pair(&pair);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_that_keeps_up_gets_every_datagram_of_every_size_both_ways),
        cmocka_unit_test(a_reader_that_stalls_gets_the_newest_snapshot_and_not_the_stale_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
