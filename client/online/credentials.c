#include "client/online/credentials.h"

#include "client/storage/owner_keys.h"
#include "client/storage/player.h"
#include "client/storage/tickets.h"
#include "shared/net/player_key.h"

#include <string.h>

/* The rooms' keys are the first player's. A second window that showed one would own the room. */
static bool keeps_owner_keys(const Credentials *credentials) {
    return credentials->note.number == 0;
}

void credentials_show(Credentials *credentials, const char *folder, ConnectionOptions *options) {
    if (memcmp(&credentials->first, &(PlayerSecret){0}, sizeof credentials->first) == 0) {
        secure_random(&credentials->first, sizeof credentials->first);
    }
    if (folder != NULL) {
        /* It is read each time, because another window may have replaced the player. A problem
         * with it was reported at launch. */
        player_load_secret(folder, &credentials->first, &(FileProblem){0});
        held_seat_claim(&credentials->note, folder);
        ticket_find(folder, &options->server, &options->join.ticket);
        if (keeps_owner_keys(credentials)) {
            options->join.owner_key = owner_key_find(folder, &options->server);
        }
    }
    credentials->own = player_secret_numbered(&credentials->first, credentials->note.number);
    credentials->saved_ticket = (Ticket){0};
    credentials->saved_owner_key = (Token){0};
    options->secret = &credentials->own;
}

void credentials_keep(Credentials *credentials, const char *folder, const Connection *connection) {
    const Admission *admission = session_admission(connection_session(connection));
    const Ticket *ticket = &admission->ticket;
    const Token *key = &admission->owner_key;
    HeldSeat seat;
    if (folder == NULL || !connection_held_seat(connection, &seat)) {
        return;
    }
    if (ticket_is_set(ticket) && memcmp(ticket, &credentials->saved_ticket, sizeof *ticket) != 0) {
        credentials->saved_ticket = *ticket;
        ticket_keep(folder, &seat.server, ticket);
    }
    if (admission->is_owner && keeps_owner_keys(credentials) &&
        memcmp(key, &credentials->saved_owner_key, sizeof *key) != 0) {
        credentials->saved_owner_key = *key;
        owner_key_keep(folder, &seat.server, *key);
    }
}

void credentials_become_next(Credentials *credentials, const char *folder) {
    if (folder != NULL) {
        held_seat_claim_next(&credentials->note, folder);
    } else {
        credentials->note.number++;
    }
}
