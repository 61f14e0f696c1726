#include "client/online/failure.h"

#include <stdarg.h>
#include <stdio.h>

void failure_set(Failure *failure, FailureKind kind, const char *format, ...) {
    *failure = (Failure){
        .kind = kind,
        .offer_fresh_join = kind == FAILURE_OTHER_SERVER || kind == FAILURE_LINK_LOST,
    };
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->text, sizeof failure->text, format, arguments);
    va_end(arguments);
}

void failure_refuse(Failure *failure, Refusal refusal) {
    failure_set(failure, refusal == REFUSAL_WRONG_PASSWORD ? FAILURE_PASSWORD : FAILURE_REFUSED,
                "%s", refusal_advice(refusal));
    failure->refusal = refusal;
    failure->offer_fresh_join = refusal == REFUSAL_SEAT_GONE || refusal == REFUSAL_SEAT_IN_USE ||
                                refusal == REFUSAL_SHUT_DOWN;
}
