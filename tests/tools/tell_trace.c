#include "tests/tools/tell_trace.h"

#include "server/ai/measure.h"

void tell_trace_frame(TellTrace *trace, Tell tell, Micros now) {
    if (trace->shown == TELL_NONE && (tell == TELL_TOP || tell == TELL_BOTTOM)) {
        trace->shown = tell;
        trace->shown_us = now;
    }
}

void tell_trace_contact(TellTrace *trace, Micros now) {
    trace->promised = trace->shown;
    trace->promised_lead_us = now - trace->shown_us;
    trace->shown = TELL_NONE;
}

void tell_trace_landing(TellTrace *trace, float y) {
    trace->returns++;
    if (trace->promised != TELL_NONE) {
        trace->told++;
        trace->told_truly += (y < MIDDLE_Y) == (trace->promised == TELL_TOP);
        trace->lead_us += trace->promised_lead_us;
    }
    trace->shown = TELL_NONE;
}

void tell_trace_add(TellTrace *sum, const TellTrace *more) {
    sum->returns += more->returns;
    sum->told += more->told;
    sum->told_truly += more->told_truly;
    sum->lead_us += more->lead_us;
}

double tell_percent_told(const TellTrace *trace) {
    return 100.0 * trace->told / (double)max64(trace->returns, 1);
}

double tell_percent_true(const TellTrace *trace) {
    return 100.0 * trace->told_truly / (double)max64(trace->told, 1);
}

double tell_mean_lead_ms(const TellTrace *trace) {
    return (double)trace->lead_us / MILLISECOND / (double)max64(trace->told, 1);
}
