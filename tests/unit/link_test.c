/* Dialling, and what a link carries. */
#include "tests/unit/net_rig.h"

#include "shared/net/enet/query_client.h"
#include "shared/net/handshake.h"
#include "tests/tools/testing.h"

#include <enet/enet.h>
#include <string.h>
#include <unistd.h>

TEST(the_first_answer_to_a_message_comes_after_four_round_trips) {
    const LinkModel steady = {.round_trip_ms = 300};
    NetRig *rig = net_rig_start((NetRigOptions){.model = &steady});
    assert_in_range(net_rig_dial(rig, NULL), 900 * MILLISECOND, 920 * MILLISECOND);
    assert_in_range(net_rig_echo(rig), 300 * MILLISECOND, 310 * MILLISECOND);
    assert_string_equal(link_server(rig->link)->name.text, "Rig");
    assert_int_equal(rig->opened, 1);
    assert_int_equal(listener_links(rig->listener), 1);
    net_rig_stop(rig);
}

TEST(dialling_is_quick_at_300_ms_with_a_tenth_of_the_datagrams_lost) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        NetRig *rig =
            net_rig_start((NetRigOptions){.model = link_model_named("awful"), .seed = seed});
        const Micros dialled = net_rig_dial(rig, NULL);
        const Micros taken = dialled + net_rig_echo(rig);
        if (taken > 2500 * MILLISECOND) {
            fail_msg("seed %d took %d ms", (int)seed, (int)(taken / MILLISECOND));
        }
        net_rig_stop(rig);
    }
}

static bool flip_a_bit_in_the_chosen_one(NetRig *rig, RigDatagram *datagram) {
    const uint64_t place = rig->options.seed;
    if (rig->meddlings++ == (int)(place % 7)) {
        datagram->bytes[place / 7 % datagram->size] ^= (uint8_t)(1 << place % 5);
    }
    return true;
}

TEST(dialling_outlasts_a_changed_byte_in_any_of_its_seven_datagrams) {
    for (uint64_t place = 0; place < 7 * 52; place++) {
        NetRig *rig =
            net_rig_start((NetRigOptions){.seed = place, .meddle = flip_a_bit_in_the_chosen_one});
        net_rig_dial(rig, NULL);
        if (link_state(rig->link) == LINK_OPEN) {
            for (int i = 0; i < 4; i++) {
                enet_time_set(enet_time_get() + 2000); /* ENet sets its throttles once a second */
                assert_in_range(net_rig_echo(rig), 0, 5 * MILLISECOND);
            }
        } else {
            assert_in_set(place, ((const LargestIntegralType[]){15 * 7 + 1, 16 * 7 + 1}), 2);
            assert_int_equal(link_state(rig->link), LINK_WRONG_VERSION);
        }
        net_rig_stop(rig);
    }
}

static bool claim_a_zero_fingerprint(NetRig *rig, RigDatagram *datagram) {
    (void)rig;
    QueryReply reply;
    if (query_reply_read(datagram->bytes, datagram->size, &reply)) {
        memset(&reply.server.fingerprint, 0, sizeof(Fingerprint));
        query_reply_write(&reply, datagram->bytes);
    }
    return true;
}

TEST(only_the_expected_identity_is_sent_anything_whatever_its_reply_claims) {
    NetRig *rig = net_rig_start((NetRigOptions){.meddle = claim_a_zero_fingerprint});
    const Fingerprint real = listener_fingerprint(rig->listener), claimed = {{0}};
    net_rig_dial(rig, &claimed);
    assert_int_equal(link_state(rig->link), LINK_WRONG_IDENTITY);
    const uint64_t before = rig->traffic->datagrams_received;
    link_send(rig->link, (const uint8_t *)"token", 5);
    net_rig_run(rig, SECOND);
    assert_int_equal(rig->traffic->datagrams_received, before);

    net_rig_dial(rig, &real);
    assert_int_equal(link_state(rig->link), LINK_OPEN);
    const Fingerprint proved = identity_fingerprint(link_identity(rig->link));
    assert_true(fingerprint_equal(&proved, &real));
    net_rig_stop(rig);
}

static Proof prove(NetRig *rig, const char *password) {
    const PasswordKey key = password_key(password);
    rig->typed = &key;
    net_rig_dial(rig, NULL);
    rig->typed = NULL;
    net_rig_echo(rig);
    return link_proof(rig->link);
}

TEST(a_proof_needs_the_password_and_serves_one_link) {
    NetRig *rig = net_rig_start((NetRigOptions){.password = "swordfish"});
    const Proof first = prove(rig, "swordfish");
    assert_true(link_server(rig->link)->needs_password);
    assert_memory_equal(&first, &rig->proof, sizeof first);
    const Proof guess = prove(rig, "Swordfish");
    assert_memory_not_equal(&guess, &rig->proof, sizeof first);
    const Proof second = prove(rig, "swordfish");
    assert_memory_equal(&second, &rig->proof, sizeof first);
    assert_memory_not_equal(&first, &rig->proof, sizeof first);
    net_rig_stop(rig);
}

