/* How many members each address has, in both of address_limit.h's scopes. */
#pragma once

#include "shared/base/address_limit.h"

typedef struct AddressCounts {
    uint64_t key; /* secret */
    void *index;  /* index.h */
} AddressCounts;

/* False, with nothing counted, when memory runs out. */
bool address_counts_add(AddressCounts *counts, Ip ip);
void address_counts_remove(AddressCounts *counts, Ip ip);
int address_counts_get(const AddressCounts *counts, Ip ip, AddressScope scope);
/* Whether one more would pass `limit` for the subscriber, or the looser limit for its site. */
bool address_counts_full(const AddressCounts *counts, Ip ip, int limit);
