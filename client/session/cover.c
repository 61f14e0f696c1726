#include "client/session/cover.h"

void cover_start(Cover *cover, Side side, uint64_t seed) {
    cover->active = true;
    cover->eyes = (Eyes){0};
    ai_stand_in(&cover->ai, side, &cover->form, seed);
}

void cover_steer(Cover *cover, LocalPaddle *paddle, CoverView view, const void *context,
                 Micros now) {
    Path *path = &paddle->path;
    while (local_paddle_time_of(paddle, path->end + 1) <= now) {
        const Sight *seen =
            eyes_look(&cover->eyes, view(context, path->end), ai_sight_delay(&cover->ai));
        path_step(path, ai_step(&cover->ai, seen, path_y(path, path->end)));
    }
    /* Drawn a tick late, so that a frame between two ticks can be interpolated. */
    const double share =
        (double)(now - local_paddle_time_of(paddle, path->end)) * TICKS_PER_SECOND / SECOND;
    const Fixed before = path_y(path, path->end - 1);
    paddle->y = (before + (path_y(path, path->end) - before) * share) / UNIT;
}
