#include "shared/net/handshake.h"

#include "shared/game/random.h"
#include "tests/tools/testing.h"

#include <string.h>

typedef struct Ends {
    IdentityKeypair keypair;
    ClientKeys client_keys;
    Welcome welcome;
    PacketCipher client, server;
} Ends;

typedef struct Sealed {
    uint8_t bytes[4 + CIPHER_OVERHEAD];
} Sealed;

static Ends welcomed(void) {
    Ends ends;
    handshake_make_identity(&ends.keypair, NULL);
    handshake_make_client_keys(&ends.client_keys, NULL);
    assert_true(handshake_welcome(&(HandshakeServer){.keypair = &ends.keypair},
                                  &ends.client_keys.hello, &ends.welcome, &ends.server, NULL));
    return ends;
}

static Ends linked(void) {
    Ends ends = welcomed();
    assert_true(handshake_finish(&ends.client_keys, &ends.welcome, &ends.client, &(Proof){0}));
    return ends;
}

static Sealed next(PacketCipher *cipher) {
    Sealed sealed;
    assert_int_equal(packet_encrypt(cipher, (const uint8_t *)"ping", 4, sealed.bytes),
                     sizeof sealed);
    return sealed;
}

static bool opens(PacketCipher *cipher, Sealed sealed) {
    uint8_t message[MESSAGE_MAX_BYTES];
    const bool verified = packet_verify(cipher, sealed.bytes, sizeof sealed);
    const size_t size = packet_decrypt(cipher, sealed.bytes, sizeof sealed, message);
    assert_int_equal(verified, size > 0);
    assert_true(size == 0 || (size == 4 && memcmp(message, "ping", 4) == 0));
    return size > 0;
}

TEST(a_message_opens_once_and_only_at_the_other_end_of_its_link) {
    Ends ends = linked(), others = linked();
    const Sealed up = next(&ends.client), down = next(&ends.server);
    assert_false(opens(&ends.client, up));
    assert_false(opens(&others.server, up));
    assert_true(opens(&ends.server, up));
    assert_true(opens(&ends.client, down));
    assert_false(opens(&ends.server, up));
}

TEST(any_changed_bit_or_length_is_refused_and_the_real_message_still_opens) {
    Ends ends = linked();
    const Sealed real = next(&ends.client);
    for (size_t bit = 0; bit < 8 * sizeof real; bit++) {
        Sealed altered = real;
        altered.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(opens(&ends.server, altered));
    }
    uint8_t longer[SEALED_MAX_BYTES + 8] = {0}, message[MESSAGE_MAX_BYTES];
    memcpy(longer, real.bytes, sizeof real);
    for (size_t size = 0; size <= sizeof longer; size++) {
        assert_true(size == sizeof real ||
                    packet_decrypt(&ends.server, longer, size, message) == 0);
    }
    assert_true(opens(&ends.server, real));
}

TEST(a_message_may_be_overtaken_by_63_others_but_not_by_64) {
    Ends ends = linked();
    const Sealed first = next(&ends.client), second = next(&ends.client);
    for (int i = 0; i < CIPHER_WINDOW - 1; i++) {
        assert_true(opens(&ends.server, next(&ends.client)));
    }
    assert_false(opens(&ends.server, first));
    assert_true(opens(&ends.server, second));
    assert_false(opens(&ends.server, second));
}

TEST(shuffled_and_repeated_messages_each_open_once_as_the_counter_wraps) {
    const uint64_t starts[] = {0, 0xFFFF - 500, 0xFFFFFFFF - 500};
    for (size_t start = 0; start < sizeof starts / sizeof *starts; start++) {
        Ends ends = linked();
        ends.client.sent = ends.server.newest = starts[start];
        Random random = {start};
        for (int round = 0; round < 32; round++) {
            Sealed batch[32];
            bool seen[32] = {false};
            for (int i = 0; i < 32; i++) {
                batch[i] = next(&ends.client);
            }
            for (int i = 0; i < 64; i++) {
                const int pick = random_between(&random, 0, 31);
                assert_int_equal(opens(&ends.server, batch[pick]), !seen[pick]);
                seen[pick] = true;
            }
        }
    }
}

TEST(an_old_message_does_not_open_when_its_low_bits_come_round_again) {
    Ends ends = linked();
    const Sealed old = next(&ends.client);
    assert_true(opens(&ends.server, old));
    for (int gap = 0; gap < 2; gap++) {
        ends.client.sent += 0x8000 - 2 + (unsigned)gap; /* all lost */
        assert_true(opens(&ends.server, next(&ends.client)));
    }
    const Sealed fresh = next(&ends.client);
    assert_memory_equal(old.bytes, fresh.bytes, CIPHER_COUNTER_BYTES);
    assert_false(opens(&ends.server, old));
    assert_true(opens(&ends.server, fresh));
}

TEST(a_welcome_is_good_only_unchanged_and_for_its_own_hello) {
    Ends ends = welcomed(), others = welcomed();
    for (size_t at = 0; at < sizeof(Welcome); at++) {
        Welcome altered = ends.welcome;
        ((uint8_t *)&altered)[at] ^= 4;
        assert_false(handshake_finish(&ends.client_keys, &altered, &ends.client, &(Proof){0}));
    }
    assert_false(handshake_finish(&ends.client_keys, &others.welcome, &ends.client, &(Proof){0}));
    assert_true(handshake_finish(&ends.client_keys, &ends.welcome, &ends.client, &(Proof){0}));
}

TEST(a_hello_whose_key_would_give_a_known_secret_is_refused) {
    Ends ends = welcomed();
    const Hello low_order = {.client_key = {1}};
    assert_false(handshake_welcome(&(HandshakeServer){.keypair = &ends.keypair}, &low_order,
                                   &ends.welcome, &ends.server, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_opens_once_and_only_at_the_other_end_of_its_link),
        cmocka_unit_test(any_changed_bit_or_length_is_refused_and_the_real_message_still_opens),
        cmocka_unit_test(a_message_may_be_overtaken_by_63_others_but_not_by_64),
        cmocka_unit_test(shuffled_and_repeated_messages_each_open_once_as_the_counter_wraps),
        cmocka_unit_test(an_old_message_does_not_open_when_its_low_bits_come_round_again),
        cmocka_unit_test(a_welcome_is_good_only_unchanged_and_for_its_own_hello),
        cmocka_unit_test(a_hello_whose_key_would_give_a_known_secret_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
