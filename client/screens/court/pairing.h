/* Who played whom, and the score, on one line. */
#pragma once

#include "client/screens/court/characters.h"
#include "client/screens/ui/label.h"

typedef struct Pairing {
    const Name *names[2]; /* empty for the computer's own seat */
    Level levels[2];
    Score score;
    bool endless;
} Pairing;

Pairing pairing_of(const RenderState *render);
/* A seat's title on one line. The computer's is just its level, where there is no room for more. */
Label seat_label(const Ui *ui, TextStyle style, const Name *name, Level level, float width);
/* Such as "Ann 3, Bo 2". */
Text pairing_text(const Language *language, const Pairing *pairing);
/* As captions, of a node whose text is pairing_text. */
void draw_pairing(Ui *ui, Box box, const Pairing *pairing);
/* As a node of its own, in the next block of the layout. */
void ui_pairing(Ui *ui, const Pairing *pairing);
