/* The key exchange that opens a link: the client's hello, and the server's signed welcome. Both
 * structs travel as they are. They also carry a CPace exchange, from which each end works out the
 * proof that the join must bring if both have the same password. */
#pragma once

#include "shared/net/cpace.h"
#include "shared/net/packet_cipher.h"
#include "shared/net/query.h"

typedef struct Hello {
    uint8_t client_key[32];
    CpaceShare share; /* if the client has a password */
} Hello;

/* Its first two fields are the same in every protocol version, so that any client can name the
 * version of any server. */
typedef struct Welcome {
    uint8_t info_size;
    uint8_t info[QUERY_REPLY_MAX_BYTES]; /* as in the reply to a query, padded with zeros */
    ServerAddresses addresses;
    uint8_t server_key[32];
    CpaceShare share; /* if the server has a password */
    Identity identity;
    uint8_t signature[64]; /* of the hello and all of the above */
} Welcome;

typedef struct IdentityKeypair {
    Identity identity;
    uint8_t secret[64];
} IdentityKeypair;

/* A client's keys for one link, until it is welcomed. */
typedef struct ClientKeys {
    Hello hello;
    uint8_t secret[32];
    bool has_password;
    CpaceScalar scalar;
} ClientKeys;

typedef struct HandshakeServer {
    const IdentityKeypair *keypair;
    const PasswordKey *password; /* NULL for none */
    ServerInfo info;
} HandshakeServer;

/* With NULL for the seed, the identity is a new one. */
void handshake_make_identity(IdentityKeypair *keypair, const IdentitySeed *seed);
/* The password may be NULL. */
void handshake_make_client_keys(ClientKeys *keys, const PasswordKey *password);

/* The server's half. It writes the proof to expect only if it has a password. False if the hello
 * holds no usable key. */
bool handshake_welcome(const HandshakeServer *server, const Hello *hello, Welcome *welcome,
                       PacketCipher *cipher, Proof *proof);
/* What a welcome of any protocol version says of its server. Nothing is proved yet. */
bool handshake_read_server(const uint8_t *bytes, size_t size, ServerInfo *server);
/* The client's half, which on success wipes the keys. False unless the identity in the welcome
 * signed it for this very hello. The caller decides whether that identity is the right one. The
 * proof is all zero without a password. */
bool handshake_finish(ClientKeys *keys, const Welcome *welcome, PacketCipher *cipher, Proof *proof);
