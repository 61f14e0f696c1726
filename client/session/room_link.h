/* The session's side of the room's messages: it collects the list of people from its pages, sends
 * this player's requests one at a time, and fills in the RoomView. */
#pragma once

#include "client/session/scene.h"

enum { REQUESTS_WAITING = 8 };

/* All zero is ready for use. */
typedef struct RoomLink {
    RoomPerson arriving[PEOPLE_LISTED]; /* the pages so far */
    Micros phrase_ends_us[PEOPLE_LISTED];
    Micros timer_ends_us;

    Request requests[REQUESTS_WAITING]; /* oldest first */
    int request_count;
    uint8_t requests_done; /* by the server's count */
} RoomLink;

/* Returns the cues that the snapshot causes. */
unsigned room_link_take(RoomLink *link, const Snapshot *snapshot, RoomView *view, Micros now);

/* False if too many are already waiting. */
bool room_link_request(RoomLink *link, const Request *request);
/* Puts the oldest request that is not yet done into the input. */
void room_link_fill_input(const RoomLink *link, Input *input);

/* Call after the rest of `render` has been filled in. */
void room_link_fill_view(const RoomLink *link, const Scene *scene, RenderState *render);
