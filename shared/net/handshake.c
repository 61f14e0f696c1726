#include "shared/net/handshake.h"

#include <sodium.h>
#include <string.h>

/* What the server signs. */
typedef struct Transcript {
    char label[16];
    Hello hello;
    uint8_t welcome[offsetof(Welcome, signature)];
} Transcript;

static Transcript transcript_of(const Hello *hello, const Welcome *welcome) {
    Transcript transcript = {.label = "pong handshake", .hello = *hello};
    memcpy(transcript.welcome, welcome, sizeof transcript.welcome);
    return transcript;
}

void handshake_make_identity(IdentityKeypair *keypair, const IdentitySeed *seed) {
    secrets_start();
    if (seed != NULL) {
        crypto_sign_seed_keypair(keypair->identity.bytes, keypair->secret, seed->bytes);
    } else {
        crypto_sign_keypair(keypair->identity.bytes, keypair->secret);
    }
}

void handshake_make_client_keys(ClientKeys *keys) {
    secrets_start();
    crypto_kx_keypair(keys->hello.client_key, keys->secret);
}

bool handshake_read_server(const uint8_t *bytes, size_t size, ServerInfo *server) {
    QueryReply reply;
    if (size < 1 || bytes[0] >= size || !query_reply_read(bytes + 1, bytes[0], &reply)) {
        return false;
    }
    *server = reply.server;
    return true;
}

bool handshake_welcome(const IdentityKeypair *keypair, const ServerInfo *server, const Hello *hello,
                       Welcome *welcome, PacketCipher *cipher) {
    Welcome made = {.identity = keypair->identity};
    made.info_size = (uint8_t)query_reply_write(&(QueryReply){.server = *server}, made.info);
    PacketCipher keys = {0};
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

bool handshake_finish(ClientKeys *keys, const Welcome *welcome, PacketCipher *cipher) {
    const Transcript transcript = transcript_of(&keys->hello, welcome);
    *cipher = (PacketCipher){0};
    if (crypto_sign_verify_detached(welcome->signature, (const uint8_t *)&transcript,
                                    sizeof transcript, welcome->identity.bytes) != 0 ||
        crypto_kx_client_session_keys(cipher->receive_key, cipher->send_key, keys->hello.client_key,
                                      keys->secret, welcome->server_key) != 0) {
        return false;
    }
    sodium_memzero(keys, sizeof *keys);
    return true;
}

Proof handshake_proof(const uint8_t link_key[32], const PasswordKey *key) {
    Proof proof;
    crypto_generichash(proof.bytes, sizeof proof.bytes, key->bytes, sizeof key->bytes, link_key,
                       crypto_kx_SESSIONKEYBYTES);
    return proof;
}
