/* The exchange of keys that opens a link: the client's hello, and the server's signed welcome.
 * Both structs travel as they are. */
#pragma once

#include "shared/net/packet_cipher.h"

enum { CHANNEL_HANDSHAKE, CHANNEL_SEALED, CHANNEL_COUNT };

typedef struct Hello {
    uint8_t client_key[32];
} Hello;

typedef struct Welcome {
    uint8_t server_key[32];
    Identity identity;
    uint8_t signature[64];
} Welcome;

/* A server's own, for as long as it runs. */
typedef struct IdentityKeypair {
    Identity identity;
    uint8_t secret[64];
} IdentityKeypair;

/* A client's own, until it is welcomed. */
typedef struct ClientKeys {
    Hello hello;
    uint8_t secret[32];
} ClientKeys;

void handshake_make_identity(IdentityKeypair *keypair);
void handshake_make_client_keys(ClientKeys *client_keys);

/* The server's half. False if the hello holds no usable key. */
bool handshake_welcome(const IdentityKeypair *keypair, const Hello *hello, Welcome *welcome,
                       PacketCipher *cipher);
/* The client's half, which on success wipes the greeter. False unless the identity in the welcome
 * signed it for this very hello. Whether that identity is the right one is for the caller. */
bool handshake_finish(ClientKeys *client_keys, const Welcome *welcome, PacketCipher *cipher);

/* `link_key` is the key of the client's messages, which ties the proof to one link. */
Proof handshake_proof(const uint8_t link_key[32], const PasswordKey *key);
