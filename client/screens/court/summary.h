/* A finished match on a card: who won, the score, how the points went, and a few figures. */
#pragma once

#include "client/screens/court/ending.h"
#include "client/screens/court/face.h"
#include "client/screens/ui/notice.h"
#include "client/storage/scorecard.h"

enum { SUMMARY_WIDTH = 640, SUMMARY_FIGURES = 3 };
/* A window that is lower than this has the summary in two columns. */
enum { SUMMARY_LOW_WINDOW = 600 };

/* A label and its number. `news`, such as "+12", is shown beneath it. */
typedef struct Figure {
    const char *label;
    char value[24], news[24];
    Color news_color;
} Figure;

typedef struct Summary {
    const RenderState *render; /* the frame in which the match ended */
    const Scorecard *card;
    Ending ending;
    Figure figures[SUMMARY_FIGURES]; /* any without a label are left out */
} Summary;

/* With the longest rally and the fastest return as its first two figures. */
Summary summary_of(const RenderState *render, const Scorecard *card, Ending ending);
/* These take the next places in the layout. */
void draw_summary(Ui *ui, const Summary *summary);
void draw_figures(Ui *ui, const Figure *figures, int count);
/* A face, with a heading and a paragraph beside it. */
void draw_quote(Ui *ui, Face face, Notice heading, const char *text);

__attribute__((format(printf, 2, 3))) Figure figure(const char *label, const char *format, ...);
/* Such as "above Normal". */
Notice rating_in_words(int rating);
