/* The page's files, which page.cmake compiles into the program. */
#pragma once

#include <stdint.h>

typedef struct PageBytes {
    const uint8_t *start, *end;
} PageBytes;

typedef struct PageFile {
    const char *name;
    const char *hash;          /* of the contents */
    PageBytes plain;           /* followed by a zero */
    PageBytes gzipped, brotli; /* each is empty if the page's build made none */
} PageFile;

/* Ends with a NULL name, which is all that a program built without the page has. */
extern const PageFile PAGE_FILES[];
