/* Slow work on a thread of its own, which the caller can walk away from at any moment. */
#pragma once

#include <stddef.h>

typedef struct Chore Chore;

/* Runs `work` on a copy of `data`. NULL if there is no memory or thread for it. */
Chore *chore_start(void (*work)(void *data), const void *data, size_t size);
/* The copy, once the work is done; until then, and for a NULL chore, NULL. */
const void *chore_result(const Chore *chore);
/* Never waits, and sets `*chore` to NULL. Unfinished work runs on, and then frees itself. */
void chore_drop(Chore **chore);
