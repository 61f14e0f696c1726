/* The part of records.h about people. A person's id differs from server to server, so a friend is
 * known by their id where they have been met, and by their name anywhere else. */
#include "client/storage/records.h"

#include <string.h>

FriendId friend_id(const Fingerprint *server, PersonId person) {
    FriendId id = {.person = person};
    for (size_t i = 0; i < sizeof id.server; i++) {
        id.server = id.server << 8 | server->bytes[i];
    }
    return id;
}

/* Who this friend is on that server, or 0 if they have not been met there. */
static PersonId person_on(const FriendRecord *friend, uint32_t server) {
    for (int i = 0; i < FRIEND_SERVERS; i++) {
        if (friend->ids[i].server == server && friend->ids[i].person != 0) {
            return friend->ids[i].person;
        }
    }
    return 0;
}

/* The person if they are known, or else the latest of that name who is not known to be someone else
 * on this server. `friend_count` if there is neither. */
static int find(const Records *records, FriendId id, const Name *name) {
    int namesake = records->friend_count;
    for (int i = records->friend_count - 1; i >= 0; i--) {
        const PersonId known = person_on(&records->friends[i], id.server);
        if (known != 0 && known == id.person) {
            return i;
        }
        if (known == 0 && strcmp(records->friends[i].name.text, name->text) == 0) {
            namesake = i;
        }
    }
    return namesake;
}

/* In a full list, a newcomer replaces whoever was played least; of several, the longest ago. */
static int least_played(const Records *records) {
    int least = 0;
    for (int i = 1; i < records->friend_count; i++) {
        const WinLoss each = records->friends[i].score;
        const WinLoss fewest = records->friends[least].score;
        least = each.wins + each.losses <= fewest.wins + fewest.losses ? i : least;
    }
    return least;
}

static void put_id_first(FriendRecord *friend, FriendId id) {
    size_t place = 0;
    while (place < FRIEND_SERVERS - 1 && friend->ids[place].server != id.server) {
        place++;
    }
    memmove(friend->ids + 1, friend->ids, place * sizeof id);
    friend->ids[0] = id;
}

void records_count_friend(Records *records, FriendId id, const Name *name, bool won) {
    int index = find(records, id, name);
    FriendRecord played = {0};
    if (index < records->friend_count) {
        played = records->friends[index];
    } else if (index == RECORD_FRIENDS) {
        index = least_played(records);
    } else {
        records->friend_count++;
    }
    played.name = *name;
    win_loss_count(&played.score, won);
    if (id.person != 0) {
        put_id_first(&played, id);
    }
    memmove(records->friends + 1, records->friends, (size_t)index * sizeof played);
    records->friends[0] = played;
}

WinLoss records_against(const Records *records, FriendId id, const Name *name) {
    const int index = find(records, id, name);
    return index < records->friend_count ? records->friends[index].score : (WinLoss){0};
}
