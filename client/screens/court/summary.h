/* A finished match on a card: who won, the score, how the points went, and a few figures. */
#pragma once

#include "client/screens/court/ending.h"
#include "client/screens/court/face.h"
#include "client/screens/court/figures.h"
#include "client/storage/scorecard.h"

enum { SUMMARY_FIGURES = 3 };

typedef struct Summary {
    const RenderState *render; /* the frame in which the match ended */
    const Scorecard *card;
    Ending ending;
    Figure figures[SUMMARY_FIGURES]; /* the last is left out if it has no id */
} Summary;

/* With the longest rally and the fastest return as its first two figures. */
Summary summary_of(const Language *language, const RenderState *render, const Scorecard *card,
                   Ending ending);
/* For the card that holds it. A low window has it in two columns. */
float summary_width(const Ui *ui);
/* These take the next places in the layout. */
void draw_summary(Ui *ui, const Summary *summary);
/* A face, with a heading and a paragraph beside it. */
void draw_quote(Ui *ui, Face face, Notice heading, Text text);
