#include "server/lobby/cup.h"
#include "shared/net/player_key.h"

#include <stdlib.h>

/* A player who has not moved in a match of this many points is taken to have walked off. */
enum { IDLE_POINTS = 3 };

Entrant *cup_find(Cup *cup, const KeyHash *person) {
    const PersonId id = person_id(person);
    for (Entrant *entrant = cup->entrants; entrant < cup->entrants + CUP_MOST_PLAYERS; entrant++) {
        if (entrant->row.person == id && key_hash_equal(&entrant->person, person)) {
            return entrant;
        }
    }
    return NULL;
}

Entrant *cup_opponent(Cup *cup, const Entrant *entrant) {
    return entrant->row.opponent == 0 ? NULL : &cup->entrants[entrant->row.opponent - 1];
}

void cup_pair(Entrant *a, Entrant *b) {
    a->row.opponent = b->row.number;
    b->row.opponent = a->row.number;
}

void cup_unpair(Cup *cup, Entrant *entrant) {
    Entrant *opponent = cup_opponent(cup, entrant);
    if (opponent != NULL) {
        entrant->row.opponent = opponent->row.opponent = 0;
    }
}

static bool takes_part(const Member *member) {
    return member != NULL && !member->has_left && member->state != MEMBER_WATCHING;
}

/* NULL if the cup is full. */
static Entrant *enter(Cup *cup, const Member *member, Micros now) {
    for (int i = 0; i < CUP_MOST_PLAYERS; i++) {
        if (cup->entrants[i].row.number == 0) {
            cup->entrants[i] = (Entrant){.row = {.person = person_id(&member->person->hash),
                                                 .turn = ++cup->turns,
                                                 .number = (uint8_t)(i + 1)},
                                         .person = member->person->hash,
                                         .free_us = now};
            return &cup->entrants[i];
        }
    }
    return NULL;
}

static void find_members(Room *room, Micros now) {
    Cup *cup = room->cup;
    for (int i = 0; i < CUP_MOST_PLAYERS; i++) {
        cup->entrants[i].member = NULL;
    }
    for (Member *member = room->members; member != NULL; member = member->next) {
        if (member->onlooker) {
            continue;
        }
        Entrant *entrant = cup_find(cup, &member->person->hash);
        if (entrant == NULL && cup->stage <= CUP_HEATS && takes_part(member) &&
            member->client != NULL) {
            entrant = enter(cup, member, now);
            room->revision += entrant != NULL;
        }
        if (entrant != NULL) {
            entrant->member = member;
            entrant->row.name = member->name;
            entrant->row.bot = member->bot;
        }
    }
}

/* A phone that lies on a desk would otherwise give a win to everyone who is paired with it. */
static bool sat_through_match(const Member *member) {
    const Court *court = member->court;
    return member->state == MEMBER_FINISHED && court_points_played(court) >= IDLE_POINTS &&
           member->client->active_us < court->phase_us - court->played_us;
}

static EntrantStatus status_of(const Member *member, Micros now) {
    if (!takes_part(member)) {
        return ENTRANT_OUT;
    }
    if (member->side != SIDE_NONE && court_has_match(member->court)) {
        return ENTRANT_PLAYING;
    }
    if (member_presence(member, now) != PRESENCE_HERE || member->state == MEMBER_UNDECIDED ||
        sat_through_match(member)) {
        return ENTRANT_AWAY;
    }
    return ENTRANT_FREE;
}

static void update_status(Entrant *entrant, Micros now) {
    const EntrantStatus status = status_of(entrant->member, now);
    if (status == ENTRANT_FREE && entrant->row.status != ENTRANT_FREE) {
        entrant->free_us = now;
    }
    entrant->row.status = (uint8_t)status;
    entrant->row.court = status == ENTRANT_PLAYING ? entrant->member->court->id : 0;
}

static bool has_nothing_to_keep(const Entrant *entrant) {
    const bool gone = entrant->row.status == ENTRANT_OUT || entrant->member->client == NULL;
    return gone && !cup_row_has_played(&entrant->row) && entrant->row.opponent == 0;
}

void cup_survey(Lobby *lobby, Room *room, Micros now) {
    Cup *cup = room->cup;
    find_members(room, now);
    for (Entrant *entrant = cup->entrants; entrant < cup->entrants + CUP_MOST_PLAYERS; entrant++) {
        if (entrant->row.number == 0) {
            continue;
        }
        update_status(entrant, now);
        if (has_nothing_to_keep(entrant)) {
            unsaved_delete(lobby, &entrant->saved);
            *entrant = (Entrant){0};
        }
    }
    cup_rank(cup);
}

static int compare_entrants(const void *a, const void *b) {
    return cup_row_compare(&(*(Entrant *const *)a)->row, &(*(Entrant *const *)b)->row);
}

void cup_rank(Cup *cup) {
    cup->count = 0;
    for (int i = 0; i < CUP_MOST_PLAYERS; i++) {
        if (cup->entrants[i].row.number != 0) {
            cup->ranked[cup->count++] = &cup->entrants[i];
        }
    }
    qsort((void *)cup->ranked, (size_t)cup->count, sizeof(Entrant *), compare_entrants);
    for (int place = 0; place < cup->count; place++) {
        cup->ranked[place]->place = place;
    }
}

void cup_publish(Room *room) {
    Document *list = &room->documents[DOCUMENT_STANDINGS];
    const int64_t revision = list->revision;
    for (int slot = 0; slot < CUP_MOST_PLAYERS; slot++) {
        if (room->cup != NULL && room->cup->entrants[slot].row.number != 0) {
            /* A restored cup may have gaps, and a document grows one slot at a time. */
            while (list->slot_count < slot && document_set(list, list->slot_count, &(Row){0})) {
            }
            const Row row = row_write(cup_row_fields, &room->cup->entrants[slot].row);
            if (slot <= list->slot_count) {
                document_set(list, slot, &row);
            }
        } else if (slot < list->slot_count) {
            document_set(list, slot, &(Row){0});
        }
    }
    room->revision += list->revision != revision;
}

void cup_set_clock(Room *room, CupClock clock, Micros length_us, Micros now) {
    room->cup->clock = clock;
    room->cup->ends_us = now + length_us;
    room->revision++;
}
