/* An index of structs by a 32-bit key, which must be their first field. An index is a `void *`, at
 * first NULL, and does not own what it holds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

void *index_find(void *const *index, uint32_t key);
/* False if the key is taken, or memory runs out. */
bool index_add(void **index, void *item);
void index_remove(void **index, const void *item);
