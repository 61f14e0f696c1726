/* What holds widgets: a page that fills the window, a card in its middle, and a panel in either.
 * Each takes its size from its contents. A page or card that is taller than the window scrolls. */
#pragma once

#include "client/screens/ui/widgets.h"

typedef struct Container {
    Box box;
    int measurement; /* of its height */
} Container;

/* Without a title, the page has no heading, and is centred in the window's height. */
Container ui_page(Ui *ui, const char *title);
/* True when the player goes back. */
bool ui_end_page(Ui *ui, Container page);

/* As wide as `least_width` or as its longest line of buttons, as far as the window allows. */
Container ui_card(Ui *ui, float least_width);
/* A card that starts with a title and a paragraph. */
Container ui_dialog(Ui *ui, const char *title, const char *text);
void ui_end_card(Ui *ui, Container card);

/* A background for a group of rows. */
Container ui_panel(Ui *ui);
void ui_end_panel(Ui *ui, Container panel);
