#include "client/storage/replay_list.h"

#include "client/storage/replay_format.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Entry {
    bool read;
    ReplayRow row;
    char path[];
} Entry;

struct ReplayList {
    Entry **entries;
    size_t count, capacity;
};

/* Hidden files are left out: macOS puts one beside each file that it copies to a memory stick. */
static bool is_replay(const char *name) {
    const char *extension = strrchr(name, '.');
    return name[0] != '.' && extension != NULL && strcasecmp(extension, REPLAY_EXTENSION) == 0;
}

static bool add_entry(ReplayList *list, const char *folder, const char *name) {
    if (list->count == list->capacity) {
        const size_t capacity = 2 * list->capacity + 64;
        Entry **entries = realloc(list->entries, capacity * sizeof(Entry *));
        if (entries == NULL) {
            return false;
        }
        list->entries = entries;
        list->capacity = capacity;
    }
    const size_t size = strlen(folder) + strlen(name) + sizeof "/";
    Entry *entry = calloc(1, sizeof *entry + size);
    if (entry == NULL) {
        return false;
    }
    snprintf(entry->path, size, "%s/%s", folder, name);
    entry->row.path = entry->path;
    entry->row.file_name = entry->path + strlen(folder) + 1;
    list->entries[list->count++] = entry;
    return true;
}

static bool add_entries(ReplayList *list, const char *folder) {
    DIR *directory = opendir(folder);
    if (directory == NULL) {
        return errno == ENOENT;
    }
    bool added = true;
    for (const struct dirent *file; added && (file = readdir(directory)) != NULL;) {
        added = !is_replay(file->d_name) || add_entry(list, folder, file->d_name);
    }
    closedir(directory);
    return added;
}

/* A replay's name begins with its time. */
static int newest_first(const void *a, const void *b) {
    return strcmp((*(Entry *const *)b)->row.file_name, (*(Entry *const *)a)->row.file_name);
}

ReplayList *replay_list_open(const char *folder, FileProblem *problem) {
    ReplayList *list = calloc(1, sizeof *list);
    if (list == NULL || !add_entries(list, folder)) {
        file_problem(problem, FILE_UNREADABLE, folder);
        replay_list_close(list);
        return NULL;
    }
    if (list->count > 0) {
        qsort(list->entries, list->count, sizeof(Entry *), newest_first);
    }
    return list;
}

void replay_list_close(ReplayList *list) {
    if (list != NULL) {
        for (size_t i = 0; i < list->count; i++) {
            free(list->entries[i]);
        }
        free(list->entries);
        free(list);
    }
}

size_t replay_list_count(const ReplayList *list) {
    return list->count;
}

/* The info can be sound in a file that was cut short, so the last checksum is checked too. */
static FileFault read_info(const uint8_t *bytes, size_t size, ReplayInfo *info) {
    /* The CRC-32 of any bytes that end with their own CRC-32. */
    const uint32_t residue = 0x2144DF1C;
    const FileFault fault = replay_data_decode_info(bytes, size, info);
    if (fault != FILE_FINE) {
        return fault;
    }
    /* A file that ends just after the info also ends with a checksum: the info's. */
    const bool has_tracks = replay_data_decode_info(bytes, size - 1, info) == FILE_FINE;
    return has_tracks && replay_data_checksum(bytes, size) == residue ? FILE_FINE
                                                                      : FILE_REPLAY_DAMAGED;
}

const ReplayRow *replay_list_row(ReplayList *list, size_t index) {
    Entry *entry = list->entries[index];
    if (!entry->read) {
        size_t size = 0;
        uint8_t *bytes = file_read(entry->path, REPLAY_BYTES, &size);
        entry->row.fault =
            bytes == NULL ? FILE_UNREADABLE : read_info(bytes, size, &entry->row.info);
        entry->read = true;
        free(bytes);
    }
    return &entry->row;
}
