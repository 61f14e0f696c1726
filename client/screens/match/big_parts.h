/* The parts of the big screen. Each fills the box that it is given. */
#pragma once

#include "client/screens/app.h"

/* The smallest text that reads from the back of a room: 1/40 of the height. Every other size on
 * the big screen is a multiple of it. */
static inline float big_unit(const Ui *ui) {
    return ui->bounds.h / 40;
}

/* Text of that many units, or as near as fits the box. */
void big_text(Ui *ui, Role role, const char *id, Box box, float units, Align align, Notice text);

/* The QR code, the address and the code: large before play, and small beside the court. */
void big_invite(Ui *ui, Box box, const Invitation *invitation);
void big_invite_corner(Ui *ui, Box box, const Invitation *invitation);

/* These turn their own pages when the box is too small. */
void big_arrivals(Ui *ui, Box box, const RoomView *room);
void big_standings(Ui *ui, Box box, const RoomView *room);

/* In place of the court: who plays whom in the next round, and the first three at the end. */
void big_pairings(Ui *ui, Box box, const CupView *cup);
void big_podium(Ui *ui, Box box, const CupView *cup);
