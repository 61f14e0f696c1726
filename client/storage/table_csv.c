#include "client/storage/table_csv.h"

#include "client/storage/file.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LINE_SIZE = 2 * NAME_SIZE + 100 };

/* Without the byte order mark, Excel reads the file in the system's old code page.
 *
 * The name is first. Where Excel expects semicolons between fields, it honours quotes only at the
 * start of a line, and would otherwise split the name "a;=1+1" into a text and a formula. */
static const char HEADER[] = "\xEF\xBB\xBFname,place,rating,wins,losses,cups,last_played\r\n";

/* Whether a spreadsheet would work the name out as a formula, or rewrite it as a number or date. */
static bool needs_apostrophe(const char *name) {
    static const char *const FORMULA_STARTS[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    for (size_t i = 0; i < sizeof FORMULA_STARTS / sizeof *FORMULA_STARTS; i++) {
        if (strncmp(name, FORMULA_STARTS[i], strlen(FORMULA_STARTS[i])) == 0) {
            return true;
        }
    }
    return strpbrk(name, "0123456789") != NULL &&
           name[strspn(name, "0123456789 .,:/+-%$()eE")] == '\0';
}

static size_t write_name(char *line, const char *name) {
    size_t length = 0;
    line[length++] = '"';
    if (needs_apostrophe(name)) {
        line[length++] = '\'';
    }
    for (; *name != '\0'; name++) {
        if (*name == '"') {
            line[length++] = '"';
        }
        line[length++] = *name;
    }
    line[length++] = '"';
    return length;
}

static size_t write_row(char line[LINE_SIZE], const TableRow *row, int place) {
    const time_t played = (time_t)row->played_at_s;
    struct tm local;
    char date[16] = "";
    if (played != 0 && localtime_r(&played, &local) != NULL) {
        strftime(date, sizeof date, "%Y-%m-%d", &local);
    }
    const size_t length = write_name(line, row->name.text);
    return length + (size_t)snprintf(line + length, LINE_SIZE - length, ",%d,%d,%d,%d,%d,%s\r\n",
                                     place, row->rating, row->wins, row->losses, row->cups, date);
}

bool table_csv_save(const char *path, const TableRow *rows, int count) {
    char *text = malloc(sizeof HEADER + (size_t)count * LINE_SIZE);
    if (text == NULL) {
        return false;
    }
    memcpy(text, HEADER, sizeof HEADER);
    size_t length = strlen(HEADER);
    for (int i = 0; i < count; i++) {
        length += write_row(text + length, &rows[i], i + 1);
    }
    const bool written = file_write(path, text, length);
    free(text);
    return written;
}
