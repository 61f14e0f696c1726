/* The game's files live in memory. The linker sends its calls to rename and remove through here, so
 * that each file that is saved or deleted reaches the browser's storage too. */
#include "client/web/browser.h"

#include <errno.h>

int real_rename(const char *from, const char *to) __asm__("__real_rename");
int real_remove(const char *path) __asm__("__real_remove");
int stored_rename(const char *from, const char *to) __asm__("__wrap_rename");
int stored_remove(const char *path) __asm__("__wrap_remove");

static int store(const char *path) {
    if (!browser_store_file(path)) {
        errno = ENOSPC;
        return -1;
    }
    return 0;
}

int stored_rename(const char *from, const char *to) {
    return real_rename(from, to) == 0 && store(to) == 0 ? store(from) : -1;
}

int stored_remove(const char *path) {
    return real_remove(path) == 0 ? store(path) : -1;
}
