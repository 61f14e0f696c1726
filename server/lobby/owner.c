/* Whoever opened a private room, or shows its owner key, is its owner. While no owner is connected,
 * the member who has been there longest may remove people, and nothing more. */
#include "server/lobby/parts.h"

#include <string.h>

static const Micros BARRED_US = 600 * SECOND;

static bool outranks(const Member *member, const Member *other) {
    return other == NULL ||
           (member->is_owner != other->is_owner ? member->is_owner : member->id < other->id);
}

void owner_update_moderator(Room *room) {
    if (room->kind != ROOM_PRIVATE || room->moderator_revision == room->revision) {
        return;
    }
    room->moderator_revision = room->revision;
    room->moderator = NULL;
    for (Member *member = room->members; member != NULL; member = member->next) {
        if (member->link != NO_LINK && outranks(member, room->moderator)) {
            room->moderator = member;
        }
    }
}

static bool same_subscriber(Ip a, Ip b) {
    return ip_in_range(a, scope_range(b, SCOPE_SUBSCRIBER));
}

bool owner_has_barred(const Room *room, Ip address, Micros now) {
    bool barred = false;
    for (const Removal *each = room->removals; each < room->removals + REMOVALS_KEPT; each++) {
        barred |= now < each->until_us && same_subscriber(address, each->address);
    }
    return barred;
}

/* An address that others in the room share, as in an office, is not barred. */
static void bar_address(Room *room, Ip address, Micros now) {
    for (const Member *member = room->members; member != NULL; member = member->next) {
        if (same_subscriber(member->address, address)) {
            return;
        }
    }
    memmove(room->removals + 1, room->removals, sizeof room->removals - sizeof(Removal));
    room->removals[0] = (Removal){address, now + BARRED_US};
}

void owner_remove_person(Lobby *lobby, const Member *remover, uint32_t id, Micros now) {
    for (Member *member = remover->room->members; member != NULL; member = member->next) {
        if (member->id == id && member != remover && !member->is_owner) {
            const Ip address = member->address;
            member_dismiss(lobby, member, REFUSAL_REMOVED, now);
            bar_address(remover->room, address, now);
            return;
        }
    }
}