static bool read_along(NetRig *rig, RigDatagram *datagram) {
    assert_null(memmem(datagram->bytes, datagram->size, "secret", 6));
    rig->meddlings = (int)datagram->size;
    return true;
}

TEST(a_message_travels_unread_with_28_bytes_around_it) {
    NetRig *rig = net_rig_start((NetRigOptions){.meddle = read_along});
    net_rig_dial(rig, NULL);
    net_rig_echo(rig);
    assert_int_equal(rig->meddlings, 8 + 28);
    const uint8_t longest[MESSAGE_MAX_BYTES] = {0};
    link_send(rig->link, longest, sizeof longest);
    net_rig_run(rig, 5 * MILLISECOND);
    assert_int_equal(rig->echoes, 2);
    assert_int_equal(rig->meddlings, MESSAGE_MAX_BYTES + 28);
    net_rig_stop(rig);
}

TEST(no_message_is_lost_or_doubled_by_jitter_and_duplicates) {
    const LinkModel jittery = {.round_trip_ms = 100, .jitter_ms = 40, .duplication = 0.3};
    NetRig *rig = net_rig_start((NetRigOptions){.model = &jittery});
    net_rig_dial(rig, NULL);
    for (int i = 0; i < 1000; i++) {
        link_send(rig->link, (const uint8_t *)"tick", 4);
        net_rig_run(rig, 16 * MILLISECOND);
    }
    net_rig_run(rig, SECOND);
    assert_int_equal(rig->received, 1000);
    assert_int_equal(rig->echoes, 1000);
    net_rig_stop(rig);
}

/* Sends each datagram's every one-bit change ahead of it, and a copy too. */
static bool forge_ahead(NetRig *rig, RigDatagram *datagram) {
    for (size_t bit = 0; rig->meddlings > 0 && bit <= 8 * datagram->size; bit++) {
        RigDatagram forged = *datagram;
        forged.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        net_rig_send(datagram->upward ? rig->back : rig->front,
                     datagram->upward ? rig->address : rig->client, forged.bytes, forged.size);
    }
    return true;
}

TEST(forgeries_from_a_links_own_address_cost_it_no_message) {
    NetRig *rig = net_rig_start((NetRigOptions){.meddle = forge_ahead});
    net_rig_dial(rig, NULL);
    rig->meddlings = 1;
    for (int i = 1; i <= 20; i++) {
        link_send(rig->link, (const uint8_t *)"x", 1);
        net_rig_run(rig, 5 * MILLISECOND);
        assert_int_equal(rig->received, i);
        assert_int_equal(rig->echoes, i);
    }
    assert_true(rig->traffic->rejections[REJECTION_UNSEALED] > LINK_MESSAGE_BURST);
    assert_int_equal(rig->lost, 0);
    net_rig_stop(rig);
}

TEST(a_changed_source_port_is_ignored_and_a_new_link_opens_beside_the_old_one) {
    NetRig *rig = net_rig_start((NetRigOptions){0});
    net_rig_dial(rig, NULL);
    net_rig_echo(rig);
    const int old_port = rig->back;
    rig->back = net_rig_socket(1, NULL);
    link_send(rig->link, (const uint8_t *)"moved", 5);
    net_rig_run(rig, 10 * MILLISECOND);
    assert_int_equal(rig->received, 1);
    const Fingerprint pinned = identity_fingerprint(link_identity(rig->link));
    assert_in_range(net_rig_dial(rig, &pinned), 0, 10 * MILLISECOND);
    net_rig_echo(rig);
    assert_int_equal(listener_links(rig->listener), 2);
    close(old_port);
    net_rig_stop(rig);
}

TEST(a_redial_from_the_same_port_is_not_taken_for_a_repeat) {
    NetRig *rig = net_rig_start((NetRigOptions){0});
    for (int i = 0; i < 8; i++) {
        assert_in_range(net_rig_dial(rig, NULL), 0, 500 * MILLISECOND);
        net_rig_echo(rig);
    }
    net_rig_stop(rig);
}

TEST(the_address_that_answered_is_the_one_dialled) {
    NetRig *rig = net_rig_start((NetRigOptions){.all_addresses = true});
    assert_true(address_parse_ip("127.0.0.9", &rig->tap.ip));
    rig->tap.port = rig->address.port;
    net_rig_dial(rig, NULL);
    net_rig_echo(rig);
    assert_true(address_equal(link_address(rig->link), rig->address));
    net_rig_stop(rig);
}

/* ENet's clock is the wall clock less an offset, so setting it is the same as stepping that. */
static bool step_the_wall_clock(NetRig *rig, RigDatagram *datagram) {
    (void)datagram;
    static const uint32_t TIMES[] = {3600000, 0, 0xFFFFFFFF, 1, 0x80000000, 0xFFFF0000, 90000000};
    enet_time_set(TIMES[(rig->options.seed + (uint64_t)rig->meddlings++) % 7]);
    return true;
}

