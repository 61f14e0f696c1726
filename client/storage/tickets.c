#include "client/storage/tickets.h"

#include "client/storage/file.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A file is this line, the server as an invite with no code, and the ticket in hexadecimal. */
#define HEADER "pong ticket 1\n"
#define FOLDER "%s/tickets"

enum { TICKET_DIGITS = 48, FILE_LIMIT = sizeof HEADER + INVITE_SIZE + TICKET_DIGITS + 2 };

typedef struct Entry {
    char path[OS_PATH_SIZE];
    Invite server;
    Ticket ticket;
} Entry;

static bool parse(char *text, Entry *entry) {
    char *server = text + strlen(HEADER);
    char *digits = strncmp(text, HEADER, strlen(HEADER)) == 0 ? strchr(server, '\n') : NULL;
    if (digits == NULL || strspn(digits + 1, "0123456789abcdef") != TICKET_DIGITS) {
        return false;
    }
    *digits++ = '\0';
    entry->ticket = (Ticket){0};
    for (size_t i = 0; i < TICKET_DIGITS / 2; i++) {
        const char pair[] = {digits[2 * i], digits[2 * i + 1], '\0'};
        const uint8_t byte = (uint8_t)strtoul(pair, NULL, 16);
        if (i < sizeof entry->ticket.id) {
            entry->ticket.id = entry->ticket.id << 8 | byte;
        } else {
            entry->ticket.tag[i - sizeof entry->ticket.id] = byte;
        }
    }
    return invite_parse(server, &entry->server) == NULL && entry->server.has_fingerprint;
}

static bool matches(const Invite *known, const Invite *wanted) {
    return wanted->has_fingerprint
               ? memcmp(&known->fingerprint, &wanted->fingerprint, sizeof(Fingerprint)) == 0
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
        size_t size;
        char *text = file_path(entry->path, FOLDER "/%s", folder, file->d_name)
                         ? (char *)file_read(entry->path, FILE_LIMIT, &size)
                         : NULL;
        found = text != NULL && size > strlen(HEADER) && parse(text, entry) &&
                matches(&entry->server, server);
        free(text);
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
    char invite[INVITE_SIZE], text[FILE_LIMIT];
    invite_format(&known, invite);
    int size = snprintf(text, sizeof text, HEADER "%s\n%016" PRIx64, invite, ticket->id);
    for (size_t i = 0; i < sizeof ticket->tag; i++) {
        size += snprintf(text + size, sizeof text - (size_t)size, "%02x", ticket->tag[i]);
    }
    text[size++] = '\n';
    /* A server with two addresses gives the same ticket at both, so the name covers the address. */
    uint32_t name = 0;
    for (int i = 0; i < size; i++) {
        name = name * 31 + (uint8_t)text[i];
    }
    if (file_path(entry.path, FOLDER "/%08" PRIx32, folder, name)) {
        file_write(entry.path, text, (size_t)size);
    }
}
