#include "shared/net/connect_gate.h"

#include "shared/base/minmax.h"
#include "shared/net/secrets.h"

#include <stdlib.h>

/* However few players an address may have, each needs several links to ride out an outage. */
enum { FEWEST_PER_ADDRESS = 16 };

bool connect_gate_open(ConnectGate *gate, int link_count, int max_per_address) {
    gate->free_links = calloc((size_t)link_count, sizeof *gate->free_links);
    gate->pending = calloc((size_t)link_count, sizeof *gate->pending);
    if (gate->free_links == NULL || gate->pending == NULL) {
        return false;
    }
    for (; gate->free_count < link_count; gate->free_count++) {
        gate->free_links[gate->free_count] = link_count - 1 - gate->free_count;
    }
    if (max_per_address > 0) {
        gate->per_address = (int)max64(max_per_address, FEWEST_PER_ADDRESS);
        gate->connects.gap_us = 4 * SECOND / gate->per_address;
        gate->connects.burst = 2 * gate->per_address;
        secure_random(&gate->connects.key, sizeof gate->connects.key);
    }
    return true;
}

void connect_gate_close(ConnectGate *gate) {
    free(gate->free_links);
    free(gate->pending);
}

static ConnectResult rejected(Rejection rejection) {
    return (ConnectResult){.kind = CONNECT_REJECTED, .rejection = rejection};
}

/* The oldest pending connection in a scope of `ip` that has no room for another, or NULL. */
static const PendingConnection *oldest_in_full_scope(const ConnectGate *gate, Ip ip) {
    for (AddressScope scope = 0; gate->per_address > 0 && scope < SCOPE_COUNT; scope++) {
        const IpRange range = scope_range(ip, scope);
        const PendingConnection *oldest = NULL;
        int count = 0;
        for (int i = gate->pending_count - 1; i >= 0; i--) {
            if (ip_in_range(gate->pending[i].ip, range)) {
                oldest = &gate->pending[i];
                count++;
            }
        }
        if (count >= gate->per_address * scope_factor(scope)) {
            return oldest;
        }
    }
    return NULL;
}

ConnectResult connect_gate_check(ConnectGate *gate, Ip ip, Micros now) {
    ConnectResult result = {.kind = CONNECT_ACCEPTED};
    const PendingConnection *neighbour = oldest_in_full_scope(gate, ip);
    if (neighbour != NULL || gate->free_count == 0) {
        const PendingConnection *oldest = neighbour != NULL ? neighbour : gate->pending;
        if (gate->pending_count == 0 || now - oldest->since < PENDING_GRACE_US) {
            return rejected(REJECTION_CROWDED);
        }
        result = (ConnectResult){.kind = CONNECT_DISPLACING, .link = oldest->link};
    }
    if (gate->per_address > 0) {
        if (!address_rate_has_room(&gate->connects, ip, now)) {
            return rejected(REJECTION_RATE);
        }
        address_rate_spend(&gate->connects, ip, now);
    }
    return result;
}

int connect_gate_enter(ConnectGate *gate, Ip ip, Micros now) {
    const int link = gate->free_links[--gate->free_count];
    gate->pending[gate->pending_count++] = (PendingConnection){ip, link, now};
    return link;
}

void connect_gate_admit(ConnectGate *gate, int link) {
    for (int i = 0; i < gate->pending_count; i++) {
        if (gate->pending[i].link == link) {
            gate->pending_count--;
            memmove(&gate->pending[i], &gate->pending[i + 1],
                    (size_t)(gate->pending_count - i) * sizeof(PendingConnection));
            return;
        }
    }
}

void connect_gate_free(ConnectGate *gate, int link) {
    connect_gate_admit(gate, link);
    gate->free_links[gate->free_count++] = link;
}
