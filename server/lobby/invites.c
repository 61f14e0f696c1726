/* A private room's code and key, and the dormant room that the key can wake. */
#include "server/lobby/index.h"
#include "server/lobby/parts.h"
#include "shared/base/address_limit.h"

static RoomCode draw_code(Lobby *lobby) {
    RoomCode code = 0;
    do {
        lobby_secure_random(lobby, &code, sizeof code);
        code %= 1U << ROOM_CODE_BITS;
    } while (index_find(&lobby->by_code, code) != NULL);
    return code;
}

/* For the room's present code. Without storage an invite ends with its room, and needs no key. */
static void draw_key(Lobby *lobby, Room *room) {
    room->invite_key = (RoomKey){0};
    if (lobby->options.storage.keep_invite != NULL) {
        lobby_secure_random(lobby, &room->invite_key, sizeof room->invite_key);
    }
    if (lobby->options.signed_invites) {
        room->invite_key = signed_invite_key(lobby, room->code, room->invite_key);
        room->owner_key = signed_invite_owner_key(lobby, &room->invite_key);
    }
}

/* If memory runs out here, the room goes on with a code that admits nobody. */
static void change_code(Lobby *lobby, Room *room, RoomCode code) {
    invite_unlist(lobby, room);
    room->code = code;
    index_add(&lobby->by_code, room);
}

bool invite_draw(Lobby *lobby, Room *room) {
    const LobbyOptions *options = &lobby->options;
    lobby_secure_random(lobby, &room->owner_key, sizeof room->owner_key);
    if (options->hosted) {
        room->code = options->hosted_code;
        room->invite_key = options->hosted_key;
    } else {
        room->code = draw_code(lobby);
        draw_key(lobby, room);
    }
    return index_add(&lobby->by_code, room);
}

void invite_unlist(Lobby *lobby, Room *room) {
    if (index_find(&lobby->by_code, room->code) == room) {
        index_remove(&lobby->by_code, room);
    }
}

void room_new_invite(Lobby *lobby, Room *room) {
    const LobbyStorage *storage = &lobby->options.storage;
    if (storage->forget_invite != NULL && room_key_equal(&room->invite_key, &room->kept.key)) {
        storage->forget_invite(storage->context, &room->invite_key);
    }
    const RoomCode code = draw_code(lobby);
    dismissals_change_code(lobby, room->code, code);
    change_code(lobby, room, code);
    draw_key(lobby, room);
    if (lobby->options.hosted) {
        lobby->options.hosted_code = room->code;
        lobby->options.hosted_key = room->invite_key;
    }
    room->revision++;
    room->roster_revision++;
}

void invite_adopt(Lobby *lobby, Room *room, const SavedInvite *invite) {
    /* Another room may have drawn this code meanwhile. The key then finds this one. */
    if (index_find(&lobby->by_code, invite->code) == NULL) {
        change_code(lobby, room, invite->code);
    }
    room->invite_key = invite->key;
    room->owner_key = invite->owner_key;
    room->owner = invite->owner;
    room->creator = invite->creator;
    room->rotation = (Rotation)invite->rotation;
    room->kept = (SavedInvite){.key = invite->key};
}

SavedInvite invite_of(const Room *room) {
    return (SavedInvite){.code = room->code,
                         .key = room->invite_key,
                         .owner_key = room->owner_key,
                         .owner = room->owner,
                         .creator = scope_range(room->creator, SCOPE_SITE).ip,
                         .rules = room->next_rules,
                         .rotation = (uint8_t)room->rotation,
                         .level = (uint8_t)room->level,
                         .table = room->table.saved};
}

void invite_keep(Lobby *lobby, Room *room, bool renew) {
    const LobbyStorage *storage = &lobby->options.storage;
    if (!room_is_private(room) || storage->keep_invite == NULL) {
        return;
    }
    const SavedInvite invite = invite_of(room);
    const SavedInvite *kept = &room->kept;
    const bool is_new = !room_key_equal(&invite.key, &kept->key);
    if (renew || is_new || !rules_equal(invite.rules, kept->rules) ||
        invite.rotation != kept->rotation || invite.level != kept->level ||
        invite.table.size != kept->table.size || invite.table.matches != kept->table.matches ||
        !token_equal(&invite.owner_key, &kept->owner_key) ||
        !key_hash_equal(&invite.owner, &kept->owner)) {
        room->kept = invite;
        storage->keep_invite(storage->context, &invite, is_new);
    }
}

