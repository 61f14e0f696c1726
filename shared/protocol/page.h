/* Every list reaches a client in the same way: as a document, in pages.
 *
 * A document is a set of rows, each in a numbered slot. Changing a row raises the document's
 * revision, and a page carries the rows that changed after the revision which the client has
 * acknowledged, oldest change first. So a change costs one row, and a list that keeps changing
 * still arrives. Slots have no order: a row holds whatever its list is sorted by. */
#pragma once

#include "shared/protocol/bits.h"

enum { DOCUMENT_SLOTS = 1024, ROW_BYTES = 120, PAGE_ROWS = 48, PAGE_BYTES = 800 };
/* The most that page_fields writes before the rows, and before each row's bytes. */
enum { PAGE_HEADER_BYTES = 10, ROW_HEADER_BYTES = 4 };

/* When a client is behind in several, they are sent in this order. */
typedef enum DocumentKind {
    DOCUMENT_NEWS,      /* of RoomNews: the latest few, from the moment that the client joined */
    DOCUMENT_STANDINGS, /* of CupRow; empty when there is no cup */
    DOCUMENT_PEOPLE,    /* of RoomPerson */
    DOCUMENT_TABLE,     /* of TableRow. It is long and in no hurry, so it stays last */
    DOCUMENT_KIND_COUNT
} DocumentKind;

/* A row's bytes. A size of 0 empties the slot. */
typedef struct Row {
    uint8_t size;
    uint8_t bytes[ROW_BYTES];
} Row;

typedef struct PageRow {
    uint16_t slot;
    uint8_t kind; /* DocumentKind */
    uint8_t size;
} PageRow;

/* One page serves all of the documents. */
typedef struct Page {
    /* Whose documents they are. On a new link, or in another room, the server starts each from its
     * first row, and the client must drop the rows that it has. */
    uint32_t room;
    unsigned complete; /* a bit for each DocumentKind in which the client is now up to date */
    bool more_waiting; /* the server sends the next page as soon as this one is acknowledged */
    int row_count, byte_count;
    PageRow rows[PAGE_ROWS];
    uint8_t bytes[PAGE_BYTES]; /* of each row in turn */
} Page;

/* False if the page has no room for it, or would then take more than `byte_limit` of a message. */
bool page_add(Page *page, int byte_limit, DocumentKind kind, int slot, const Row *row);
void page_fields(Bits *bits, Page *page);

/* Describes one kind of row, for writing and reading alike. */
typedef void RowFields(Bits *bits, void *value);

/* The row is empty if a field is out of its range. */
Row row_write(RowFields *fields, void *value);
/* `value` must be all zero. False if the bytes are not exactly one row. */
bool row_read(RowFields *fields, void *value, const uint8_t *bytes, size_t size);
