#include "shared/net/secrets.h"

#include "shared/protocol/unicode.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* It fails only on a system with no source of randomness. */
void secrets_start(void) {
    if (sodium_init() < 0) {
        abort();
    }
}

void secure_random(void *bytes, size_t size) {
    secrets_start();
    randombytes_buf(bytes, size);
}

Fingerprint identity_fingerprint(const Identity *identity) {
    secrets_start();
    uint8_t hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, identity->bytes, sizeof identity->bytes, NULL, 0);
    Fingerprint fingerprint;
    memcpy(fingerprint.bytes, hash, sizeof fingerprint.bytes);
    return fingerprint;
}

const char *password_line(const char *text, size_t *length) {
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        text += strlen(BYTE_ORDER_MARK);
    }
    text += strspn(text, "\r\n");
    *length = strcspn(text, "\r\n");
    return text;
}

PasswordKey password_key(const char *password) {
    secrets_start();
    /* An accent is the same whether a keyboard composed it or not. What is not UTF-8 stays. */
    char *composed = unicode_normalize(password, UNICODE_NFC);
    size_t size = 0;
    const char *text = password_line(composed != NULL ? composed : password, &size);
    PasswordKey key;
    crypto_generichash(key.bytes, sizeof key.bytes, (const uint8_t *)text, size, NULL, 0);
    if (composed != NULL) {
        sodium_memzero(composed, strlen(composed));
        free(composed);
    }
    return key;
}
