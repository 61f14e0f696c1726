#include "client/online/failure.h"

#include "client/wording/wording.h"

#include <stdio.h>

Failure failure_refused(Refusal refusal) {
    return (Failure){refusal == REFUSAL_WRONG_PASSWORD ? FAILURE_PASSWORD : FAILURE_REFUSED,
                     .refusal = refusal};
}

void failure_fill_text(Failure *failure) {
    const Refusal refusal = failure->refusal;
    snprintf(failure->text, sizeof failure->text, "%s", failure_text(ENGLISH, failure).chars);
    failure->offer_fresh_join = failure->kind == FAILURE_OTHER_SERVER ||
                                failure->kind == FAILURE_CONNECTION_LOST ||
                                refusal == REFUSAL_SEAT_GONE || refusal == REFUSAL_SEAT_IN_USE ||
                                refusal == REFUSAL_SHUT_DOWN;
}

void failure_set(Failure *failure, FailureKind kind, const char *text) {
    *failure = (Failure){.kind = kind};
    snprintf(failure->text, sizeof failure->text, "%s", text);
}
