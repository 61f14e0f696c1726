/* The loop, on its own thread and in real time. */
#include "server/batch_delay.h"
#include "server/server.h"

#include "client/online/connection.h"
#include "shared/net/enet/query_client.h"
#include "shared/os/os.h"
#include "shared/web/tcp.h"
#include "tests/tools/testing.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#define TIMEOUT_US (30 * SECOND)

static ServerOptions on_loopback(void) {
    return (ServerOptions){.address.ip = ip_loopback(), .name = {"Attic"}, .lobby.max_players = 2};
}

static ServerInfo ask(const Server *server) {
    QueryResult answer;
    assert_true(
        query_and_wait((NetAddress){ip_loopback(), server_port(server)}, TIMEOUT_US, &answer));
    return answer.server;
}

/* Runs frames until the connection has left that stage. */
static void outlast(Connection *connection, ConnectionStage stage) {
    for (const Micros end = os_now_us() + TIMEOUT_US; connection_stage(connection) <= stage;) {
        assert_true(os_now_us() < end);
        connection_frame(connection, (Steering){0}, os_now_us());
        os_sleep_until(os_now_us() + MILLISECOND);
    }
}

static Connection *join(const Server *server) {
    Connection *connection = connection_open(&(ConnectionOptions){
        .server = {.host = "127.0.0.1", .port = server_port(server)}, .join.mode = JOIN_COMPUTER});
    outlast(connection, CONNECTION_DIALLING);
    assert_int_equal(connection_stage(connection), CONNECTION_JOINED);
    return connection;
}

static void *run(void *server) {
    server_run(server);
    return NULL;
}

TEST(a_port_in_use_and_a_foreign_address_are_named) {
    ServerOptions options = on_loopback();
    ServerError error;
    Server *first = server_open(&options, &error);
    options.address.port = server_port(first);
    assert_null(server_open(&options, &error));
    assert_int_equal(error.fault, SERVER_PORT_IN_USE);
    assert_non_null(strstr(error.text, "in use"));
    server_close(first);

    assert_true(address_parse_ip("203.0.113.7", &options.address.ip));
    assert_null(server_open(&options, &error));
    assert_int_equal(error.fault, SERVER_NO_SUCH_ADDRESS);
    assert_non_null(strstr(error.text, "203.0.113.7"));
}

TEST(the_reply_to_a_query_and_the_stats_follow_the_lobby) {
    const ServerOptions options = on_loopback();
    ServerError error;
    Server *server = server_start(&options, &error);
    Connection *connection = join(server);
    const ServerInfo info = ask(server);
    const Fingerprint fingerprint = server_fingerprint(server);
    assert_string_equal(info.name.text, "Attic");
    assert_true(info.players == 1 && info.max_players == 2 && info.rooms == 1);
    assert_false(info.hosted || info.needs_password || info.draining);
    assert_memory_equal(&info.fingerprint, &fingerprint, sizeof fingerprint);
    const ServerStats stats = server_stats(server);
    assert_true(stats.links >= 1 && stats.lobby.computer_seats == 1 && stats.traffic.queries >= 2);

    server_close(server);
    outlast(connection, CONNECTION_JOINED);
    assert_int_equal(connection_failure(connection)->refusal, REFUSAL_SHUT_DOWN);
    connection_close(connection);
}

TEST(draining_is_announced_and_ends_with_the_last_player) {
    ServerOptions options = on_loopback();
    options.drain_us = 3600 * SECOND;
    ServerError error;
    Server *server = server_open(&options, &error);
    pthread_t thread;
    pthread_create(&thread, NULL, run, server);
    Connection *connection = join(server);
    server_drain(server);
    while (!server_stats(server).draining) {
        os_sleep_until(os_now_us() + MILLISECOND);
    }
    assert_true(ask(server).draining);
    connection_close(connection);
    pthread_join(thread, NULL);
    assert_int_equal(server_stats(server).links, 0);
    server_close(server);
}

static Micros count_pass(void *passes, Micros delay_us, Micros now) {
    (void)now;
    *(atomic_int *)passes += delay_us >= 0 ? 1 : 1000;
    return NEVER;
}

TEST(an_empty_server_does_not_wake_but_stops_whenever_it_is_asked) {
    for (int wait_us = 0; wait_us <= 300000; wait_us = wait_us * 5 / 4 + 5) {
        atomic_int passes = 0;
        ServerOptions options = on_loopback();
        options.hooks = (ServerHooks){.context = &passes, .passed = count_pass};
        ServerError error;
        Server *server = server_start(&options, &error);
        os_sleep_until(os_now_us() + wait_us);
        assert_in_range(passes, 0, 1);
        server_close(server);
    }
}

TEST(a_batch_delay_never_lets_the_buffer_fill_or_a_verdict_wait_5_ms) {
    enum { LINUX_BUFFER_BYTES = 212992, DATAGRAMS_THAT_FIT = 208 };
    assert_int_equal(batch_delay_us(2, LINUX_BUFFER_BYTES, 0), 0);
    for (int links = BUSY_LINKS; links <= 4095; links++) {
        const Micros pass_us = links / 2;
        const Micros batch_delay = batch_delay_us(links, LINUX_BUFFER_BYTES, pass_us);
        assert_in_range(batch_delay, 1, 5 * MILLISECOND - 2 * pass_us);
        assert_in_range(batch_delay * links * 60 / SECOND, 0, DATAGRAMS_THAT_FIT);
    }
}

static bool health_says(const Server *server, const char *expected) {
    static const char REQUEST[] = "GET /healthz HTTP/1.0\r\n\r\n";
    struct sockaddr_storage to;
    const size_t size = address_to_socket((NetAddress){ip_loopback(), server_port(server)}, &to);
    const int client = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(connect(client, (struct sockaddr *)&to, (socklen_t)size), 0);
    assert_int_equal(tcp_send(client, REQUEST, strlen(REQUEST)), strlen(REQUEST));
    char reply[512] = "";
    assert_true(recv(client, reply, sizeof reply - 1, MSG_WAITALL) > 0);
    tcp_close(client);
    return strstr(reply, expected) != NULL;
}

static void hold_the_loop_up(ServerCore *core, Micros now, void *server) {
    (void)core;
    server_drain(server); /* which wakes it */
    while (!health_says(server, "\r\n\r\nstuck")) {
        assert_true(os_now_us() < now + TIMEOUT_US);
        os_sleep_until(os_now_us() + 100 * MILLISECOND);
    }
}

TEST(a_loop_that_is_stuck_fails_the_health_check_on_the_web_port) {
    ServerOptions options = on_loopback();
    options.web.enabled = true;
    Server *server = NULL;
    do { /* the spare UDP port's TCP twin may be taken */
        server_close(server);
        server = server_start(&options, &(ServerError){0});
    } while (!server_web(server)->listening);
    assert_true(health_says(server, " 200 "));
    server_call(server, hold_the_loop_up, server);
    server_close(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_delay_never_lets_the_buffer_fill_or_a_verdict_wait_5_ms),
        cmocka_unit_test(a_loop_that_is_stuck_fails_the_health_check_on_the_web_port),
        cmocka_unit_test(a_port_in_use_and_a_foreign_address_are_named),
        cmocka_unit_test(the_reply_to_a_query_and_the_stats_follow_the_lobby),
        cmocka_unit_test(draining_is_announced_and_ends_with_the_last_player),
        cmocka_unit_test(an_empty_server_does_not_wake_but_stops_whenever_it_is_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
