#include "server/lobby/moderation.h"

#include "server/lobby/parts.h"

#include <stdlib.h>
#include <string.h>

/* Past this, the oldest revoked ticket is forgotten. */
enum { REVOKED_LIMIT = 10000 };

static PlayerInfo describe_player(const Member *member) {
    const Micros round_trip_us = member_event(member, LOBBY_ROUND_TRIP).round_trip_us;
    return (PlayerInfo){.id = member->id,
                        .room = member->room->id,
                        .ping_ms = (int)(round_trip_us / MILLISECOND),
                        .address = member->address,
                        .name = member->name,
                        .seated = member->side != SIDE_NONE,
                        .connected = member_has_link(member)};
}

int lobby_list_players(const Lobby *lobby, PlayerInfo *players) {
    int count = 0;
    for (int i = 0; i < lobby->rooms.count; i++) {
        for (const Member *member = room_at(lobby, i)->members; member; member = member->next) {
            if (member->client != NULL) {
                players[count++] = describe_player(member);
            }
        }
    }
    return count;
}

int lobby_list_rooms(const Lobby *lobby, RoomInfo *rooms) {
    static const char *const KINDS[] = {
        [ROOM_QUICK] = "quick", [ROOM_SOLO] = "solo", [ROOM_PRIVATE] = "private"};
    for (int i = 0; i < lobby->rooms.count; i++) {
        const Room *room = room_at(lobby, i);
        const Court *court = room->courts;
        rooms[i] = (RoomInfo){KINDS[room->kind], room->id, .players = room->client_count};
        for (Side side = 0; side < SIDE_NONE; side++) {
            rooms[i].points[side] = match_last_event(&court->match)->score.points[side];
            rooms[i].seated[side] = court->seats[side] != NULL;
            rooms[i].names[side] =
                court->seats[side] != NULL ? court->seats[side]->name : (Name){0};
        }
    }
    return lobby->rooms.count;
}

static Member *find_member(const Lobby *lobby, uint32_t id) {
    for (int i = 0; i < lobby->rooms.count; i++) {
        for (Member *member = room_at(lobby, i)->members; member != NULL; member = member->next) {
            if (member->id == id) {
                return member;
            }
        }
    }
    return NULL;
}

bool lobby_find_player(const Lobby *lobby, uint32_t id, PlayerInfo *player) {
    const Member *member = find_member(lobby, id);
    if (member != NULL) {
        *player = describe_player(member);
    }
    return member != NULL;
}

int lobby_connected_from(const Lobby *lobby, IpRange range) {
    int count = 0;
    for (LinkId link = 0; link < lobby->options.link_count; link++) {
        const Member *member = lobby->links[link].member;
        count += member != NULL && ip_in_range(member->address, range);
    }
    return count;
}

static void add_revoked(Lobby *lobby, uint64_t id) {
    if (lobby->revoked == NULL && (lobby->revoked = calloc(REVOKED_LIMIT, sizeof id)) == NULL) {
        return;
    }
    if (lobby->revoked_count == REVOKED_LIMIT) {
        memmove(lobby->revoked, lobby->revoked + 1, (size_t)--lobby->revoked_count * sizeof id);
    }
    lobby->revoked[lobby->revoked_count++] = id;
}

static void save_revoked(const Lobby *lobby) {
    const LobbyStorage *storage = &lobby->options.storage;
    if (lobby->revoked_count > 0 && storage->keep_revoked != NULL) {
        storage->keep_revoked(storage->context, lobby->revoked, lobby->revoked_count);
    }
}

void lobby_restore_revoked(Lobby *lobby, const uint64_t *ids, int count) {
    for (int i = 0; i < count; i++) {
        add_revoked(lobby, ids[i]);
    }
}

bool lobby_has_revoked(const Lobby *lobby, const Ticket *ticket) {
    for (int i = 0; i < lobby->revoked_count; i++) {
        if (lobby->revoked[i] == ticket->id) {
            return true;
        }
    }
    return false;
}

