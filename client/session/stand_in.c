#include "client/session/stand_in.h"

void stand_in_start(StandIn *stand_in, Side side, uint64_t seed) {
    stand_in->active = true;
    stand_in->eyes = (Eyes){0};
    ai_stand_in(&stand_in->ai, side, &stand_in->form, seed);
}

void stand_in_steer(StandIn *stand_in, LocalPaddle *paddle, StandInView view, const void *context,
                    Micros now) {
    Path *path = &paddle->path;
    while (local_paddle_time_of(paddle, path->end + 1) <= now) {
        const Sight *seen =
            eyes_look(&stand_in->eyes, view(context, path->end), ai_sight_delay(&stand_in->ai));
        path_step(path, ai_step(&stand_in->ai, seen, path_y(path, path->end)));
    }
    /* Drawn a tick late, so that a frame between two ticks can be interpolated. */
    const double share =
        (double)(now - local_paddle_time_of(paddle, path->end)) * TICKS_PER_SECOND / SECOND;
    const Fixed before = path_y(path, path->end - 1);
    paddle->y = (before + (path_y(path, path->end) - before) * share) / UNIT;
}
