/* CPace against its specification, and what the handshake makes of it. */
#include "shared/net/cpace.h"

#include "shared/net/handshake.h"
#include "tests/tools/testing.h"

#include <sodium.h>
#include <string.h>

static void from_hex(void *bytes, size_t size, const char *hex) {
    assert_int_equal(strlen(hex), 2 * size);
    assert_int_equal(sodium_hex2bin(bytes, size, hex, 2 * size, NULL, NULL, NULL), 0);
}

static void assert_hex(const void *bytes, size_t size, const char *hex) {
    uint8_t expected[64];
    from_hex(expected, size, hex);
    assert_memory_equal(bytes, expected, size);
}

/* From the appendix of draft-irtf-cfrg-cpace-21, for ristretto255 and SHA-512. */
TEST(the_drafts_published_vectors_come_out) {
    secrets_start();
    uint8_t session[16];
    CpaceScalar scalars[2];
    from_hex(session, sizeof session, "7e4b4791d6a8ef019b936c79fb7f2c57");
    from_hex(&scalars[0], 32, "da3d23700a9e5699258aef94dc060dfda5ebb61f02a5ea77fad53f4ff0976d08");
    from_hex(&scalars[1], 32, "d2316b454718c35362d83d69df6320f38578ed5984651435e2949762d900b80d");
    const CpaceInputs inputs = {{"Password", 8},
                                {"\013A_initiator\013B_responder", 24},
                                {session, 16},
                                {"ADa", 3},
                                {"ADb", 3}};
    const CpaceShare shares[2] = {cpace_share(&inputs, &scalars[0]),
                                  cpace_share(&inputs, &scalars[1])};
    assert_hex(&shares[0], 32, "d6bac480f2c386c394efc7c47adb9925dcd2630b64f240c50f8d0eec482b9157");
    assert_hex(&shares[1], 32, "3ea7e0b19560d7c0b0f5734f63b955286dfa8232b5ebe63324e2d9e7433f7258");
    CpaceKey key;
    for (int end = 0; end < 2; end++) {
        assert_true(cpace_key(&inputs, &scalars[end], shares, &shares[1 - end], &key));
        assert_hex(&key, 64,
                   "b69effbf61b51d56401c0f65601abe428de8206feaaf0e32198896dcae7b35cd"
                   "2b38950a39dfd5d4a79164614c2984f7daa460b588c1e80c3fa2068af7900447");
    }
    CpaceShare invalid = {0};
    assert_false(cpace_key(&inputs, &scalars[0], shares, &invalid, &key));
    from_hex(&invalid, 32, "2b3c6b8c4f3800e7aef6864025b4ed79bd599117e427c41bd47d93d654b4a51c");
    assert_false(cpace_key(&inputs, &scalars[0], shares, &invalid, &key));
}

typedef struct Visit {
    Hello hello;
    Welcome welcome;
    PacketCipher client, server;
    Proof sent, expected;
} Visit;

static Visit visit(const char *typed, const char *servers) {
    const PasswordKey client_password = password_key(typed),
                      server_password = password_key(servers);
    IdentityKeypair keypair;
    handshake_make_identity(&keypair, NULL);
    ClientKeys keys;
    handshake_make_client_keys(&keys, &client_password);
    Visit made = {.hello = keys.hello};
    const HandshakeServer server = {&keypair, &server_password, {.protocol = PROTOCOL_VERSION}};
    assert_true(
        handshake_welcome(&server, &made.hello, &made.welcome, &made.server, &made.expected));
    assert_true(handshake_finish(&keys, &made.welcome, &made.client, &made.sent));
    return made;
}

static bool gets_in(const char *typed, const char *servers) {
    const Visit made = visit(typed, servers);
    return memcmp(&made.sent, &made.expected, sizeof(Proof)) == 0;
}

TEST(the_password_matters_but_not_how_its_file_was_saved) {
    assert_true(gets_in("caf\xC3\xA9", "\xEF\xBB\xBF\r\ncafe\xCC\x81\r\n \n"));
    assert_false(gets_in("cafe", "caf\xC3\xA9"));
}

/* The impostor plays the server with a scalar that it keeps. Afterwards it tries each word in every
 * way that its records allow: as the password behind its share, and behind the client's. Returns
 * whether the word gives the proof that the client sent. */
static bool recording_confirms(const char *guessed_live, const char *word) {
    const PasswordKey real = password_key("swordfish"), guess = password_key(guessed_live),
                      tried = password_key(word);
    ClientKeys keys;
    handshake_make_client_keys(&keys, &real);
    const Hello hello = keys.hello;
    CpaceInputs inputs = {
        {&guess, sizeof guess}, {"pong password", 13}, {hello.client_key, 32}, {0}, {0}};
    const CpaceScalar scalar = cpace_random_scalar();

    IdentityKeypair keypair;
    handshake_make_identity(&keypair, NULL);
    Welcome welcome = {.identity = keypair.identity, .share = cpace_share(&inputs, &scalar)};
    uint8_t secret[32],
        signed_bytes[16 + sizeof hello + offsetof(Welcome, signature)] = "pong handshake";
    crypto_kx_keypair(welcome.server_key, secret);
    memcpy(signed_bytes + 16, &hello, sizeof hello);
    memcpy(signed_bytes + 16 + sizeof hello, &welcome, offsetof(Welcome, signature));
    crypto_sign_detached(welcome.signature, NULL, signed_bytes, sizeof signed_bytes,
                         keypair.secret);
    PacketCipher client;
    Proof sent;
    assert_true(handshake_finish(&keys, &welcome, &client, &sent));

    inputs.password.bytes = &tried;
    const CpaceShare retried = cpace_share(&inputs, &scalar);
    bool confirmed = false;
    for (int way = 0; way < 4; way++) {
        const CpaceShare shares[2] = {hello.share, way & 1 ? retried : welcome.share};
        CpaceKey key;
        Proof proof;
        assert_true(cpace_key(&inputs, &scalar, shares, way & 2 ? &retried : &hello.share, &key));
        crypto_generichash(proof.bytes, sizeof proof, client.send_key, 32, key.bytes, sizeof key);
        confirmed |= memcmp(&proof, &sent, sizeof proof) == 0;
    }
    return confirmed;
}

TEST(an_impostor_gets_its_one_live_guess_and_no_dictionary) {
    assert_true(recording_confirms("swordfish", "swordfish"));
    const char *const dictionary[] = {"password", "hunter2", "swordfish"};
    for (size_t i = 0; i < 3; i++) {
        assert_false(recording_confirms("hunter2", dictionary[i]));
    }
}

TEST(a_share_that_is_passed_on_to_the_real_server_proves_nothing) {
    const PasswordKey password = password_key("swordfish");
    const Visit victim = visit("swordfish", "a guess");
    IdentityKeypair keypair;
    handshake_make_identity(&keypair, NULL);
    ClientKeys impostor;
    handshake_make_client_keys(&impostor, NULL);
    impostor.hello.share = victim.hello.share;
    Visit relayed;
    assert_true(handshake_welcome(&(HandshakeServer){.keypair = &keypair, .password = &password},
                                  &impostor.hello, &relayed.welcome, &relayed.server,
                                  &relayed.expected));
    assert_memory_not_equal(&victim.sent, &relayed.expected, sizeof(Proof));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_drafts_published_vectors_come_out),
        cmocka_unit_test(the_password_matters_but_not_how_its_file_was_saved),
        cmocka_unit_test(an_impostor_gets_its_one_live_guess_and_no_dictionary),
        cmocka_unit_test(a_share_that_is_passed_on_to_the_real_server_proves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
