/* What a listener does about those who are not well-behaved players. */
#include "tests/unit/net_rig.h"

#include "shared/net/bytes.h"
#include "shared/net/connect_gate.h"
#include "shared/net/enet/command.h"
#include "shared/net/enet/cookie.h"
#include "shared/net/packet_cipher.h"
#include "shared/protocol/timing.h"
#include "tests/tools/testing.h"

#include <enet/enet.h>
#include <string.h>
#include <unistd.h>

static int bytes_waiting(int socket) {
    uint8_t bytes[RIG_DATAGRAM_BYTES];
    int total = 0;
    for (int size; (size = net_rig_read(socket, bytes, NULL)) >= 0;) {
        total += size;
    }
    return total;
}

/* Starts that many connects from one socket within a tenth of a second, and finishes none. */
static void start_connects(NetRig *rig, int socket, uint32_t cookie, int count) {
    for (int i = 0; i < count; i++) {
        net_rig_connect(rig, socket, cookie, (uint32_t)(rig->now + i));
        if (i % 100 == 99 || i == count - 1) {
            net_rig_step(rig);
        }
    }
}

TEST(connects_without_the_cookie_hold_no_slot_and_draw_no_reply) {
    NetRig *rig = net_rig_start((NetRigOptions){0});
    const int socket = net_rig_socket(1, NULL);
    start_connects(rig, socket, ~net_rig_cookie(rig, socket), 10000);
    assert_int_equal(rig->traffic->rejections[REJECTION_COOKIE], 10000);
    assert_int_equal(listener_links(rig->listener), 0);
    assert_int_equal(bytes_waiting(socket), 0);
    close(socket);
    net_rig_stop(rig);
}

TEST(a_cookie_serves_its_own_address_and_port_for_10_to_20_seconds) {
    NetRig *rig = net_rig_start((NetRigOptions){0});
    const int own = net_rig_socket(1, NULL), other = net_rig_socket(1, NULL);
    rig->now += 9900 * MILLISECOND;
    const uint32_t cookie = net_rig_cookie(rig, own);
    start_connects(rig, other, cookie, 1);
    assert_int_equal(listener_links(rig->listener), 0);
    rig->now += 10 * SECOND;
    start_connects(rig, own, cookie, 1);
    assert_int_equal(listener_links(rig->listener), 1);
    rig->now += 200 * MILLISECOND;
    start_connects(rig, own, cookie, 1);
    assert_int_equal(rig->traffic->rejections[REJECTION_COOKIE], 2);

    const CookieKey key = {{7}};
    assert_int_not_equal(cookie_make(&key, (NetAddress){ip_v4(1, 1, 1, 1), 5}, 0),
                         cookie_make(&key, (NetAddress){ip_v4(1, 1, 1, 2), 5}, 0));
    close(own);
    close(other);
    net_rig_stop(rig);
}

TEST(unfinished_connects_are_capped_by_address_draw_less_than_they_sent_and_are_reaped) {
    NetRig *rig = net_rig_start((NetRigOptions){.link_count = 200, .max_per_address = 64});
    const int socket = net_rig_socket(2, NULL);
    start_connects(rig, socket, net_rig_cookie(rig, socket), 10000);
    assert_int_equal(listener_links(rig->listener), 64);
    assert_in_range(net_rig_dial(rig, NULL), 0, 10 * MILLISECOND);
    net_rig_echo(rig);
    assert_in_range(net_rig_pass(rig) - rig->now, 1, JOIN_TIMEOUT_US);
    net_rig_run(rig, JOIN_TIMEOUT_US);
    assert_int_equal(listener_links(rig->listener), 1);
    assert_int_equal(net_rig_pass(rig), NEVER);
    assert_int_equal(bytes_waiting(socket), 64 * 48);
    close(socket);
    net_rig_stop(rig);
}