TEST(dialling_and_messages_outlast_steps_and_wraps_of_enets_clock) {
    for (uint64_t seed = 0; seed < 7; seed++) {
        NetRig *rig = net_rig_start((NetRigOptions){.seed = seed, .meddle = step_the_wall_clock});
        assert_in_range(net_rig_dial(rig, NULL), 0, 500 * MILLISECOND);
        const Traffic before = *rig->traffic;
        for (int i = 0; i < 50; i++) {
            assert_in_range(net_rig_echo(rig), 0, 10 * MILLISECOND);
        }
        assert_int_equal(rig->traffic->datagrams_received - before.datagrams_received, 50);
        assert_int_equal(rig->traffic->datagrams_sent - before.datagrams_sent, 50);
        net_rig_stop(rig);
    }
}

static bool count_datagrams(NetRig *rig, RigDatagram *datagram) {
    (void)datagram;
    rig->meddlings++;
    return true;
}

TEST(a_link_sends_nothing_of_its_own_when_time_passes_or_others_connect) {
    NetRig *rig = net_rig_start((NetRigOptions){.meddle = count_datagrams});
    net_rig_dial(rig, NULL);
    rig->meddlings = 0;
    for (int i = 0; i < 10; i++) {
        link_close(net_rig_join(rig));
        enet_time_set(enet_time_get() + 40000);
        net_rig_echo(rig);
        net_rig_run(rig, 100 * MILLISECOND);
    }
    assert_int_equal(rig->meddlings, 2 * 10);
    net_rig_stop(rig);
}

TEST(a_link_does_not_go_deaf_after_more_than_enet_lets_wait) {
    NetRig *rig = net_rig_start((NetRigOptions){0});
    net_rig_dial(rig, NULL);
    const uint8_t longest[MESSAGE_MAX_BYTES] = {0};
    for (int i = 0; i < 70000; i++) { /* which also wraps ENet's and the seal's 16-bit counters */
        link_send(rig->link, longest, i < 1000 ? sizeof longest : 8);
        rig->now += 10 * MILLISECOND;
        if (i % 50 == 49) {
            net_rig_step(rig);
        }
    }
    net_rig_run(rig, 10 * MILLISECOND);
    assert_int_equal(rig->echoes, 70000);
    net_rig_stop(rig);
}

TEST(a_query_client_hears_only_replies_to_its_own_queries_and_times_them) {
    const LinkModel steady = {.round_trip_ms = 80};
    NetRig *rig = net_rig_start((NetRigOptions){.model = &steady});
    QueryClient *client = query_client_open();
    query_client_send(client, rig->tap, rig->now);
    net_rig_step(rig);
    uint8_t forged[QUERY_REPLY_MAX_BYTES];
    const QueryReply guess = {.nonce = (uint64_t)rig->now, .server.protocol = PROTOCOL_VERSION};
    net_rig_send(rig->front, rig->client, forged, query_reply_write(&guess, forged));
    QueryResult answer;
    for (int waited = 0; !query_client_receive(client, &answer, rig->now); waited++) {
        assert_true(waited < 1000);
        net_rig_step(rig);
    }
    assert_in_range(answer.round_trip_us, 80 * MILLISECOND, 85 * MILLISECOND);
    assert_true(address_equal(answer.from, rig->tap));
    assert_string_equal(answer.server.version, PONG_VERSION);
    assert_false(query_client_receive(client, &answer, rig->now));
    query_client_close(client);
    net_rig_stop(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_answer_to_a_message_comes_after_four_round_trips),
        cmocka_unit_test(dialling_is_quick_at_300_ms_with_a_tenth_of_the_datagrams_lost),
        cmocka_unit_test(dialling_outlasts_a_changed_byte_in_any_of_its_seven_datagrams),
        cmocka_unit_test(only_the_expected_identity_is_sent_anything_whatever_its_reply_claims),
        cmocka_unit_test(a_proof_needs_the_password_and_serves_one_link),
        cmocka_unit_test(a_message_travels_unread_with_28_bytes_around_it),
        cmocka_unit_test(no_message_is_lost_or_doubled_by_jitter_and_duplicates),
        cmocka_unit_test(forgeries_from_a_links_own_address_cost_it_no_message),
        cmocka_unit_test(a_changed_source_port_is_ignored_and_a_new_link_opens_beside_the_old_one),
        cmocka_unit_test(a_redial_from_the_same_port_is_not_taken_for_a_repeat),
        cmocka_unit_test(the_address_that_answered_is_the_one_dialled),
        cmocka_unit_test(dialling_and_messages_outlast_steps_and_wraps_of_enets_clock),
        cmocka_unit_test(a_link_sends_nothing_of_its_own_when_time_passes_or_others_connect),
        cmocka_unit_test(a_link_does_not_go_deaf_after_more_than_enet_lets_wait),
        cmocka_unit_test(a_query_client_hears_only_replies_to_its_own_queries_and_times_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
