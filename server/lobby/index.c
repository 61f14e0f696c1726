#include "server/lobby/index.h"

#include <search.h>
#include <stddef.h>

static int compare_keys(const void *left, const void *right) {
    const uint32_t a = *(const uint32_t *)left;
    const uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void *index_find(void *const *index, uint32_t key) {
    void *const *node = tfind(&key, index, compare_keys);
    return node == NULL ? NULL : *node;
}

bool index_add(void **index, void *item) {
    void *const *node = tsearch(item, index, compare_keys);
    return node != NULL && *node == item;
}

void index_remove(void **index, const void *item) {
    tdelete(item, index, compare_keys);
}
