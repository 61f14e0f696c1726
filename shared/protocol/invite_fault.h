/* Why a text is not an address or an invite. */
#pragma once

#include "shared/base/msgid.h"

typedef enum InviteFault {
    INVITE_GOOD,
    INVITE_NOT_TEXT, /* too long, or not UTF-8 */
    INVITE_SEVERAL,
    INVITE_UNKNOWN_SCHEME,
    INVITE_HAS_SPACE,
    INVITE_NO_HOST,
    INVITE_HOST_TOO_LONG,
    INVITE_HOST_LETTERS,
    INVITE_HOST_DOTS,
    INVITE_LEADING_ZERO,
    INVITE_BAD_IPV4,
    INVITE_BAD_IPV6,
    INVITE_BAD_PORT,
    INVITE_BAD_PATH,
    INVITE_INCOMPLETE,   /* it ends part of the way through its code, key or fingerprint */
    INVITE_ALTERED,      /* one of those three has a wrong character, or too many */
    INVITE_NOT_A_SERVER, /* a room's invite, where only a server makes sense */
    INVITE_NOT_A_PAGE,
} InviteFault;

/* The cause, and what to do. These are worded here, and not in client/wording, because the server's
 * options are addresses too. INVITE_GOOD has no message. */
Msgid invite_fault_advice(InviteFault fault);
