/* Crockford's base 32, in which room codes, keys and fingerprints are read aloud and typed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Writes the low `5 * characters` bits, highest first, and a terminator. */
void base32_format(uint64_t value, int characters, char *text);

/* Reads the first `characters` of `text`, in any letter case, with O as 0, and I and L as 1. */
bool base32_parse(const char *text, int characters, uint64_t *value);

/* The same for `size` bytes, a multiple of five. Every five bytes make eight characters. */
void base32_format_bytes(const uint8_t *bytes, size_t size, char *text);
bool base32_parse_bytes(const char *text, uint8_t *bytes, size_t size);
