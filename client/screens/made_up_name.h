/* A friendly name, such as "Brisk Otter", for a player who has not chosen one. */
#pragma once

#include "shared/protocol/name.h"

#include <stdint.h>

Name made_up_name(uint64_t seed);
