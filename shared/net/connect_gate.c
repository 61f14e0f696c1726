#include "shared/net/connect_gate.h"

#include "shared/base/minmax.h"
#include "shared/base/rate_limit.h"
#include "shared/net/bytes.h"
#include "shared/net/libraries.h"

#include <string.h>

#define COOKIE_EPOCH_US (10 * SECOND)

/* However few players an address may have, each needs several links to ride out an outage. */
enum { FEWEST_PER_ADDRESS = 16 };

void connect_gate_open(ConnectGate *gate, int slots, int max_per_address) {
    libraries_start();
    crypto_shorthash_keygen(gate->key);
    gate->per_address = max_per_address == 0
                            ? 0
                            : (int)clamp64(max_per_address, FEWEST_PER_ADDRESS, HOST_MAX_SLOTS);
    while (gate->free_count < slots) {
        gate->free_slots[gate->free_count] = slots - 1 - gate->free_count;
        gate->free_count++;
    }
}

static uint32_t keyed_hash(const ConnectGate *gate, const uint8_t *bytes, size_t size) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, bytes, size, gate->key);
    return (uint32_t)bytes_get(hash, 4);
}

uint32_t connect_gate_cookie(const ConnectGate *gate, NetAddress address, Micros now) {
    uint8_t bytes[16 + 2 + 8];
    memcpy(bytes, &address.ip, 16);
    bytes_put(bytes + 16, 2, address.port);
    bytes_put(bytes + 18, 8, (uint64_t)((now + COOKIE_EPOCH_US) / COOKIE_EPOCH_US));
    return keyed_hash(gate, bytes, sizeof bytes);
}

static bool within_rate_limit(ConnectGate *gate, Ip ip, Micros now) {
    Micros *rate_limit =
        &gate->rate_limits[keyed_hash(gate, (const uint8_t *)&ip, sizeof ip) % GATE_RATE_BUCKETS];
    return gate->per_address == 0 || rate_limit_allows(rate_limit, 4 * SECOND / gate->per_address,
                                                       2 * gate->per_address, now);
}

static ConnectResult rejected(Rejection rejection) {
    return (ConnectResult){.kind = CONNECT_REJECTED, .rejection = rejection};
}

ConnectResult connect_gate_check(ConnectGate *gate, NetAddress from, const Frame *connect,
                                 Micros now) {
    if (connect->cookie != connect_gate_cookie(gate, from, now) &&
        connect->cookie != connect_gate_cookie(gate, from, now - COOKIE_EPOCH_US)) {
        return rejected(REJECTION_COOKIE);
    }
    const PendingConnection *oldest_neighbour = NULL;
    int neighbours = 0;
    for (int i = gate->pending_count - 1; i >= 0; i--) {
        const PendingConnection *connection = &gate->pending[i];
        if (ip_equal(connection->address.ip, from.ip)) {
            if (connection->address.port == from.port &&
                connection->connect_id == connect->connect_id) {
                return (ConnectResult){.kind = CONNECT_REPEATED, .slot = connection->slot};
            }
            oldest_neighbour = connection;
            neighbours++;
        }
    }
    ConnectResult result = {.kind = CONNECT_ACCEPTED};
    const bool address_full = gate->per_address > 0 && neighbours >= gate->per_address;
    if (address_full || gate->free_count == 0) {
        const PendingConnection *oldest = address_full ? oldest_neighbour : gate->pending;
        if (gate->pending_count == 0 || now - oldest->since < PENDING_GRACE_US) {
            return rejected(REJECTION_CROWDED);
        }
        result = (ConnectResult){.kind = CONNECT_DISPLACING, .slot = oldest->slot};
    }
    return within_rate_limit(gate, from.ip, now) ? result : rejected(REJECTION_RATE);
}

int connect_gate_enter(ConnectGate *gate, NetAddress from, const Frame *connect, Micros now) {
    const int slot = gate->free_slots[--gate->free_count];
    gate->pending[gate->pending_count++] =
        (PendingConnection){from, connect->connect_id, slot, now};
    return slot;
}

void connect_gate_admit(ConnectGate *gate, int slot) {
    for (int i = 0; i < gate->pending_count; i++) {
        if (gate->pending[i].slot == slot) {
            gate->pending_count--;
            memmove(&gate->pending[i], &gate->pending[i + 1],
                    (size_t)(gate->pending_count - i) * sizeof(PendingConnection));
            return;
        }
    }
}

void connect_gate_free(ConnectGate *gate, int slot) {
    connect_gate_admit(gate, slot);
    gate->free_slots[gate->free_count++] = slot;
}
