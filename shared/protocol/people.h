/* The list of who is in a room, as every screen shows it: the seats, then the queue in order, then
 * everyone else. */
#pragma once

#include "shared/protocol/name.h"
#include "shared/protocol/person.h"

#include <stdint.h>

enum { PEOPLE_LISTED = 32, PEOPLE_PER_PAGE = 8, WINS_LIMIT = 9999 };

/* All that people can say to each other. */
typedef enum Phrase {
    PHRASE_NONE,
    PHRASE_GOOD_GAME,
    PHRASE_NICE_SHOT,
    PHRASE_ONE_MORE,
    PHRASE_BE_RIGHT_BACK,
    PHRASE_COUNT
} Phrase;

static inline const char *phrase_text(Phrase phrase) {
    static const char *const TEXTS[PHRASE_COUNT] = {"", "Good game", "Nice shot", "One more?",
                                                    "Be right back"};
    return TEXTS[phrase];
}

/* The first two equal SIDE_LEFT and SIDE_RIGHT. */
typedef enum Place { PLACE_LEFT, PLACE_RIGHT, PLACE_QUEUE, PLACE_WATCHING, PLACE_COUNT } Place;

typedef struct RoomPerson {
    PersonId person;
    uint32_t id; /* their number in this room, which is shorter to send */
    int wins;    /* matches, since they came */
    Name name;
    uint8_t place; /* Place */
    bool owner, bot;
    bool disconnected;    /* their place is held */
    uint8_t phrase;       /* Phrase: the latest that they said */
    uint8_t phrase_count; /* wraps; a change means that they have just spoken */
} RoomPerson;

/* Part of the list. Pages ride in snapshots, each starting where the acknowledged ones end. */
typedef struct PeoplePage {
    int first, count, total;
    RoomPerson each[PEOPLE_PER_PAGE];
} PeoplePage;
