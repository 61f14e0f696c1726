/* A small court that shows what a set of rules looks like. */
#pragma once

#include "client/screens/ui/label.h"
#include "shared/game/rules.h"

/* Takes the next block of the layout. `names` are by side. */
void draw_rules_preview(Ui *ui, Rules rules, const Text names[2], float height);
