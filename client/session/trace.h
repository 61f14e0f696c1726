/* The --trace file: CSV, one row for each frame, from the very values that are drawn. */
#pragma once

#include "client/session/render_state.h"

#include <stdio.h>

typedef struct Trace {
    FILE *file; /* NULL when there is no trace: the other calls then do nothing */
    Micros flushed_us;
} Trace;

/* False, with errno set, if the file cannot be made. */
bool trace_open(Trace *trace, const char *path);
void trace_write(Trace *trace, const RenderState *render);
/* False if any row could not be written. */
bool trace_close(Trace *trace);

/* As the trace writes it. */
const char *phase_name(Phase phase);
