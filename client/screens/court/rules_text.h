/* A room's rules, in words. */
#pragma once

#include "client/screens/ui/notice.h"
#include "shared/game/rules.h"

/* Such as "First to 7 · best of 3 · fast ball". Defaults other than the points are left out. */
Notice rules_text(Rules rules);
