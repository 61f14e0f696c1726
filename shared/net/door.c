#include "shared/net/door.h"

#include "shared/net/bytes.h"
#include "shared/net/libraries.h"
#include "shared/net/pace.h"

#include <string.h>

#define COOKIE_EPOCH_US (10 * SECOND)

/* However few players an address may have, each needs several links to ride out an outage. */
enum { FEWEST_PER_ADDRESS = 16 };

void door_open(Door *door, int slots, int max_per_address) {
    libraries_start();
    crypto_shorthash_keygen(door->key);
    door->per_address = max_per_address == 0
                            ? 0
                            : (int)clamp64(max_per_address, FEWEST_PER_ADDRESS, HOST_MAX_SLOTS);
    while (door->free_count < slots) {
        door->free_slots[door->free_count] = slots - 1 - door->free_count;
        door->free_count++;
    }
}

static uint32_t keyed_hash(const Door *door, const uint8_t *bytes, size_t size) {
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, bytes, size, door->key);
    return (uint32_t)bytes_get(hash, 4);
}

uint32_t door_cookie(const Door *door, NetAddress address, Micros now) {
    uint8_t bytes[4 + 2 + 8];
    memcpy(bytes, &address.ip, 4);
    bytes_put(bytes + 4, 2, address.port);
    bytes_put(bytes + 6, 8, (uint64_t)((now + COOKIE_EPOCH_US) / COOKIE_EPOCH_US));
    return keyed_hash(door, bytes, sizeof bytes);
}

static bool keeps_pace(Door *door, uint32_t ip, Micros now) {
    Micros *pace = &door->paces[keyed_hash(door, (const uint8_t *)&ip, sizeof ip) % DOOR_PACES];
    return door->per_address == 0 ||
           pace_allows(pace, 4 * SECOND / door->per_address, 2 * door->per_address, now);
}

static Knock rejected(Rejection rejection) {
    return (Knock){.kind = KNOCK_REJECTED, .rejection = rejection};
}

Knock door_knock(Door *door, NetAddress from, const Frame *connect, Micros now) {
    if (connect->cookie != door_cookie(door, from, now) &&
        connect->cookie != door_cookie(door, from, now - COOKIE_EPOCH_US)) {
        return rejected(REJECTION_COOKIE);
    }
    const Stranger *oldest_neighbour = NULL;
    int neighbours = 0;
    for (int i = door->stranger_count - 1; i >= 0; i--) {
        const Stranger *stranger = &door->strangers[i];
        if (stranger->address.ip == from.ip) {
            if (stranger->address.port == from.port &&
                stranger->connect_id == connect->connect_id) {
                return (Knock){.kind = KNOCK_REPEATED, .slot = stranger->slot};
            }
            oldest_neighbour = stranger;
            neighbours++;
        }
    }
    Knock knock = {.kind = KNOCK_ROOM};
    const bool address_full = door->per_address > 0 && neighbours >= door->per_address;
    if (address_full || door->free_count == 0) {
        const Stranger *oldest = address_full ? oldest_neighbour : door->strangers;
        if (door->stranger_count == 0 || now - oldest->since < STRANGER_GRACE_US) {
            return rejected(REJECTION_CROWDED);
        }
        knock = (Knock){.kind = KNOCK_DISPLACING, .slot = oldest->slot};
    }
    return keeps_pace(door, from.ip, now) ? knock : rejected(REJECTION_RATE);
}

int door_enter(Door *door, NetAddress from, const Frame *connect, Micros now) {
    const int slot = door->free_slots[--door->free_count];
    door->strangers[door->stranger_count++] = (Stranger){from, connect->connect_id, slot, now};
    return slot;
}

void door_admit(Door *door, int slot) {
    for (int i = 0; i < door->stranger_count; i++) {
        if (door->strangers[i].slot == slot) {
            door->stranger_count--;
            memmove(&door->strangers[i], &door->strangers[i + 1],
                    (size_t)(door->stranger_count - i) * sizeof(Stranger));
            return;
        }
    }
}

void door_free(Door *door, int slot) {
    door_admit(door, slot);
    door->free_slots[door->free_count++] = slot;
}
