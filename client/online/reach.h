/* From how far away an address can be dialled. */
#pragma once

#include <stdint.h>

typedef enum Reach { REACH_MACHINE, REACH_NETWORK, REACH_INTERNET } Reach;

/* `address` is IPv4, in network byte order. */
Reach reach_of(uint32_t address);
