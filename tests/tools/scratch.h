/* A folder of a test's own, which is removed with all that is in it. */
#pragma once

#include "shared/os/os.h"

typedef struct Scratch {
    char path[OS_PATH_SIZE];
} Scratch;

/* cmocka's set-up and tear-down. The test's `*state` is then the folder's Scratch. */
int scratch_set_up(void **state);
int scratch_tear_down(void **state);

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_set_up, scratch_tear_down)

Scratch scratch_path(void **state, const char *name);
/* Writes a file there, and gives its path. */
Scratch scratch_write(void **state, const char *name, const void *bytes, size_t size);
/* How many files and folders there are directly in a folder. */
int scratch_count(const char *folder);
