/* A private room's code and invite, and who can use them. */
#pragma once

#include "client/screens/notices.h"
#include "client/screens/widgets.h"
#include "client/visit/visit.h"

float invitation_height(const Ui *ui, const Notice *reach, float width);
void draw_invitation(Ui *ui, Box box, const Visit *visit, const Notice *reach, bool copied);
