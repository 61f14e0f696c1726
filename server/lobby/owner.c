/* Whoever opened a private room, or shows its owner key, is its owner. While no owner is connected,
 * the member who has been there longest may remove people, and nothing more. */
#include "server/lobby/parts.h"

static bool is_owner(const KeyHash *owner, const Token *owner_key, const KeyHash *person,
                     const Join *join) {
    return key_hash_equal(person, owner) ||
           (token_is_set(owner_key) && token_equal(&join->owner_key, owner_key));
}

bool owner_recognise(const Room *room, const KeyHash *person, const Join *join) {
    return is_owner(&room->owner, &room->owner_key, person, join);
}

bool owner_of_invite(const SavedInvite *invite, const KeyHash *person, const Join *join) {
    return is_owner(&invite->owner, &invite->owner_key, person, join);
}

static bool outranks(const Member *member, const Member *other) {
    if (other == NULL) {
        return true;
    }
    return member->is_owner != other->is_owner ? member->is_owner : member->id < other->id;
}

void owner_update(Room *room) {
    room->moderator = NULL;
    room->owner_away = room_is_private(room);
    for (Member *member = room->members; member != NULL; member = member->next) {
        if (!room_is_private(room) || !member_has_link(member)) {
            continue;
        }
        if (member->is_owner && !key_hash_is_set(&room->owner)) {
            room->owner = member->person->hash;
        }
        if (!member->onlooker && outranks(member, room->moderator)) {
            room->moderator = member;
        }
        if (member->is_owner && !member->client->status.hidden) {
            room->owner_away = false;
        }
    }
}

/* An address that others in the room share, as in an office, is not barred. */
static Ip address_to_bar(const Member *removed) {
    const IpRange subscriber = scope_range(removed->address, SCOPE_SUBSCRIBER);
    for (const Member *member = removed->room->members; member != NULL; member = member->next) {
        if (member != removed && !member->has_left && ip_in_range(member->address, subscriber)) {
            return (Ip){0};
        }
    }
    return removed->address;
}

void owner_remove_person(Lobby *lobby, const Member *remover, uint32_t id, Micros now) {
    for (Member *member = remover->room->members; member != NULL; member = member->next) {
        if (member->id == id && member != remover && !member->is_owner) {
            member_dismiss(lobby, member, REFUSAL_REMOVED, address_to_bar(member), now);
            return;
        }
    }
}
