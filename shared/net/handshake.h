/* The exchange of keys that opens a link: the client's hello, and the server's signed welcome.
 * Both structs travel as they are. */
#pragma once

#include "shared/net/seal.h"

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
typedef struct Signer {
    Identity identity;
    uint8_t secret[64];
} Signer;

/* A client's own, until it is welcomed. */
typedef struct Greeter {
    Hello hello;
    uint8_t secret[32];
} Greeter;

void handshake_make_signer(Signer *signer);
void handshake_make_greeter(Greeter *greeter);

/* The server's half. False if the hello holds no usable key. */
bool handshake_welcome(const Signer *signer, const Hello *hello, Welcome *welcome, Seal *seal);
/* The client's half, which on success wipes the greeter. False unless the identity in the welcome
 * signed it for this very hello. Whether that identity is the right one is for the caller. */
bool handshake_finish(Greeter *greeter, const Welcome *welcome, Seal *seal);

/* `link_key` is the key of the client's messages, which ties the proof to one link. */
Proof handshake_proof(const uint8_t link_key[32], const PasswordKey *key);
