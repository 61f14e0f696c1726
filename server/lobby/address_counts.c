#include "server/lobby/address_counts.h"

#include "server/lobby/index.h"

#include <stdlib.h>

typedef struct AddressCount {
    uint32_t key;
    int members;
} AddressCount;

static AddressCount *find(const AddressCounts *counts, Ip ip, AddressScope scope) {
    return index_find(&counts->index, scope_hash(ip, scope, counts->key));
}

static bool add(AddressCounts *counts, Ip ip, AddressScope scope) {
    AddressCount *count = find(counts, ip, scope);
    if (count == NULL) {
        count = malloc(sizeof *count);
        if (count == NULL) {
            return false;
        }
        *count = (AddressCount){.key = scope_hash(ip, scope, counts->key)};
        if (!index_add(&counts->index, count)) {
            free(count);
            return false;
        }
    }
    count->members++;
    return true;
}

static void subtract(AddressCounts *counts, Ip ip, AddressScope scope) {
    AddressCount *count = find(counts, ip, scope);
    if (--count->members == 0) {
        index_remove(&counts->index, count);
        free(count);
    }
}

bool address_counts_add(AddressCounts *counts, Ip ip) {
    if (!add(counts, ip, SCOPE_SUBSCRIBER)) {
        return false;
    }
    if (!add(counts, ip, SCOPE_SITE)) {
        subtract(counts, ip, SCOPE_SUBSCRIBER);
        return false;
    }
    return true;
}

void address_counts_remove(AddressCounts *counts, Ip ip) {
    subtract(counts, ip, SCOPE_SUBSCRIBER);
    subtract(counts, ip, SCOPE_SITE);
}

int address_counts_get(const AddressCounts *counts, Ip ip, AddressScope scope) {
    const AddressCount *count = find(counts, ip, scope);
    return count == NULL ? 0 : count->members;
}

bool address_counts_full(const AddressCounts *counts, Ip ip, int limit) {
    return address_counts_get(counts, ip, SCOPE_SUBSCRIBER) >= limit ||
           address_counts_get(counts, ip, SCOPE_SITE) >= limit * scope_factor(SCOPE_SITE);
}
