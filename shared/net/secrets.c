#include "shared/net/secrets.h"

#include "shared/net/libraries.h"

#include <string.h>
#include <utf8proc.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Part of the protocol. The memory is kept within what the smallest container has to spare. */
enum { STRETCH_PASSES = 3, STRETCH_BYTES = 16 << 20 };

void secure_random(void *bytes, size_t size) {
    libraries_start();
    randombytes_buf(bytes, size);
}

Fingerprint identity_fingerprint(const Identity *identity) {
    libraries_start();
    uint8_t hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, identity->bytes, sizeof identity->bytes, NULL, 0);
    Fingerprint fingerprint;
    memcpy(fingerprint.bytes, hash, sizeof fingerprint.bytes);
    return fingerprint;
}

bool fingerprint_equal(const Fingerprint *a, const Fingerprint *b) {
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

const char *password_line(const char *text, size_t *length) {
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        text += strlen(BYTE_ORDER_MARK);
    }
    text += strspn(text, "\r\n");
    *length = strcspn(text, "\r\n");
    return text;
}

bool password_stretch(const char *password, const Identity *identity, PasswordKey *key) {
    libraries_start();
    /* An accent is the same whether a keyboard composed it or not. What is not UTF-8 stays. */
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)password);
    size_t size = 0;
    const char *text = password_line(composed != NULL ? composed : password, &size);
    const int failure = crypto_pwhash(key->bytes, sizeof key->bytes, text, size, identity->bytes,
                                      STRETCH_PASSES, STRETCH_BYTES, crypto_pwhash_ALG_ARGON2ID13);
    if (composed != NULL) {
        sodium_memzero(composed, strlen(composed));
        free(composed);
    }
    return failure == 0;
}
