/* From how far away an address can be dialled. */
#pragma once

typedef enum Reach { REACH_MACHINE, REACH_NETWORK, REACH_INTERNET } Reach;

/* Of a dotted IPv4 address. Anything else leads nowhere, and gives REACH_MACHINE. */
Reach reach_of(const char *dotted);
