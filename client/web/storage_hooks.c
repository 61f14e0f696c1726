/* The game's files live in memory. The linker sends its calls to rename and remove through here, so
 * that each file that is saved or deleted reaches the browser's storage too. Whether it does, the
 * game's own call has succeeded, and the file lasts until the page closes. */
#include "client/web/browser.h"

int real_rename(const char *from, const char *to) __asm__("__real_rename");
int real_remove(const char *path) __asm__("__real_remove");
int stored_rename(const char *from, const char *to) __asm__("__wrap_rename");
int stored_remove(const char *path) __asm__("__wrap_remove");

int stored_rename(const char *from, const char *to) {
    if (real_rename(from, to) != 0) {
        return -1;
    }
    browser_store_file(to);
    browser_store_file(from);
    return 0;
}

int stored_remove(const char *path) {
    if (real_remove(path) != 0) {
        return -1;
    }
    browser_store_file(path);
    return 0;
}
