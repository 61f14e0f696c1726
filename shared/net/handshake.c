#include "shared/net/handshake.h"

#include "shared/net/libraries.h"

#include <string.h>

/* What the server signs. */
typedef struct Transcript {
    char label[16];
    Hello hello;
    uint8_t server_key[crypto_kx_PUBLICKEYBYTES];
} Transcript;

static Transcript transcript_of(const Hello *hello, const Welcome *welcome) {
    Transcript transcript = {.label = "pong handshake", .hello = *hello};
    memcpy(transcript.server_key, welcome->server_key, sizeof transcript.server_key);
    return transcript;
}

void handshake_make_signer(Signer *signer) {
    libraries_start();
    crypto_sign_keypair(signer->identity.bytes, signer->secret);
}

void handshake_make_greeter(Greeter *greeter) {
    libraries_start();
    crypto_kx_keypair(greeter->hello.client_key, greeter->secret);
}

bool handshake_welcome(const Signer *signer, const Hello *hello, Welcome *welcome, Seal *seal) {
    Welcome made = {.identity = signer->identity};
    Seal keys = {.channel = CHANNEL_SEALED};
    uint8_t secret[crypto_kx_SECRETKEYBYTES];
    crypto_kx_keypair(made.server_key, secret);
    const int failure = crypto_kx_server_session_keys(keys.receive_key, keys.send_key,
                                                      made.server_key, secret, hello->client_key);
    sodium_memzero(secret, sizeof secret);
    if (failure != 0) {
        return false;
    }
    const Transcript transcript = transcript_of(hello, &made);
    crypto_sign_detached(made.signature, NULL, (const uint8_t *)&transcript, sizeof transcript,
                         signer->secret);
    *welcome = made;
    *seal = keys;
    sodium_memzero(&keys, sizeof keys);
    return true;
}

bool handshake_finish(Greeter *greeter, const Welcome *welcome, Seal *seal) {
    const Transcript transcript = transcript_of(&greeter->hello, welcome);
    *seal = (Seal){.channel = CHANNEL_SEALED};
    if (crypto_sign_verify_detached(welcome->signature, (const uint8_t *)&transcript,
                                    sizeof transcript, welcome->identity.bytes) != 0 ||
        crypto_kx_client_session_keys(seal->receive_key, seal->send_key, greeter->hello.client_key,
                                      greeter->secret, welcome->server_key) != 0) {
        return false;
    }
    sodium_memzero(greeter, sizeof *greeter);
    return true;
}

Proof handshake_proof(const uint8_t link_key[32], const PasswordKey *key) {
    Proof proof;
    crypto_generichash(proof.bytes, sizeof proof.bytes, key->bytes, sizeof key->bytes, link_key,
                       crypto_kx_SESSIONKEYBYTES);
    return proof;
}