/* The room is saved at once, so that the operator can be told when the change is on the disk. */
static void expel(Lobby *lobby, Member *member, Refusal reason, Micros now) {
    Room *room = member->room;
    if (ticket_is_set(&member->ticket)) {
        add_revoked(lobby, member->ticket.id);
    }
    member_dismiss(lobby, member, reason, (Ip){0}, now);
    room_publish(lobby, room);
    unsaved_flush(lobby);
}

void lobby_kick(Lobby *lobby, uint32_t id, Micros now) {
    Member *member = find_member(lobby, id);
    if (member != NULL) {
        expel(lobby, member, REFUSAL_KICKED, now);
        save_revoked(lobby);
    }
}

static Member *first_member_in(const Room *room, IpRange range) {
    Member *member = room->members;
    while (member != NULL && !ip_in_range(member->address, range)) {
        member = member->next;
    }
    return member;
}

/* Removing a member wakes its room, which may put another room in that place of the heap. */
static void remove_everyone_in(Lobby *lobby, IpRange range, Micros now) {
    for (int i = 0; i < lobby->rooms.count; i++) {
        for (Member *member; (member = first_member_in(room_at(lobby, i), range)) != NULL;) {
            expel(lobby, member, REFUSAL_BANNED, now);
        }
    }
}

/* Drops the bans that have expired, and any on `range`. True if there was one on it. */
static bool drop_bans(Lobby *lobby, const IpRange *range, Micros now) {
    bool found = false;
    int kept = 0;
    for (int i = 0; i < lobby->ban_count; i++) {
        const Ban *ban = &lobby->bans[i];
        if (ban->until_us <= now) {
            continue;
        }
        if (range != NULL && ban->range.bits == range->bits && ip_in_range(range->ip, ban->range)) {
            found = true;
        } else {
            lobby->bans[kept++] = *ban;
        }
    }
    lobby->ban_count = kept;
    return found;
}

static bool add_ban(Lobby *lobby, const Ban *ban) {
    if (lobby->bans == NULL) {
        lobby->bans = calloc(BAN_LIMIT, sizeof(Ban));
    }
    if (lobby->bans == NULL || lobby->ban_count == BAN_LIMIT) {
        return false;
    }
    lobby->bans[lobby->ban_count++] = *ban;
    return true;
}

static void save_bans(const Lobby *lobby) {
    const LobbyStorage *storage = &lobby->options.storage;
    if (storage->keep_bans != NULL) {
        storage->keep_bans(storage->context, lobby->bans, lobby->ban_count);
    }
}

bool lobby_ban(Lobby *lobby, const Ban *ban, Micros now) {
    drop_bans(lobby, &ban->range, now);
    if (!add_ban(lobby, ban)) {
        return false;
    }
    save_bans(lobby);
    remove_everyone_in(lobby, ban->range, now);
    save_revoked(lobby);
    return true;
}

bool lobby_unban(Lobby *lobby, IpRange range, Micros now) {
    const bool found = drop_bans(lobby, &range, now);
    if (found) {
        save_bans(lobby);
    }
    return found;
}

void lobby_follow_calendar(Lobby *lobby, int64_t calendar_s, Micros now) {
    for (int i = 0; i < lobby->ban_count; i++) {
        Ban *ban = &lobby->bans[i];
        ban->until_us = min64(ban->until_us, now + (ban->ends_at_s - calendar_s) * SECOND);
    }
}

const Ban *lobby_bans(Lobby *lobby, int *count, Micros now) {
    drop_bans(lobby, NULL, now);
    *count = lobby->ban_count;
    return lobby->bans;
}

const Ban *lobby_find_ban(const Lobby *lobby, Ip address, Micros now) {
    for (int i = 0; i < lobby->ban_count; i++) {
        if (lobby->bans[i].until_us > now && ip_in_range(address, lobby->bans[i].range)) {
            return &lobby->bans[i];
        }
    }
    return NULL;
}

void lobby_restore_bans(Lobby *lobby, const Ban *bans, int count) {
    for (int i = 0; i < count; i++) {
        add_ban(lobby, &bans[i]);
    }
}

void lobby_announce(Lobby *lobby, const Announcement *announcement, Micros now) {
    lobby->announcement = *announcement;
    lobby->announcement_ends_us = now + ANNOUNCEMENT_SECONDS * SECOND;
}
