/* Checks what a rival's tells say about its returns against where those returns land. */
#pragma once

#include "shared/base/micros.h"
#include "shared/protocol/level.h"

/* Starts as all zero. */
typedef struct TellTrace {
    int returns, told, told_truly;
    Micros lead_us; /* from each tell to its contact, summed */

    Tell shown; /* the first since the rival's last contact, and when */
    Micros shown_us;
    Tell promised; /* about the return that is in the air */
    Micros promised_lead_us;
} TellTrace;

void tell_trace_frame(TellTrace *trace, Tell tell, Micros now);
/* The ball has reached the rival, which may have missed it. */
void tell_trace_contact(TellTrace *trace, Micros now);
/* The rival's return has reached the other end, at that height. */
void tell_trace_landing(TellTrace *trace, float y);
void tell_trace_add(TellTrace *sum, const TellTrace *more);

double tell_percent_told(const TellTrace *trace);
double tell_percent_true(const TellTrace *trace);
double tell_mean_lead_ms(const TellTrace *trace);