TEST(a_player_displaces_pending_ones_that_have_filled_the_server_or_its_own_address) {
    for (int per_address = 0; per_address <= 16; per_address += 16) {
        NetRig *rig = net_rig_start((NetRigOptions){.max_per_address = per_address});
        Link *seated = net_rig_join(rig);
        const int socket = net_rig_socket(1, NULL);
        start_connects(rig, socket, net_rig_cookie(rig, socket), 100);
        assert_int_equal(listener_links(rig->listener), per_address > 0 ? 1 + per_address : 64);
        assert_in_range(net_rig_dial(rig, NULL), 0, PENDING_GRACE_US + 200 * MILLISECOND);
        net_rig_echo(rig);
        assert_int_equal(rig->lost, 0);
        link_close(seated);
        close(socket);
        net_rig_stop(rig);
    }
}

TEST(admitted_links_count_against_no_limit_but_an_address_connects_only_so_often) {
    NetRig *rig = net_rig_start((NetRigOptions){.max_per_address = 16});
    const Micros began = rig->now;
    for (int i = 0; i < 32; i++) {
        link_close(net_rig_join(rig));
    }
    assert_int_equal(rig->traffic->rejections[REJECTION_RATE], 0);
    for (int i = 0; i < 8; i++) {
        link_close(net_rig_join(rig));
    }
    assert_in_range(rig->now - began, 2 * SECOND, 2200 * MILLISECOND);
    assert_int_equal(listener_links(rig->listener), 40);
    net_rig_stop(rig);
}

TEST(a_burst_of_connects_finds_every_peer_however_few_were_in_use) {
    NetRig *rig = net_rig_start((NetRigOptions){.link_count = 1000});
    const int socket = net_rig_socket(1, NULL);
    for (int round = 0; round < 2; round++) {
        start_connects(rig, socket, net_rig_cookie(rig, socket), 1000);
        assert_int_equal(listener_links(rig->listener), 1000);
        assert_int_equal(rig->traffic->rejections[REJECTION_CROWDED], 0);
        net_rig_run(rig, JOIN_TIMEOUT_US + MILLISECOND);
        assert_int_equal(listener_links(rig->listener), 0);
        bytes_waiting(socket);
    }
    close(socket);
    net_rig_stop(rig);
}

TEST(a_server_with_no_slot_left_still_answers_queries) {
    NetRig *rig = net_rig_start((NetRigOptions){.link_count = 1});
    link_close(net_rig_join(rig));
    rig->link = link_open(udp_dial(rig->tap, rig->now), NULL, NULL);
    net_rig_run(rig, 1500 * MILLISECOND);
    assert_int_equal(link_state(rig->link), LINK_CONNECTING);
    assert_int_equal(link_server(rig->link)->players, 1);
    listener_drop(rig->listener, rig->last_opened);
    net_rig_run(rig, 200 * MILLISECOND);
    assert_int_equal(link_state(rig->link), LINK_OPEN);
    net_rig_stop(rig);
}

TEST(a_link_that_floods_is_cut_off_and_no_other) {
    NetRig *rig = net_rig_start((NetRigOptions){0});
    net_rig_dial(rig, NULL);
    Link *flooder = net_rig_join(rig);
    for (int round = 0; round < 30; round++) {
        for (int i = 0; i < 100; i++) {
            link_send(flooder, (const uint8_t *)"more", 4);
        }
        assert_in_range(net_rig_echo(rig), 0, 5 * MILLISECOND);
    }
    assert_int_equal(rig->lost, 1);
    assert_int_equal(rig->traffic->rejections[REJECTION_FLOOD], 1);
    assert_in_range(rig->received, LINK_MESSAGE_BURST, LINK_MESSAGE_BURST + 50);
    assert_int_equal(listener_links(rig->listener), 1);
    link_close(flooder);
    net_rig_stop(rig);
}

static bool note_the_header(NetRig *rig, RigDatagram *datagram) {
    if (datagram->upward) {
        rig->meddlings = (int)bytes_get(datagram->bytes, 2);
    }
    return true;
}

