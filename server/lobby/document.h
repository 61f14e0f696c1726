/* The server's end of a document, which shared/protocol/page.h describes. */
#pragma once

#include "shared/protocol/page.h"

typedef struct DocumentRow {
    int64_t revision; /* the document's, when this row last changed */
    Row row;
} DocumentRow;

/* All zero is an empty document. */
typedef struct Document {
    int64_t revision;
    int slot_count, capacity;
    DocumentRow *rows; /* by slot */
    uint16_t *by_age;  /* the slots, from the one that changed longest ago */
} Document;

/* A client's revision, when it has nothing of the document, or has another in its place. */
enum { NO_REVISION = -1 };

void document_free(Document *document);
/* The lowest slot that is empty. */
int document_free_slot(const Document *document);
/* `slot` is at most `slot_count`. The revision goes up only if the row differs from the one that is
 * there. False if the document is full, or memory runs out. */
bool document_set(Document *document, int slot, const Row *row);
/* Adds as many as fit of the rows that changed after `known`. Returns the revision that the client
 * has once it has the page. */
int64_t document_fill_page(const Document *document, DocumentKind kind, int64_t known, Page *page,
                           int byte_limit);
