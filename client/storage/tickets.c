#include "client/storage/tickets.h"

#include "client/storage/file.h"
#include "client/storage/secret_file.h"

#include <dirent.h>
#include <inttypes.h>
#include <string.h>

#define FOLDER "%s/tickets"

/* The subject is the server, as an invite with no code. The secret is the ticket's id, highest byte
 * first, and its tag. */
static const char HEADING[] = "pong-ticket 1";
enum { ID_BYTES = 8, TICKET_BYTES = sizeof(Ticket) };

typedef struct Entry {
    char path[OS_PATH_SIZE];
    Invite server;
    Ticket ticket;
} Entry;

static bool read_entry(Entry *entry) {
    SecretFile file;
    if (!secret_file_read(entry->path, HEADING, &file, TICKET_BYTES)) {
        return false;
    }
    entry->ticket = (Ticket){0};
    for (int i = 0; i < ID_BYTES; i++) {
        entry->ticket.id = entry->ticket.id << 8 | file.secret[i];
    }
    memcpy(entry->ticket.tag, file.secret + ID_BYTES, sizeof entry->ticket.tag);
    return invite_parse(file.subject, &entry->server) == NULL && entry->server.has_fingerprint;
}

static bool matches(const Invite *known, const Invite *wanted) {
    return wanted->has_fingerprint ? fingerprint_equal(&known->fingerprint, &wanted->fingerprint)
                                   : invite_same_server(known, wanted);
}

/* With `erase`, removes each that matches. Otherwise stops at the first. */
static bool search(const char *folder, const Invite *server, bool erase, Entry *entry) {
    DIR *directory = file_path(entry->path, FOLDER, folder) ? opendir(entry->path) : NULL;
    if (directory == NULL) {
        return false;
    }
    bool found = false;
    for (const struct dirent *file; !found && (file = readdir(directory)) != NULL;) {
        found = file_path(entry->path, FOLDER "/%s", folder, file->d_name) && read_entry(entry) &&
                matches(&entry->server, server);
        if (found && erase) {
            remove(entry->path);
            found = false;
        }
    }
    closedir(directory);
    return found;
}

bool ticket_find(const char *folder, Invite *server, Ticket *ticket) {
    Entry entry;
    if (!search(folder, server, false, &entry)) {
        return false;
    }
    server->has_fingerprint = true;
    server->fingerprint = entry.server.fingerprint;
    *ticket = entry.ticket;
    return true;
}

void ticket_forget(const char *folder, const Invite *server) {
    search(folder, server, true, &(Entry){0});
}

void ticket_keep(const char *folder, const Invite *server, const Ticket *ticket) {
    Invite known = *server;
    known.has_code = known.has_fingerprint = false;
    Entry entry;
    if (search(folder, &known, false, &entry) && matches(&entry.server, server) &&
        memcmp(&entry.ticket, ticket, sizeof *ticket) == 0) {
        return;
    }
    ticket_forget(folder, &known);
    known.has_fingerprint = true;
    SecretFile file = {0};
    invite_format(&known, file.subject);
    for (int i = 0; i < ID_BYTES; i++) {
        file.secret[i] = (uint8_t)(ticket->id >> 8 * (ID_BYTES - 1 - i));
    }
    memcpy(file.secret + ID_BYTES, ticket->tag, sizeof ticket->tag);
    /* A server with two addresses gives the same ticket at both, so the name covers the address. */
    uint64_t name = ticket->id;
    for (const char *at = file.subject; *at != '\0'; at++) {
        name = name * 31 + (uint8_t)*at;
    }
    if (file_path(entry.path, FOLDER "/%016" PRIx64, folder, name)) {
        secret_file_write(entry.path, HEADING, &file, TICKET_BYTES);
    }
}
