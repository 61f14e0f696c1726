/* The replay viewer's controls: a timeline with a marker for each point, and a row of buttons. */
#pragma once

#include "client/screens/ui/containers.h"
#include "client/storage/scorecard.h"

/* Doublings of the speed. */
enum { SLOWEST = -2, FASTEST = 3 };

typedef struct Playback {
    const RenderState *render;
    const Scorecard *card; /* of the whole match */
    Micros position_us, length_us;
    bool paused;
    int doublings;
} Playback;

typedef enum TransportAction {
    TRANSPORT_NONE,
    TRANSPORT_LEAVE,
    TRANSPORT_PAUSE,
    TRANSPORT_SEEK,  /* to `position_us` */
    TRANSPORT_SKIP,  /* a few seconds, by `step` */
    TRANSPORT_SPEED, /* by `step` doublings */
    TRANSPORT_POINT, /* to the next or the one before, by `step` */
    TRANSPORT_BEST_RALLY,
} TransportAction;

typedef struct TransportOrder {
    TransportAction action;
    int step;
    Micros position_us;
} TransportOrder;

/* Lies at the foot of the court, between the paddles. Returns what the player asks for. */
TransportOrder transport(Ui *ui, const Playback *playback);
/* B, or any of a controller's spare buttons. */
bool takes_best_rally_key(Ui *ui);