static Room *find_by_key(const Lobby *lobby, const RoomKey *key) {
    for (int i = 0; i < lobby->rooms.count; i++) {
        if (room_key_equal(&room_at(lobby, i)->invite_key, key)) {
            return room_at(lobby, i);
        }
    }
    for (int i = 0; i < lobby->remembered.count; i++) {
        if (room_key_equal(&remembered_at(lobby, i)->room->invite_key, key)) {
            return remembered_at(lobby, i)->room;
        }
    }
    return NULL;
}

/* A signed invite that the storage lacks opens a room with the server's own rules. */
static Lookup find_stored_or_signed(Lobby *lobby, const Peer *peer, const Join *join,
                                    JoinTarget *to) {
    SavedInvite *invite = &to->invite;
    const LobbyOptions *options = &lobby->options;
    const Lookup lookup =
        options->storage.find_invite(options->storage.context, &join->key, invite, &to->rows);
    if (lookup != LOOKUP_MISSING || !options->signed_invites ||
        !signed_invite_is_valid(lobby, join->code, &join->key)) {
        return lookup;
    }
    *invite = (SavedInvite){.code = join->code,
                            .key = join->key,
                            .owner_key = signed_invite_owner_key(lobby, &join->key),
                            .creator = peer->address};
    return LOOKUP_FOUND;
}

/* A hosted game's room is opened afresh by its host, and takes only its table from the storage. */
static Lookup find_hosted_table(const Lobby *lobby, JoinTarget *to) {
    const LobbyStorage *storage = &lobby->options.storage;
    if (to->room != NULL || storage->find_invite == NULL) {
        return LOOKUP_FOUND;
    }
    const Lookup lookup =
        storage->find_invite(storage->context, &lobby->options.hosted_key, &to->invite, &to->rows);
    if (lookup == LOOKUP_MISSING) {
        to->invite = (SavedInvite){0};
    }
    return lookup == LOOKUP_PENDING ? LOOKUP_PENDING : LOOKUP_FOUND;
}

Lookup invite_find(Lobby *lobby, Peer *peer, const Join *join, JoinTarget *to) {
    const LobbyOptions *options = &lobby->options;
    const bool has_key = room_key_is_set(&join->key);
    to->room = index_find(&lobby->by_code, join->code);
    if (options->hosted) {
        /* A guest with yesterday's link could otherwise be first in, and so own the room. The
         * address proves nothing, since a tunnel's guests may arrive from loopback. */
        if (token_is_set(&options->host_token) && lobby->room_count == 0 &&
            !token_equal(&join->owner_key, &options->host_token)) {
            return LOOKUP_PENDING;
        }
        return join->code == options->hosted_code &&
                       (!has_key || room_key_equal(&join->key, &options->hosted_key))
                   ? find_hosted_table(lobby, to)
                   : LOOKUP_MISSING;
    }
    if (to->room != NULL && (!has_key || room_key_equal(&join->key, &to->room->invite_key))) {
        return LOOKUP_FOUND;
    }
    /* A link gets one lookup, so that it cannot keep the disk busy. */
    const bool changed_key =
        room_key_is_set(&peer->asked_key) && !room_key_equal(&peer->asked_key, &join->key);
    if (!has_key || changed_key || options->storage.find_invite == NULL) {
        return LOOKUP_MISSING;
    }
    peer->asked_key = join->key;
    const Lookup lookup = find_stored_or_signed(lobby, peer, join, to);
    to->room = lookup == LOOKUP_FOUND ? find_by_key(lobby, &join->key) : NULL;
    to->stored = to->room == NULL;
    return lookup == LOOKUP_FOUND && !rules_valid(to->invite.rules) ? LOOKUP_MISSING : lookup;
}
