#include "client/storage/settings.h"

#include "client/storage/setting.h"
#include "client/storage/settings_text.h"

#include <stdlib.h>
#include <string.h>

#ifndef PONG_DEFAULT_SERVER
#define PONG_DEFAULT_SERVER ""
#endif

enum { FILE_LIMIT = 256 * 1024 };

static const char NEW_FILE[] = "; pong --print-settings lists every setting.\n[pong]\n";

Settings settings_default(void) {
    Settings settings = {0};
    for (const Setting *setting = SETTING_TABLE; setting->key != NULL; setting++) {
        setting_parse(setting, setting->initial, NULL, &settings, &(BadLine){0});
    }
    return settings;
}

/* As when the drive that holds the real file is not mounted. */
static bool is_dangling_link(const char *missing_path) {
    char real[OS_PATH_SIZE];
    os_real_path(missing_path, real);
    return strcmp(real, missing_path) != 0;
}

bool settings_load_over(Settings *settings, const char *path, KeySpeller *speller,
                        FileProblem *problem) {
    char *text = NULL;
    const bool readable = file_read_text(path, FILE_LIMIT, &text, problem);
    if (text != NULL) {
        problem->bad_lines = settings_text_read(text, speller, settings, &problem->first_bad_line);
    } else if (!readable || is_dangling_link(path)) {
        settings->open_router_port = false;
    }
    free(text);
    if (settings->recent[0][0] == '\0') {
        setting_parse(setting_find("recent_1"), PONG_DEFAULT_SERVER, NULL, settings, &(BadLine){0});
    }
    return problem->bad_lines == 0 ? readable : file_problem(problem, FILE_SETTINGS_BAD_LINE, path);
}

bool settings_load(Settings *settings, const char *path, KeySpeller *speller,
                   FileProblem *problem) {
    *settings = settings_default();
    return settings_load_over(settings, path, speller, problem);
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

static void copy_recent(Settings *to, const Settings *from) {
    memcpy(to->recent, from->recent, sizeof to->recent);
    memcpy(to->recent_names, from->recent_names, sizeof to->recent_names);
}

/* Another copy of the game may have changed the file's recent servers, and writing them place by
 * place would lose its visits. So the servers that have moved up or been renamed in this copy are
 * put on top of the file's list. */
static void merge_recent(const char *text, Settings *before, Settings *after) {
    Settings saved = {0};
    settings_text_read(text, NULL, &saved, &(BadLine){0});
    Settings merged = saved;
    for (size_t i = RECENT_SERVERS; i-- > 0;) {
        const size_t was = recent_place(before, after->recent[i]);
        if (after->recent[i][0] != '\0' &&
            (was > i || strcmp(before->recent_names[was].text, after->recent_names[i].text) != 0)) {
            put_first(&merged, after->recent[i], after->recent_names[i]);
        }
    }
    copy_recent(before, &saved);
    copy_recent(after, &merged);
}

static bool write_changes(const char *text, Settings before, Settings after, const char *path) {
    merge_recent(text, &before, &after);
    char *updated = settings_text_write(text, &before, &after);
    const bool written = updated != NULL &&
                         (strcmp(text, updated) == 0 || file_write(path, updated, strlen(updated)));
    free(updated);
    return written;
}

bool settings_save(const Settings *before, const Settings *after, const char *path,
                   FileProblem *problem) {
    /* The lock keeps two copies from both reading the file before either has written it. Failing
     * to get it is no reason not to try saving. */
    char lock_path[OS_PATH_SIZE];
    FILE *lock = file_may_replace(path) && file_path(lock_path, "%s.lock", path)
                     ? file_lock(lock_path, SECOND)
                     : NULL;
    char *text = NULL;
    const bool saved = file_read_text(path, FILE_LIMIT, &text, problem) &&
                       (write_changes(text != NULL ? text : NEW_FILE, *before, *after, path) ||
                        file_problem(problem, FILE_SETTINGS_UNSAVED, path));
    free(text);
    if (lock != NULL) {
        fclose(lock);
    }
    return saved;
}

bool settings_print(const Settings *settings, FILE *out) {
    fputs("[pong]\n", out);
    for (const Setting *setting = SETTING_TABLE; setting->key != NULL; setting++) {
        char value[SETTING_LINE_SIZE];
        setting_format(setting, settings, value);
        if (setting->help != NULL) {
            fprintf(out, "\n; %s\n", setting->help);
        }
        fprintf(out, "%s =%s%s\n", setting->key, *value == '\0' ? "" : " ", value);
    }
    return fflush(out) == 0 && !ferror(out);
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
