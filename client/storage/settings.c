#include "client/storage/settings.h"

#include "client/storage/setting.h"
#include "client/storage/settings_text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_LIMIT_KB = 256 };

Settings settings_default(void) {
    Settings settings = {0};
    FileProblem unused;
    for (int i = 0; i < SETTING_COUNT; i++) {
        setting_parse(&SETTING_TABLE[i], SETTING_TABLE[i].initial, NULL, &settings, &unused);
    }
    return settings;
}

/* A missing file is no problem, and gives no text. The caller frees the text in every case. */
static bool read_text(const char *path, char **text, FileProblem *problem) {
    const size_t limit = (size_t)FILE_LIMIT_KB * 1024;
    size_t size = 0;
    *text = (char *)file_read(path, limit + 1, &size);
    *problem = (FileProblem){0};
    if (*text == NULL) {
        return errno == ENOENT || file_problem(problem,
                                               "Cannot read the settings in %s: %s. Check that "
                                               "file, or name another with --settings.",
                                               path, strerror(errno));
    }
    if (size > limit) {
        return file_problem(problem, "%s is over %d kB, too large for settings. Name another file.",
                            path, FILE_LIMIT_KB);
    }
    return strlen(*text) == size ||
           file_problem(problem, "%s is not UTF-8 text; it may be UTF-16. Save it as UTF-8.", path);
}

bool settings_load(Settings *settings, const char *path, KeySpeller *speller,
                   FileProblem *problem) {
    *settings = settings_default();
    char *text = NULL;
    FileProblem first;
    const bool readable = read_text(path, &text, problem);
    const int bad =
        readable && text != NULL ? settings_text_read(text, speller, settings, &first) : 0;
    free(text);
    if (bad == 1) {
        return file_problem(problem, "%s, %s. The line is ignored.", path, first.text);
    }
    if (bad > 1) {
        return file_problem(problem, "%s, %s. In all, %d bad lines are ignored.", path, first.text,
                            bad);
    }
    return readable;
}

/* A new file starts from the defaults, so that it too gets only what was changed. */
static char *updated_text(const char *text, const Settings *before, const Settings *after) {
    if (text != NULL) {
        return settings_text_write(text, before, after);
    }
    const Settings defaults = settings_default();
    char *fresh = settings_text_write(NULL, NULL, &defaults);
    char *updated = fresh == NULL ? NULL : settings_text_write(fresh, before, after);
    free(fresh);
    return updated;
}

bool settings_save(const Settings *before, const Settings *after, const char *path,
                   FileProblem *problem) {
    char *text = NULL;
    bool saved = read_text(path, &text, problem);
    if (saved) {
        char *updated = updated_text(text, before, after);
        saved = (updated != NULL && ((text != NULL && strcmp(text, updated) == 0) ||
                                     file_write(path, updated, strlen(updated)))) ||
                file_problem(problem,
                             "Cannot save the settings in %s: %s. They last until the game closes.",
                             path, strerror(errno));
        free(updated);
    }
    free(text);
    return saved;
}

bool settings_print(const Settings *settings, FILE *out) {
    char *text = settings_text_write(NULL, NULL, settings);
    const bool printed = text != NULL && fputs(text, out) >= 0 && fflush(out) == 0;
    free(text);
    return printed;
}

void settings_remember_server(Settings *settings, const Invite *server) {
    if (strlen(server->host) > SETTING_HOST_LIMIT) {
        return;
    }
    char address[ADDRESS_SIZE] = "";
    invite_format_address(server, address);
    size_t place = 0;
    while (place < RECENT_SERVERS - 1 && strcmp(settings->recent[place], address) != 0) {
        place++;
    }
    memmove(settings->recent + 1, settings->recent, place * sizeof address);
    memcpy(settings->recent[0], address, sizeof address);
}
