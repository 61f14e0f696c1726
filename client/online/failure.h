/* Why a game could not be reached, kept or hosted. */
#pragma once

#include "shared/protocol/invite.h"
#include "shared/protocol/join.h"

typedef enum FailureKind {
    FAILURE_NONE,
    FAILURE_UNKNOWN_NAME,
    FAILURE_NO_ANSWER,
    FAILURE_VERSION,
    FAILURE_PASSWORD,     /* missing or wrong: ask for it, and dial again */
    FAILURE_OTHER_SERVER, /* restarted, or not the one that made the invite */
    FAILURE_LINK_LOST,    /* for longer than a seat is held */
    FAILURE_REFUSED,      /* see `refusal` */
    FAILURE_SYSTEM,       /* no port, socket, thread or memory */
} FailureKind;

typedef struct Failure {
    FailureKind kind;
    Refusal refusal;
    /* It is worth offering a quick match at the same address, with no code or fingerprint. */
    bool offer_fresh_join;
    char text[ADDRESS_SIZE + 256]; /* one line: the cause, and what to do about it */
} Failure;

__attribute__((format(printf, 3, 4))) void failure_set(Failure *failure, FailureKind kind,
                                                       const char *format, ...);
void failure_refuse(Failure *failure, Refusal refusal);
