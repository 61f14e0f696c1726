#include "client/session/trace.h"

/* Half of the promised 100 ms, so that the promise holds at any frame rate. */
static const Micros FLUSH_EVERY_US = 50 * MILLISECOND;

bool trace_open(Trace *trace, const char *path) {
    *trace = (Trace){.file = fopen(path, "wb")};
    return trace->file != NULL &&
           fputs("ms,phase,own,ball_x,ball_y,ball_speed,left_y,right_y,left_score,right_score,"
                 "left_seat,right_seat\n",
                 trace->file) >= 0;
}

static const char *occupant(const SeatRenderState *seat) {
    return seat->computer ? "computer" : "player";
}

const char *phase_name(Phase phase) {
    static const char *const PHASES[] = {"connecting", "waiting", "countdown", "rally",
                                         "point",      "paused",  "over"};
    return PHASES[phase];
}

void trace_write(Trace *trace, const RenderState *render) {
    static const char *const SIDES[] = {"left", "right", "none"};
    if (trace->file == NULL) {
        return;
    }
    const SeatRenderState *left = &render->seats[SIDE_LEFT];
    const SeatRenderState *right = &render->seats[SIDE_RIGHT];
    fprintf(trace->file, "%.3f,%s,%s,%.3f,%.3f,%.2f,%.3f,%.3f,%d,%d,%s,%s\n",
            (double)render->time_us / MILLISECOND, phase_name(render->phase),
            render->own_both ? "both" : SIDES[render->own], render->ball_x, render->ball_y,
            render->ball_speed, left->paddle_y, right->paddle_y, render->score.points[SIDE_LEFT],
            render->score.points[SIDE_RIGHT], occupant(left), occupant(right));
    if (render->time_us - trace->flushed_us >= FLUSH_EVERY_US) {
        fflush(trace->file);
        trace->flushed_us = render->time_us;
    }
}

bool trace_close(Trace *trace) {
    if (trace->file == NULL) {
        return true;
    }
    const bool whole = ferror(trace->file) == 0;
    const bool closed = fclose(trace->file) == 0;
    trace->file = NULL;
    return whole && closed;
}