TEST(enet_is_shown_no_fragment_reliable_or_empty_packet_ping_or_disconnect) {
    NetRig *rig = net_rig_start((NetRigOptions){.meddle = note_the_header});
    net_rig_dial(rig, NULL);
    net_rig_echo(rig);
    const uint64_t header = (uint64_t)rig->meddlings;
    const Traffic before = *rig->traffic;
    /* Every command byte, with and without a time, on a real channel and with zero lengths, in the
     * size that ENet gives that command and in a larger one. */
    for (int command = 0; command < 1024; command++) {
        const size_t header_size = command & 256 ? 4 : 2;
        uint8_t bytes[64] = {0};
        bytes_put(bytes, 2, header | (command & 256 ? 0x8000 : 0));
        bytes_put(bytes + header_size, 4, (uint64_t)(command % 256) << 24 | 0x010000);
        const int number = command & ENET_PROTOCOL_COMMAND_MASK;
        const size_t exact =
            number < ENET_PROTOCOL_COMMAND_COUNT ? enet_protocol_command_size((uint8_t)number) : 4;
        net_rig_send(rig->back, rig->address, bytes,
                     command & 512 ? sizeof bytes : header_size + exact);
        net_rig_step(rig);
    }
    /* The one that is not junk is an acknowledgement, which may have been repeated. */
    assert_int_equal(rig->traffic->rejections[REJECTION_JUNK], 1023);
    assert_int_equal(rig->traffic->datagrams_sent, before.datagrams_sent);
    assert_in_range(net_rig_echo(rig), 0, 5 * MILLISECOND);
    net_rig_stop(rig);
}

TEST(a_datagram_holds_exactly_one_packet_of_a_bounded_size) {
    uint8_t bytes[2 * SEALED_MAX_BYTES] = {0, 5, 0x49, 1};
    UdpCommand command;
    for (size_t length = 0; length < sizeof bytes - 11; length++) {
        bytes_put(bytes + 8, 2, length);
        assert_false(udp_command_read(bytes, 9 + length, &command));
        assert_false(udp_command_read(bytes, 11 + length, &command));
        const bool fits = length > 0 && length <= SEALED_MAX_BYTES;
        assert_int_equal(udp_command_read(bytes, 10 + length, &command), fits);
        assert_true(!fits || (command.packet.size == length && command.peer == 5));
    }
}

static bool ask_for_the_smallest_mtu(NetRig *rig, RigDatagram *datagram) {
    UdpCommand command;
    if (udp_command_read(datagram->bytes, datagram->size, &command) &&
        command.kind == UDP_CONNECT && rig->meddlings++ == 0) {
        bytes_put(datagram->bytes + 12, 4, 576);
    }
    return true;
}

TEST(a_peer_cannot_have_long_messages_sent_as_fragments_that_it_never_acknowledges) {
    NetRig *rig = net_rig_start((NetRigOptions){.meddle = ask_for_the_smallest_mtu});
    net_rig_dial(rig, NULL);
    assert_int_equal(rig->traffic->rejections[REJECTION_JUNK], 1);
    const uint8_t longest[MESSAGE_MAX_BYTES] = {0};
    link_send(rig->link, longest, sizeof longest);
    net_rig_run(rig, 5 * MILLISECOND);
    assert_int_equal(rig->echoes, 1);
    net_rig_stop(rig);
}

TEST(empty_and_oversized_datagrams_hold_up_no_message_behind_them) {
    NetRig *rig = net_rig_start((NetRigOptions){0});
    Link *link = net_rig_join(rig);
    const int before = rig->received;
    static const uint8_t oversized[5000];
    for (int i = 0; i < 40; i++) {
        net_rig_send(rig->back, rig->address, oversized, i % 4 == 0 ? sizeof oversized : 0);
    }
    link_send(link, (const uint8_t *)"behind", 6);
    for (Micros due = rig->now; due == rig->now;) {
        due = net_rig_pass(rig);
    }
    assert_int_equal(rig->received, before + 1);
    const bool enet_tells = enet_linked_version() < ENET_VERSION_CREATE(1, 3, 18);
    assert_int_equal(rig->traffic->rejections[REJECTION_JUNK], enet_tells ? 10 : 0);
    link_close(link);
    net_rig_stop(rig);
}

TEST(a_pass_ends_under_a_backlog_and_the_buffer_keeps_the_rest) {
    NetRig *rig = net_rig_start((NetRigOptions){0});
    if (udp_server_buffer_bytes(rig->udp) < UDP_BUFFER_BYTES) {
        net_rig_stop(rig);
        print_message("net.core.rmem_max is below 4 MiB\n");
        skip();
    }
    for (int i = 0; i < 4000; i++) {
        net_rig_send(rig->back, rig->address, "junk", 4);
    }
    int passes = 1;
    while (net_rig_pass(rig) == rig->now) {
        passes++;
    }
    assert_int_equal(passes, 4);
    assert_int_equal(rig->traffic->datagrams_received, 4000);
    net_rig_stop(rig);
}

