/* Why a game could not be reached, kept or hosted. client/wording puts it into words. */
#pragma once

#include "shared/net/query.h"
#include "shared/protocol/invite.h"
#include "shared/protocol/join.h"

typedef enum FailureKind {
    FAILURE_NONE,
    FAILURE_UNKNOWN_NAME,
    FAILURE_LOOKUP_SILENT,
    FAILURE_NO_ANSWER,
    FAILURE_OTHER_NETWORK,  /* no answer from an invite's address, which is a private one */
    FAILURE_NO_WAY_THROUGH, /* the server answers, and then the handshake stalls */
    FAILURE_BLOCKED_BY_PROXY,
    FAILURE_VERSION,
    FAILURE_PASSWORD,     /* missing or wrong: ask for it, and dial again */
    FAILURE_OTHER_SERVER, /* restarted, or not the one that made the invite */
    FAILURE_CONNECTION_LOST,
    FAILURE_NOT_RESTARTED, /* it said that it would, and has not come back */
    FAILURE_REFUSED,       /* see `refusal` */
    FAILURE_SYSTEM,        /* no socket, thread or memory */
    FAILURE_PORT_IN_USE,
    FAILURE_PORT_FORBIDDEN,
    FAILURE_PAGE_CANNOT_HOST,
    FAILURE_BAD_URL,    /* see `link_fault` */
    FAILURE_OTHER_SITE, /* a page can dial only the server that it came from */
} FailureKind;

typedef struct Failure {
    FailureKind kind;
    Invite server; /* that was dialled; for a game that hosts, just the port */
    Refusal refusal;
    InviteFault url_fault;
    bool hosted;   /* the server is inside a friend's game, and has just the one room */
    bool by_tcp;   /* FAILURE_NO_ANSWER */
    bool had_seat; /* FAILURE_OTHER_SERVER */
    int protocol;  /* FAILURE_VERSION, as is the server's release */
    char version[sizeof(((ServerInfo *)0)->version)];
} Failure;

static inline Failure failure_refused(Refusal refusal) {
    return (Failure){refusal == REFUSAL_WRONG_PASSWORD ? FAILURE_PASSWORD : FAILURE_REFUSED,
                     .refusal = refusal};
}
