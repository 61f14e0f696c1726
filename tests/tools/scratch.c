#include "tests/tools/scratch.h"

#include "client/storage/file.h"
#include "tests/tools/testing.h"

#include <dirent.h>
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

int scratch_set_up(void **state) {
    Scratch *scratch = malloc(sizeof *scratch);
    *state = scratch;
    /* Not ASCII, like many a user's folder. */
    return scratch != NULL && file_path(scratch->path, "scratch-żółw-%d", os_process_id()) &&
                   os_make_folder(scratch->path)
               ? 0
               : -1;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)place;
    return kind == FTW_DP ? rmdir(path) : remove(path);
}

int scratch_tear_down(void **state) {
    const int result = nftw(((Scratch *)*state)->path, remove_one, 4, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

Scratch scratch_path(void **state, const char *name) {
    Scratch file;
    assert_true(file_path(file.path, "%s/%s", ((Scratch *)*state)->path, name));
    return file;
}

Scratch scratch_write(void **state, const char *name, const void *bytes, size_t size) {
    const Scratch written = scratch_path(state, name);
    FILE *file = fopen(written.path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return written;
}

int scratch_count(const char *folder) {
    DIR *directory = opendir(folder);
    if (directory == NULL) {
        return 0;
    }
    int count = 0;
    for (const struct dirent *file; (file = readdir(directory)) != NULL;) {
        count += file->d_name[0] != '.';
    }
    closedir(directory);
    return count;
}
