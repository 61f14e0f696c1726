#include "client/session/document_copy.h"

#include <stdlib.h>
#include <string.h>

/* NULL when memory runs out. */
static void *empty_slot(DocumentCopy *copy, int slot) {
    if (slot >= copy->slot_count) {
        char *rows = realloc(copy->rows, (size_t)(slot + 1) * copy->row_size);
        if (rows == NULL) {
            return NULL;
        }
        memset(rows + (size_t)copy->slot_count * copy->row_size, 0,
               (size_t)(slot - copy->slot_count) * copy->row_size);
        copy->rows = rows;
        copy->slot_count = slot + 1;
    }
    return memset((char *)copy->rows + (size_t)slot * copy->row_size, 0, copy->row_size);
}

bool document_copy_take(DocumentCopy *copy, const Page *page) {
    const uint8_t *bytes = page->bytes;
    for (const PageRow *row = page->rows; row < page->rows + page->row_count; row++) {
        void *value = row->kind == copy->kind ? empty_slot(copy, row->slot) : NULL;
        if (value != NULL && row->size > 0 && !row_read(copy->fields, value, bytes, row->size)) {
            memset(value, 0, copy->row_size);
        }
        bytes += row->size;
    }
    return (page->complete >> copy->kind & 1) != 0;
}

void document_copy_clear(DocumentCopy *copy) {
    free(copy->rows);
    copy->rows = NULL;
    copy->slot_count = 0;
}
