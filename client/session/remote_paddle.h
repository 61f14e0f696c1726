/* A paddle that the server reports. Its path is interpolated a little in the past, never
 * extrapolated. */
#pragma once

#include "shared/protocol/message.h"

typedef struct RemotePaddle {
    bool started;
    Path path;
    Stance stance;
    Tell tell;

    /* An estimate of that seat's clock: tick T usually arrives at origin_us + T ticks. */
    Micros origin_us, jitter_us;
    Micros trend_us; /* of origin_us from one sample to the next, while a queue fills or drains */
    int samples, outliers;
    /* The mean time from a contact to the last tick that is sent with it. A contact leaves at the
     * end of its frame, so this grows with that player's frame time. */
    Micros send_wait_us;
    Micros frame_us; /* this screen's own frame time, smoothed */

    double cursor; /* the tick being drawn */
    double y;      /* as drawn, in court units; off the path only while heading straight for it */
} RemotePaddle;

/* The contact that the playback must not pass, and when the ball will be there. */
typedef struct Rendezvous {
    Tick contact;   /* INT64_MAX for none */
    Micros when_us; /* NEVER while the ball is not yet on its way */
} Rendezvous;

/* Takes over a paddle that is drawn at `y`, and whose ticks have reached about `tick`. */
void remote_paddle_start(RemotePaddle *paddle, Tick tick, double y);

void remote_paddle_take(RemotePaddle *paddle, const RemotePath *update, PaddleSize size,
                        Micros now);
/* The verdict on the contact at that tick has just come, with the latest ticks. */
void remote_paddle_note_verdict(RemotePaddle *paddle, Tick contact);
void remote_paddle_advance(RemotePaddle *paddle, Rendezvous rendezvous, Micros from, Micros now);
bool remote_paddle_has_reached(const RemotePaddle *paddle, Tick contact);
