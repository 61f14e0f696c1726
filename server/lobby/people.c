#include "server/lobby/parts.h"
#include "shared/net/player_key.h"

/* A client that falls further behind than this misses the oldest. */
enum { NEWS_KEPT = 32 };

static Place place_of(const Member *member) {
    if (member->side != SIDE_NONE) {
        return (Place)member->side;
    }
    return member->state == MEMBER_QUEUED || member->state == MEMBER_CALLED ? PLACE_QUEUE
                                                                            : PLACE_WATCHING;
}

/* Someone who is only remembered is listed while a seat or a place in the queue waits for them. */
static bool is_listed(const Member *member) {
    return !member->onlooker && !member->has_left &&
           (member->client != NULL || place_of(member) != PLACE_WATCHING);
}

static Row row_of(const Member *member) {
    const bool has_link = member_has_link(member);
    RoomPerson person = {.person = person_id(&member->person->hash),
                         .id = member->id,
                         .court = member->side != SIDE_NONE ? member->court->id : 0,
                         .turn = member->turn,
                         .wins = member->wins,
                         .name = member->name,
                         .place = (uint8_t)place_of(member),
                         .owner = member->is_owner,
                         .bot = member->bot,
                         .away = has_link && member->client->status.hidden,
                         .disconnected = !has_link};
    return row_write(room_person_fields, &person);
}

void people_unlist(Member *member) {
    if (member->slot != NO_SLOT) {
        document_set(&member->room->documents[DOCUMENT_PEOPLE], member->slot, &(Row){0});
        member->slot = NO_SLOT;
    }
}

void people_update_list(Room *room) {
    Document *list = &room->documents[DOCUMENT_PEOPLE];
    for (Member *member = room->members; member != NULL; member = member->next) {
        if (!is_listed(member)) {
            people_unlist(member);
            continue;
        }
        const int slot = member->slot != NO_SLOT ? member->slot : document_free_slot(list);
        const Row row = row_of(member);
        if (row.size > 0 && document_set(list, slot, &row)) {
            member->slot = slot;
        }
    }
}

void people_add_news(Lobby *lobby, Room *room, RoomNews news) {
    Document *feed = &room->documents[DOCUMENT_NEWS];
    news.number = ++lobby->news_made;
    const Row row = row_write(room_news_fields, &news);
    document_set(feed, (int)(feed->revision % NEWS_KEPT), &row);
}

void people_tell_of(Lobby *lobby, const Member *member, NewsKind kind) {
    if (!member->onlooker) {
        people_add_news(lobby, member->room,
                        (RoomNews){.id = member->id, .name = member->name, .kind = (uint8_t)kind});
    }
}

void people_start_sending(const Member *member) {
    int64_t *known = member->client->stream.acked.documents;
    for (DocumentKind kind = 0; kind < DOCUMENT_KIND_COUNT; kind++) {
        known[kind] = NO_REVISION;
    }
    known[DOCUMENT_NEWS] = member->room->documents[DOCUMENT_NEWS].revision;
}
