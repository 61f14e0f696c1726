#include "client/online/router_leases.h"

#include "client/storage/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The public port follows it. */
#define PREFIX "router-lease-"

/* Long enough for a clean-up that holds the record to finish. */
enum { LOCK_TRIES = 20, LOCK_RETRY_MS = 50 };

/* Stored as it lies in memory. All zero once it is erased. */
typedef struct LeaseRecord {
    char gateway_id[GATEWAY_ID_SIZE];
    char client[GATEWAY_CLIENT_SIZE];
} LeaseRecord;

static FILE *lock_record(uint16_t public_port) {
    char folder[OS_PATH_SIZE];
    char path[OS_PATH_SIZE];
    return os_user_folder(OS_DATA_FOLDER, folder) && os_make_folder(folder) &&
                   file_path(path, "%s/" PREFIX "%d", folder, public_port)
               ? os_open_locked(path)
               : NULL;
}

static bool write_record(FILE *file, const LeaseRecord *record) {
    return fseek(file, 0, SEEK_SET) == 0 && fwrite(record, sizeof *record, 1, file) == 1 &&
           os_sync_file(file);
}

static bool read_record(FILE *file, LeaseRecord *record) {
    const bool whole = fread(record, sizeof *record, 1, file) == 1;
    record->gateway_id[GATEWAY_ID_SIZE - 1] = record->client[GATEWAY_CLIENT_SIZE - 1] = '\0';
    return whole && record->client[0] != '\0';
}

FILE *lease_record_write(const Gateway *gateway, uint16_t public_port) {
    FILE *file = lock_record(public_port);
    for (int tries = 0; file == NULL && errno == EAGAIN && tries < LOCK_TRIES; tries++) {
        os_sleep_until(os_now_us() + LOCK_RETRY_MS * MILLISECOND);
        file = lock_record(public_port);
    }
    if (file == NULL) {
        return NULL;
    }
    LeaseRecord record;
    /* Writing over another router's record would leave its lease there for good. */
    const bool in_use = read_record(file, &record) && strcmp(record.gateway_id, gateway->id) != 0;
    memcpy(record.gateway_id, gateway->id, GATEWAY_ID_SIZE);
    memcpy(record.client, gateway->client, GATEWAY_CLIENT_SIZE);
    if (in_use || !write_record(file, &record)) {
        fclose(file);
        errno = in_use ? EAGAIN : EIO;
        return NULL;
    }
    return file;
}

void lease_record_close(FILE *record, bool given_back) {
    if (given_back) {
        write_record(record, &(LeaseRecord){0});
    }
    fclose(record);
}

static bool remove_lease(Gateway *gateway, const LeaseRecord *record, uint16_t port) {
    return strcmp(record->gateway_id, gateway->id) == 0 &&
           upnp_unmap_own(gateway, (Mapping){.public_port = port}, record->client) &&
           upnp_unmap_own(gateway, (Mapping){.tcp = true, .public_port = port}, record->client);
}

/* Counts the records that crashes left and, given a gateway, removes those that are on it. */
static int visit_stale_records(Gateway *gateway) {
    char folder[OS_PATH_SIZE];
    DIR *directory = os_user_folder(OS_DATA_FOLDER, folder) ? opendir(folder) : NULL;
    if (directory == NULL) {
        return 0;
    }
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(directory)) != NULL;) {
        const bool is_record = strncmp(entry->d_name, PREFIX, strlen(PREFIX)) == 0;
        const uint16_t port =
            is_record ? (uint16_t)strtol(entry->d_name + strlen(PREFIX), NULL, 10) : 0;
        FILE *file = port != 0 ? lock_record(port) : NULL;
        if (file != NULL) {
            LeaseRecord record;
            const bool stale = read_record(file, &record);
            count += stale;
            lease_record_close(file,
                               stale && gateway != NULL && remove_lease(gateway, &record, port));
        }
    }
    closedir(directory);
    return count;
}

bool lease_records_exist(void) {
    return visit_stale_records(NULL) > 0;
}

void lease_records_clean_up(Gateway *gateway) {
    visit_stale_records(gateway);
}
