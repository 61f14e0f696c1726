#include "client/storage/settings.h"

#include "client/storage/setting.h"
#include "client/storage/settings_text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#ifndef PONG_DEFAULT_SERVER
#define PONG_DEFAULT_SERVER ""
#endif

enum { FILE_LIMIT_KB = 256, LOCK_TRIES = 200, LOCK_RETRY_MS = 5 };

Settings settings_default(void) {
    Settings settings = {0};
    FileProblem unused;
    for (int i = 0; i < SETTING_COUNT; i++) {
        setting_parse(&SETTING_TABLE[i], SETTING_TABLE[i].initial, NULL, &settings, &unused);
    }
    return settings;
}

static bool is_utf16(const char *text) {
    return strncmp(text, "\xFF\xFE", 2) == 0 || strncmp(text, "\xFE\xFF", 2) == 0;
}

/* Notepad and PowerShell write UTF-16, with a byte order mark. NULL if it is malformed. This is not
 * iconv, because Windows has none. */
static char *utf8_from_utf16(const uint8_t *bytes, size_t size) {
    const bool little_endian = bytes[0] == 0xFF;
    uint8_t *text = size % 2 == 0 ? calloc(size / 2, 3) : NULL;
    int32_t lead = 0; /* the first half of a surrogate pair */
    for (size_t at = 2, length = 0; text != NULL && at < size; at += 2) {
        const int32_t unit = bytes[at + little_endian] << 8 | bytes[at + !little_endian];
        const int32_t letter = lead ? 0x10000 + ((lead & 0x3FF) << 10 | (unit & 0x3FF)) : unit;
        const bool paired = (lead != 0) == (unit >> 10 == 0x37);
        lead = unit >> 10 == 0x36 && at + 2 < size ? unit : 0;
        if (!paired || unit == 0 || (lead == 0 && !utf8proc_codepoint_valid(letter))) {
            free(text);
            return NULL;
        }
        length += lead ? 0 : (size_t)utf8proc_encode_char(letter, text + length);
    }
    return (char *)text;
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
    char *converted = is_utf16(*text) ? utf8_from_utf16((uint8_t *)*text, size) : NULL;
    if (converted != NULL) {
        free(*text);
        *text = converted;
        return true;
    }
    return (!is_utf16(*text) && strlen(*text) == size) ||
           file_problem(problem, "%s is not plain text. Save it as UTF-8.", path);
}

/* As when the drive that holds the real file is not mounted. */
static bool is_dangling_link(const char *missing_path) {
    char real[OS_PATH_SIZE];
    os_real_path(missing_path, real);
    return strcmp(real, missing_path) != 0;
}

