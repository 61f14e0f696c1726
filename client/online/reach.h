/* From how far away an address can be dialled. */
#pragma once

#include "shared/base/ip.h"

typedef enum Reach { REACH_MACHINE, REACH_NETWORK, REACH_INTERNET } Reach;

Reach reach_of_ip(Ip ip);
/* Text that is no IP address leads nowhere, and gives REACH_MACHINE. */
Reach reach_of(const char *text);