TEST(a_crowds_keys_are_exchanged_a_few_in_each_pass) {
    NetRig *rig = net_rig_start((NetRigOptions){0});
    Link *links[40];
    uint8_t message[MESSAGE_MAX_BYTES];
    for (int i = 0; i < 40; i++) {
        links[i] = link_open(udp_dial(rig->address, rig->now), NULL, NULL);
    }
    for (int open = 0, passes = 0; open < 40; passes++) {
        assert_true(passes < 20);
        net_rig_step(rig);
        const int before = open;
        open = 0;
        for (int i = 0; i < 40; i++) {
            link_receive(links[i], message, rig->now);
            open += link_state(links[i]) == LINK_OPEN;
        }
        assert_in_range(open - before, 0, 4);
    }
    for (int i = 0; i < 40; i++) {
        link_close(links[i]);
    }
    net_rig_stop(rig);
}

TEST(several_messages_to_each_link_wait_for_one_flush_and_arrive_in_order_despite_a_drop) {
    enum { LINKS = 3, EACH = 4 };
    NetRig *rig = net_rig_start((NetRigOptions){0});
    Link *links[LINKS];
    int numbers[LINKS];
    for (int i = 0; i < LINKS; i++) {
        links[i] = net_rig_join(rig);
        numbers[i] = rig->last_opened;
    }
    const uint64_t sent = rig->traffic->datagrams_sent;
    for (int i = 0; i < LINKS; i++) {
        for (int number = 1; number <= EACH; number++) {
            listener_send(rig->listener, numbers[i], &(uint8_t){(uint8_t)number}, 1);
        }
        listener_drop(rig->listener, numbers[i]);
    }
    assert_int_equal(rig->traffic->datagrams_sent, sent);
    listener_flush(rig->listener);
    assert_int_equal(rig->traffic->datagrams_sent - sent, LINKS * EACH);
    for (int i = 0; i < LINKS; i++) {
        uint8_t bytes[MESSAGE_MAX_BYTES];
        for (int number = 1; number <= EACH; number++) {
            assert_int_equal(link_receive(links[i], bytes, rig->now), 1);
            assert_int_equal(bytes[0], number);
        }
        link_close(links[i]);
    }
    net_rig_stop(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(connects_without_the_cookie_hold_no_slot_and_draw_no_reply),
        cmocka_unit_test(a_cookie_serves_its_own_address_and_port_for_10_to_20_seconds),
        cmocka_unit_test(
            unfinished_connects_are_capped_by_address_draw_less_than_they_sent_and_are_reaped),
        cmocka_unit_test(
            a_player_displaces_pending_ones_that_have_filled_the_server_or_its_own_address),
        cmocka_unit_test(
            admitted_links_count_against_no_limit_but_an_address_connects_only_so_often),
        cmocka_unit_test(a_burst_of_connects_finds_every_peer_however_few_were_in_use),
        cmocka_unit_test(a_server_with_no_slot_left_still_answers_queries),
        cmocka_unit_test(a_link_that_floods_is_cut_off_and_no_other),
        cmocka_unit_test(enet_is_shown_no_fragment_reliable_or_empty_packet_ping_or_disconnect),
        cmocka_unit_test(a_datagram_holds_exactly_one_packet_of_a_bounded_size),
        cmocka_unit_test(
            a_peer_cannot_have_long_messages_sent_as_fragments_that_it_never_acknowledges),
        cmocka_unit_test(empty_and_oversized_datagrams_hold_up_no_message_behind_them),
        cmocka_unit_test(a_pass_ends_under_a_backlog_and_the_buffer_keeps_the_rest),
        cmocka_unit_test(a_crowds_keys_are_exchanged_a_few_in_each_pass),
        cmocka_unit_test(
            several_messages_to_each_link_wait_for_one_flush_and_arrive_in_order_despite_a_drop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
