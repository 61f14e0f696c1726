/* A few numbers with their labels, side by side. */
#pragma once

#include "client/screens/ui/label.h"

/* `news`, such as "+12", is shown beneath the value. */
typedef struct Figure {
    const char *id;
    Text label, value;
    Notice news;
} Figure;

/* Takes the next block of the layout. Where the labels are too long, each has a line of its own. */
void draw_figures(Ui *ui, const Figure *figures, int count);

Figure rally_figure(const Language *language, int returns);
/* A dash if the speed is 0. */
Figure speed_figure(const Language *language, int units_per_second);
