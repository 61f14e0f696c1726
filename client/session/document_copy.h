/* The client's copy of one of the server's documents, which shared/protocol/page.h describes. */
#pragma once

#include "shared/protocol/page.h"

/* Set the first three fields, and leave the rest zero. */
typedef struct DocumentCopy {
    DocumentKind kind;
    RowFields *fields;
    size_t row_size;
    int slot_count;
    void *rows; /* by slot, as `fields` reads them. An empty slot is all zero */
} DocumentCopy;

/* Takes this document's rows from the page. True if the copy is now whole, and may be shown. */
bool document_copy_take(DocumentCopy *copy, const Page *page);
/* Frees the rows. The copy can be filled again. */
void document_copy_clear(DocumentCopy *copy);
