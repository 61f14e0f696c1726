/* Who is in a room, and the news of what they do there. */
#pragma once

#include "shared/protocol/bits.h"
#include "shared/protocol/name.h"
#include "shared/protocol/person.h"

#include <stdint.h>

enum { WINS_LIMIT = 9999 };

/* All that people can say to each other. */
typedef enum Phrase {
    PHRASE_NONE,
    PHRASE_GOOD_GAME,
    PHRASE_NICE_SHOT,
    PHRASE_ONE_MORE,
    PHRASE_BE_RIGHT_BACK,
    PHRASE_COUNT
} Phrase;

/* The first two equal SIDE_LEFT and SIDE_RIGHT. */
typedef enum Place { PLACE_LEFT, PLACE_RIGHT, PLACE_QUEUE, PLACE_WATCHING, PLACE_COUNT } Place;

/* A row of DOCUMENT_PEOPLE. The list is shown by place, and within a place by turn. */
typedef struct RoomPerson {
    PersonId person;
    uint32_t id;    /* their number on this server, which is shorter to send; never 0 */
    uint32_t court; /* where they have a seat, or 0 */
    uint32_t turn;  /* counts up as people come in, sit down or join the queue */
    int wins;       /* matches, in this room */
    Name name;
    uint8_t place; /* Place */
    bool owner, bot;
    bool away;         /* connected, and not looking */
    bool disconnected; /* their place is kept */
    uint8_t phrase;    /* Phrase. It is not in the row: the session fills it in from the news */
} RoomPerson;

typedef enum NewsKind {
    NEWS_PHRASE,
    NEWS_JOINED,
    NEWS_LEFT,
    NEWS_REMOVED, /* by whoever is in charge of the room, or by the server's operator */
    NEWS_SAT_OUT,
    NEWS_LOST_SEAT,      /* a countdown ran out, or the opponent stopped waiting */
    NEWS_SERIES_DROPPED, /* their unfinished series ended, as a match began without them */
    NEWS_KIND_COUNT
} NewsKind;

/* A row of DOCUMENT_NEWS: something that one person did, or that happened to them. It carries the
 * name, because they may no longer be listed. */
typedef struct RoomNews {
    uint32_t number; /* counts up from 1, across the server's rooms */
    uint32_t id;     /* their RoomPerson's, or 0 */
    Name name;
    uint8_t kind;   /* NewsKind */
    uint8_t phrase; /* Phrase, for NEWS_PHRASE */
} RoomNews;

/* The RowFields of the two. */
void room_person_fields(Bits *bits, void *value);
void room_news_fields(Bits *bits, void *value);
