/* Whoever opened a private room, or shows its owner key, is its owner. While no owner is connected,
 * the member who has been there longest may remove people, and nothing more. */
#include "server/lobby/parts.h"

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

void owner_remove_person(Lobby *lobby, const Member *remover, uint32_t id, Micros now) {
    for (Member *member = remover->room->members; member != NULL; member = member->next) {
        if (member->id == id && member != remover && !member->is_owner) {
            member_dismiss(lobby, member, REFUSAL_REMOVED, now);
            return;
        }
    }
}
