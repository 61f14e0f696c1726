#include "shared/protocol/page.h"

#include "shared/base/minmax.h"
#include "shared/protocol/fields.h"

#include <string.h>

bool page_add(Page *page, int byte_limit, DocumentKind kind, int slot, const Row *row) {
    const int byte_count = page->byte_count + row->size;
    const int header_bytes = PAGE_HEADER_BYTES + (page->row_count + 1) * ROW_HEADER_BYTES;
    if (page->row_count == PAGE_ROWS || byte_count > PAGE_BYTES ||
        header_bytes + byte_count > byte_limit) {
        return false;
    }
    page->rows[page->row_count++] = (PageRow){(uint16_t)slot, (uint8_t)kind, row->size};
    memcpy(page->bytes + page->byte_count, row->bytes, row->size);
    page->byte_count = byte_count;
    return true;
}

void page_fields(Bits *bits, Page *page) {
    page->room = id_field(bits, page->room);
    page->complete = (unsigned)bits_counter(bits, page->complete, DOCUMENT_KIND_COUNT);
    page->more_waiting = bits_flag(bits, page->more_waiting);
    page->row_count = bits_small(bits, page->row_count, PAGE_ROWS);
    page->byte_count = 0;
    for (PageRow *row = page->rows; row < page->rows + page->row_count; row++) {
        byte_field(bits, &row->kind, DOCUMENT_KIND_COUNT - 1);
        row->slot = (uint16_t)bits_small(bits, row->slot, DOCUMENT_SLOTS - 1);
        byte_field(bits, &row->size, (int)min64(ROW_BYTES, PAGE_BYTES - page->byte_count));
        bits_bytes(bits, page->bytes + page->byte_count, row->size);
        page->byte_count += row->size;
    }
}

Row row_write(RowFields *fields, void *value) {
    Row row;
    Bits bits = {.output = row.bytes, .size = ROW_BYTES};
    fields(&bits, value);
    row.size = (uint8_t)bits_finish(&bits);
    return row;
}

bool row_read(RowFields *fields, void *value, const uint8_t *bytes, size_t size) {
    Bits bits = {.input = bytes, .size = size};
    fields(&bits, value);
    return bits_finish(&bits) > 0;
}
