#include "server/lobby/document.h"

#include <stdlib.h>
#include <string.h>

void document_free(Document *document) {
    free(document->rows);
    free(document->by_age);
    *document = (Document){0};
}

int document_free_slot(const Document *document) {
    int slot = 0;
    while (slot < document->slot_count && document->rows[slot].row.size > 0) {
        slot++;
    }
    return slot;
}

static bool grow(Document *document) {
    const int capacity = document->capacity == 0 ? 2 : 2 * document->capacity;
    if (capacity > DOCUMENT_SLOTS) {
        return false;
    }
    DocumentRow *rows = realloc(document->rows, (size_t)capacity * sizeof *rows);
    if (rows == NULL) {
        return false;
    }
    document->rows = rows;
    uint16_t *by_age = realloc(document->by_age, (size_t)capacity * sizeof *by_age);
    if (by_age == NULL) {
        return false;
    }
    document->by_age = by_age;
    document->capacity = capacity;
    return true;
}

static bool rows_equal(const Row *a, const Row *b) {
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

bool document_set(Document *document, int slot, const Row *row) {
    if (slot == document->slot_count) {
        if (slot == document->capacity && !grow(document)) {
            return false;
        }
        document->slot_count++;
    } else if (rows_equal(&document->rows[slot].row, row)) {
        return true;
    } else {
        int age = 0;
        while (document->by_age[age] != slot) {
            age++;
        }
        memmove(&document->by_age[age], &document->by_age[age + 1],
                (size_t)(document->slot_count - 1 - age) * sizeof *document->by_age);
    }
    document->by_age[document->slot_count - 1] = (uint16_t)slot;
    document->rows[slot] = (DocumentRow){++document->revision, *row};
    return true;
}

int64_t document_fill_page(const Document *document, DocumentKind kind, int64_t known, Page *page,
                           int byte_limit) {
    int age = document->slot_count;
    while (age > 0 && document->rows[document->by_age[age - 1]].revision > known) {
        age--;
    }
    for (; age < document->slot_count; age++) {
        const int slot = document->by_age[age];
        if (!page_add(page, byte_limit, kind, slot, &document->rows[slot].row)) {
            return known;
        }
        known = document->rows[slot].revision;
    }
    page->complete |= 1U << kind;
    return document->revision;
}
