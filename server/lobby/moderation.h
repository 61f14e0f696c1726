/* What a server's operator may see and do: list players and rooms, remove and ban, and make an
 * announcement. Like the rest of the lobby, it has no clock and does no I/O. */
#pragma once

#include "server/lobby/lobby.h"
#include "shared/protocol/announcement.h"

enum { BAN_DAYS = 30, BAN_LIMIT = 10000, ANNOUNCEMENT_SECONDS = 15 };

typedef struct PlayerInfo {
    uint32_t id, room;
    int ping_ms;
    Ip address;
    Name name;
    bool seated, connected;
} PlayerInfo;

typedef struct RoomInfo {
    const char *kind; /* "quick", "solo" or "private" */
    uint32_t id;
    int players;
    /* Each by Side. */
    int points[2];
    Name names[2];
    bool seated[2];
} RoomInfo;

/* These fill in lobby_players and lobby_rooms entries, and return that number. */
int lobby_list_players(const Lobby *lobby, PlayerInfo *players);
int lobby_list_rooms(const Lobby *lobby, RoomInfo *rooms);
bool lobby_find_player(const Lobby *lobby, uint32_t id, PlayerInfo *player);
/* Held seats do not count. */
int lobby_connected_from(const Lobby *lobby, IpRange range);

/* Tells the player, and ends their token and their ticket. */
void lobby_kick(Lobby *lobby, uint32_t id, Micros now);
/* Kicks everyone in the range too. A ban on the same range is replaced. False at BAN_LIMIT. */
bool lobby_ban(Lobby *lobby, const Ban *ban, Micros now);
/* False if there is no ban on exactly that range. */
bool lobby_unban(Lobby *lobby, IpRange range, Micros now);
/* Tells the lobby the Unix time, so that no ban outlasts its `ends_at_s`. Call it after restoring
 * the bans, and then now and again, since the monotonic clock stands still while a machine sleeps.
 */
void lobby_follow_calendar(Lobby *lobby, int64_t calendar_s, Micros now);
/* The bans in force. The list lasts until the next call that changes it. */
const Ban *lobby_bans(Lobby *lobby, int *count, Micros now);
/* A ban that covers the address, or NULL. */
const Ban *lobby_find_ban(const Lobby *lobby, Ip address, Micros now);

bool lobby_has_revoked(const Lobby *lobby, const Ticket *ticket);

/* Shows it to everyone for ANNOUNCEMENT_SECONDS, in place of any earlier one. */
void lobby_announce(Lobby *lobby, const Announcement *announcement, Micros now);
