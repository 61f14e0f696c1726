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

void handshake_make_identity(IdentityKeypair *keypair) {
    libraries_start();
    crypto_sign_keypair(keypair->identity.bytes, keypair->secret);
}

void handshake_make_client_keys(ClientKeys *client_keys) {
    libraries_start();
    crypto_kx_keypair(client_keys->hello.client_key, client_keys->secret);
}

bool handshake_welcome(const IdentityKeypair *keypair, const Hello *hello, Welcome *welcome,
                       PacketCipher *cipher) {
    Welcome made = {.identity = keypair->identity};
    PacketCipher keys = {.channel = CHANNEL_SEALED};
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
                         keypair->secret);
    *welcome = made;
    *cipher = keys;
    sodium_memzero(&keys, sizeof keys);
    return true;
}

bool handshake_finish(ClientKeys *client_keys, const Welcome *welcome, PacketCipher *cipher) {
    const Transcript transcript = transcript_of(&client_keys->hello, welcome);
    *cipher = (PacketCipher){.channel = CHANNEL_SEALED};
    if (crypto_sign_verify_detached(welcome->signature, (const uint8_t *)&transcript,
                                    sizeof transcript, welcome->identity.bytes) != 0 ||
        crypto_kx_client_session_keys(cipher->receive_key, cipher->send_key,
                                      client_keys->hello.client_key, client_keys->secret,
                                      welcome->server_key) != 0) {
        return false;
    }
    sodium_memzero(client_keys, sizeof *client_keys);
    return true;
}

Proof handshake_proof(const uint8_t link_key[32], const PasswordKey *key) {
    Proof proof;
    crypto_generichash(proof.bytes, sizeof proof.bytes, key->bytes, sizeof key->bytes, link_key,
                       crypto_kx_SESSIONKEYBYTES);
    return proof;
}
