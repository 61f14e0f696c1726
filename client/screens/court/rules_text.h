/* A room's rules, in words. */
#pragma once

#include "client/screens/ui/notice.h"
#include "shared/game/rules.h"

/* Such as "First to 7 · Best of 3 · Fast ball". Defaults other than the points are left out. */
Text rules_text(const Language *language, Rules rules);
/* Adds an item to a list of that kind. */
Text text_listed(Text list, Text item);
