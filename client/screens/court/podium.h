/* The best three of a cup, on their steps. */
#pragma once

#include "client/screens/ui/label.h"
#include "client/session/cup_view.h"

/* Takes the next block of the layout. */
void draw_podium(Ui *ui, const CupView *cup);