bool settings_load(Settings *settings, const char *path, KeySpeller *speller,
                   FileProblem *problem) {
    *settings = settings_default();
    char *text = NULL;
    FileProblem first;
    const bool readable = read_text(path, &text, problem);
    const int bad =
        readable && text != NULL ? settings_text_read(text, speller, settings, &first) : 0;
    if (!readable || (text == NULL && is_dangling_link(path))) {
        settings->open_router_port = false;
    }
    if (settings->recent[0][0] == '\0') {
        setting_parse(setting_find("recent_1"), PONG_DEFAULT_SERVER, NULL, settings,
                      &(FileProblem){0});
    }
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

/* The address's place among the recent servers, or RECENT_SERVERS. */
static size_t recent_place(const Settings *settings, const char *address) {
    size_t place = 0;
    while (place < RECENT_SERVERS && strcmp(settings->recent[place], address) != 0) {
        place++;
    }
    return place;
}

/* An empty `name` keeps the one that the server had. */
static void put_first(Settings *settings, const char address[ADDRESS_SIZE], Name name) {
    size_t place = recent_place(settings, address);
    if (place == RECENT_SERVERS) {
        place--;
    } else if (name.text[0] == '\0') {
        name = settings->recent_names[place];
    }
    memmove(settings->recent + 1, settings->recent, place * ADDRESS_SIZE);
    memmove(settings->recent_names + 1, settings->recent_names, place * sizeof name);
    memcpy(settings->recent[0], address, ADDRESS_SIZE);
    settings->recent_names[0] = name;
}

static bool same_recent(const Settings *a, const Settings *b) {
    bool same = true;
    for (int i = 0; i < RECENT_SERVERS; i++) {
        same &= strcmp(a->recent[i], b->recent[i]) == 0;
    }
    return same;
}

/* `list` after visits to the `count` newest servers of `visited`. */
static Settings with_visits(Settings list, const Settings *visited, int count) {
    while (count-- > 0) {
        if (visited->recent[count][0] != '\0') {
            put_first(&list, visited->recent[count], visited->recent_names[count]);
        }
    }
    return list;
}

/* If another copy of the game has changed the file's recent servers, adds this copy's new ones to
 * that list. Writing them place by place would lose the other's. */
static void merge_recent(const char *text, Settings *before, Settings *after) {
    Settings saved = settings_default();
    settings_text_read(text, NULL, &saved, &(FileProblem){0});
    if (same_recent(&saved, before)) {
        return;
    }
    int visits = 0;
    for (Settings tried = *before; visits < RECENT_SERVERS && !same_recent(&tried, after);) {
        tried = with_visits(*before, after, ++visits);
    }
    const Settings merged = with_visits(saved, after, visits);
    memcpy(before->recent, saved.recent, sizeof saved.recent);
    memcpy(after->recent, merged.recent, sizeof merged.recent);
    memcpy(before->recent_names, saved.recent_names, sizeof saved.recent_names);
    memcpy(after->recent_names, merged.recent_names, sizeof merged.recent_names);
}

/* A new file starts from the defaults, so that it too gets only what was changed. */
static char *updated_text(const char *text, Settings before, Settings after) {
    if (text != NULL) {
        merge_recent(text, &before, &after);
        return settings_text_write(text, &before, &after);
    }
    const Settings defaults = settings_default();
    char *fresh = settings_text_write(NULL, NULL, &defaults);
    char *updated = fresh == NULL ? NULL : settings_text_write(fresh, &before, &after);
    free(fresh);
    return updated;
}

/* Keeps two copies of the game from both reading the file before either has written it. NULL if
 * the lock cannot be had, which is no reason not to try saving. */
static FILE *lock_settings(const char *path) {
    char lock_path[OS_PATH_SIZE];
    if (!file_may_replace(path) || !file_path(lock_path, "%s.lock", path) ||
        !file_make_parent(lock_path)) {
        return NULL;
    }
    FILE *lock = os_open_locked(lock_path);
    for (int tries = 0; lock == NULL && errno == EAGAIN && tries < LOCK_TRIES; tries++) {
        os_sleep_until(os_now_us() + LOCK_RETRY_MS * MILLISECOND);
        lock = os_open_locked(lock_path);
    }
    return lock;
}

bool settings_save(const Settings *before, const Settings *after, const char *path,
                   FileProblem *problem) {
    FILE *lock = lock_settings(path);
    char *text = NULL;
    bool saved = read_text(path, &text, problem);
    if (saved) {
        char *updated = updated_text(text, *before, *after);
        saved = (updated != NULL && ((text != NULL && strcmp(text, updated) == 0) ||
                                     file_write(path, updated, strlen(updated)))) ||
                file_problem(problem,
                             "Cannot save the settings in %s: %s. They last until the game closes.",
                             path, strerror(errno));
        free(updated);
    }
    free(text);
    if (lock != NULL) {
        fclose(lock);
    }
    return saved;
}

bool settings_print(const Settings *settings, FILE *out) {
    char *text = settings_text_write(NULL, NULL, settings);
    const bool printed = text != NULL && fputs(text, out) >= 0 && fflush(out) == 0;
    free(text);
    return printed;
}

void settings_remember_server(Settings *settings, const Invite *server) {
    if (strlen(server->host) + strlen(server->path) > SETTING_HOST_LIMIT) {
        return;
    }
    char address[ADDRESS_SIZE] = "";
    invite_format_address(server, address);
    put_first(settings, address, (Name){0});
}

void settings_name_server(Settings *settings, const Invite *server, const Name *name) {
    char address[ADDRESS_SIZE] = "";
    invite_format_address(server, address);
    const size_t place = recent_place(settings, address);
    if (place < RECENT_SERVERS) {
        settings->recent_names[place] = *name;
    }
}
