/* The rules for players' names beyond name_clean: everyone has one, nobody passes for the computer,
 * and two people in a room can be told apart. */
#pragma once

#include "shared/protocol/name.h"

#include <stdint.h>

/* A friendly name, such as "Brave Otter". */
Name name_made_up(uint64_t seed);

/* Equal for names that a reader could confuse: those that differ only in letter case, accents,
 * spacing, punctuation, or in letters that look alike. */
uint64_t name_hash(const Name *name);

/* The name with " 2" or another number after it, cut short if need be to make room. */
Name name_numbered(const Name *name, int number);

/* The name that others see. One that is empty, or reads as the computer's, is made up instead. */
Name name_for_person(const Name *name, uint64_t seed);
