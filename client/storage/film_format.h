/* A film as the bytes of a replay file, which docs/files.md describes. */
#pragma once

#include "client/storage/film.h"

enum {
    FILM_VERSION = 1,
    /* The info is within this many bytes of the start. */
    FILM_INFO_BYTES = 256,
    /* A key takes at most 8 bytes. */
    FILM_BYTES = 2 * FILM_INFO_BYTES + 8 * FILM_KEYS,
};

typedef enum FilmFault {
    FILM_GOOD,
    FILM_FOREIGN,
    FILM_NEWER,
    FILM_DAMAGED,
    FILM_NO_MEMORY,
} FilmFault;

/* The caller frees the bytes. NULL when memory runs out. */
uint8_t *film_encode(const Film *film, size_t *size);

/* The caller frees the film in every case. */
FilmFault film_decode(const uint8_t *bytes, size_t size, Film *film);
FilmFault film_decode_info(const uint8_t *bytes, size_t size, ReplayInfo *info);

/* CRC-32, as in zip and PNG. */
uint32_t film_checksum(const uint8_t *bytes, size_t size);
