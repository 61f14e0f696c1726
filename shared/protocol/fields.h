/* The fields that several messages and rows have. Each serves for writing and reading alike. */
#pragma once

#include "shared/game/rules.h"
#include "shared/protocol/bits.h"
#include "shared/protocol/name.h"

/* Of points, returns and spectators. */
enum { COUNT_LIMIT = 1 << 24 };

void byte_field(Bits *bits, uint8_t *value, int high);
uint32_t id_field(Bits *bits, uint32_t id);
/* A name that was read is clean. */
void name_fields(Bits *bits, Name *name);
void rules_fields(Bits *bits, Rules *rules);
