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

/* The client's fresh key is the session's identifier, so a share cannot be passed on to another
 * link by anyone who could read that link. */
static CpaceInputs cpace_inputs(const PasswordKey *password, const Hello *hello) {
    static const char CHANNEL[] = "pong password";
    return (CpaceInputs){.password = {password, password != NULL ? sizeof *password : 0},
                         .channel = {CHANNEL, sizeof CHANNEL - 1},
                         .session = {hello->client_key, sizeof hello->client_key}};
}

/* CPace's key confirmation, by the client alone. It is tied to the link by the key of the client's
 * messages. If the other share is no use, the proof is one that nobody can match. */
static Proof proof_of(const Hello *hello, const Welcome *welcome, const CpaceScalar *scalar,
                      const CpaceShare *other, const uint8_t client_send_key[32]) {
    const CpaceInputs inputs = cpace_inputs(NULL, hello);
    const CpaceShare shares[2] = {hello->share, welcome->share};
    CpaceKey key;
    if (!cpace_key(&inputs, scalar, shares, other, &key)) {
        randombytes_buf(&key, sizeof key);
    }
    Proof proof;
    crypto_generichash(proof.bytes, sizeof proof.bytes, client_send_key, crypto_kx_SESSIONKEYBYTES,
                       key.bytes, sizeof key.bytes);
    sodium_memzero(&key, sizeof key);
    return proof;
}

void handshake_make_identity(IdentityKeypair *keypair, const IdentitySeed *seed) {
    secrets_start();
    if (seed != NULL) {
        crypto_sign_seed_keypair(keypair->identity.bytes, keypair->secret, seed->bytes);
    } else {
        crypto_sign_keypair(keypair->identity.bytes, keypair->secret);
    }
}

void handshake_make_client_keys(ClientKeys *keys, const PasswordKey *password) {
    secrets_start();
    *keys = (ClientKeys){.has_password = password != NULL};
    crypto_kx_keypair(keys->hello.client_key, keys->secret);
    if (keys->has_password) {
        const CpaceInputs inputs = cpace_inputs(password, &keys->hello);
        keys->scalar = cpace_random_scalar();
        keys->hello.share = cpace_share(&inputs, &keys->scalar);
    }
}

bool handshake_welcome(const HandshakeServer *server, const Hello *hello, Welcome *welcome,
                       PacketCipher *cipher, Proof *proof) {
    Welcome made = {.addresses = server->info.addresses, .identity = server->keypair->identity};
    made.info_size = (uint8_t)query_reply_write(&(QueryReply){.server = server->info}, made.info);
    PacketCipher keys = {0};
    uint8_t secret[crypto_kx_SECRETKEYBYTES];
    crypto_kx_keypair(made.server_key, secret);
    const int failure = crypto_kx_server_session_keys(keys.receive_key, keys.send_key,
                                                      made.server_key, secret, hello->client_key);
    sodium_memzero(secret, sizeof secret);
    if (failure != 0) {
        return false;
    }
    if (server->password != NULL) {
        const CpaceInputs inputs = cpace_inputs(server->password, hello);
        CpaceScalar scalar = cpace_random_scalar();
        made.share = cpace_share(&inputs, &scalar);
        *proof = proof_of(hello, &made, &scalar, &hello->share, keys.receive_key);
        sodium_memzero(&scalar, sizeof scalar);
    }
    const Transcript transcript = transcript_of(hello, &made);
    crypto_sign_detached(made.signature, NULL, (const uint8_t *)&transcript, sizeof transcript,
                         server->keypair->secret);
    *welcome = made;
    *cipher = keys;
    sodium_memzero(&keys, sizeof keys);
    return true;
}

bool handshake_read_server(const uint8_t *bytes, size_t size, ServerInfo *server) {
    QueryReply reply;
    if (size < 1 || bytes[0] >= size || !query_reply_read(bytes + 1, bytes[0], &reply)) {
        return false;
    }
    *server = reply.server;
    return true;
}

bool handshake_finish(ClientKeys *keys, const Welcome *welcome, PacketCipher *cipher,
                      Proof *proof) {
    const Transcript transcript = transcript_of(&keys->hello, welcome);
    *cipher = (PacketCipher){0};
    if (crypto_sign_verify_detached(welcome->signature, (const uint8_t *)&transcript,
                                    sizeof transcript, welcome->identity.bytes) != 0 ||
        crypto_kx_client_session_keys(cipher->receive_key, cipher->send_key, keys->hello.client_key,
                                      keys->secret, welcome->server_key) != 0) {
        return false;
    }
    *proof = keys->has_password
                 ? proof_of(&keys->hello, welcome, &keys->scalar, &welcome->share, cipher->send_key)
                 : (Proof){0};
    sodium_memzero(keys, sizeof *keys);
    return true;
}
