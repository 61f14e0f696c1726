#include "server/lobby/parts.h"

#include <string.h>

/* A page holds fewer people if their names are long, so that it fits beside most snapshots. */
enum { PAGE_NAME_BYTES = 240 };

static Place place_of(const Member *member) {
    if (member->side != SIDE_NONE) {
        return (Place)member->side;
    }
    return member->state == MEMBER_QUEUED || member->state == MEMBER_CALLED ? PLACE_QUEUE
                                                                            : PLACE_WATCHING;
}

static int list_members(const Room *room, const Member *listed[PEOPLE_LISTED]) {
    int count = 0;
    for (Place place = 0; place < PLACE_COUNT; place++) {
        for (const Member *member = room->members; member != NULL && count < PEOPLE_LISTED;
             member = member->next) {
            if (place_of(member) == place && member_is_listed(member)) {
                listed[count++] = member;
            }
        }
    }
    return count;
}

void people_fill_page(const Member *member, int first, PeoplePage *page) {
    const Member *listed[PEOPLE_LISTED];
    const bool hears = member_is_listed(member);
    page->total = list_members(member->room, listed);
    page->first = first;
    page->count = 0;
    size_t name_bytes = 0;
    for (int i = first; i < page->total && page->count < PEOPLE_PER_PAGE; i++) {
        const Member *each = listed[i];
        name_bytes += strlen(each->name.text);
        if (name_bytes > PAGE_NAME_BYTES) {
            return;
        }
        page->each[page->count++] = (RoomPerson){.id = each->id,
                                                 .person = each->person,
                                                 .bot = each->bot,
                                                 .wins = each->wins,
                                                 .name = each->name,
                                                 .place = (uint8_t)place_of(each),
                                                 .owner = each->is_owner,
                                                 .disconnected = each->link == NO_LINK,
                                                 .phrase = hears ? each->phrase : PHRASE_NONE,
                                                 .phrase_count = hears ? each->phrase_count : 0};
    }
}
