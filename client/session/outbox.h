/* The input sender: it decides when the next Input is due, and writes it. Packets are few while the
 * paddle rests, more while it moves, and a burst for a contact. */
#pragma once

#include "client/session/scene.h"

typedef struct Outbox {
    Input input; /* the session keeps its requests and acknowledgement up to date here */
    Micros sent_us;
    bool send_now;
    bool send_soon; /* after GAP_REPEAT: an ack is owed, or an answer is awaited */
    Tick sent_tick;

    /* The contact that is being repeated: its event, when it was first sent, and how often. */
    int64_t contact_event;
    Micros contact_us;
    int contact_copies;
} Outbox;

bool outbox_due(const Outbox *outbox, const Scene *scene, Micros now);
size_t outbox_write(Outbox *outbox, const Scene *scene, uint8_t bytes[MESSAGE_MAX_BYTES],
                    Micros now);
