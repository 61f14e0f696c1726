/* What holds widgets: a page that fills the window, a card in its middle, and a panel in either.
 * Each takes its size from its contents. A page or card that is taller than the window scrolls, and
 * keeps clear of the posted notices, which it shows. */
#pragma once

#include "client/screens/ui/rows.h"
#include "client/screens/ui/widgets.h"

typedef struct Container {
    Box box;
    int measurement; /* of its height */
} Container;

/* Without a title, the page has no heading, and is centred in the window's height. */
Container ui_page(Ui *ui, Text title);
/* True when the player goes back. */
bool ui_end_page(Ui *ui, Container page);

/* As wide as `least_width` or as its longest line of buttons, as far as the window allows. A card
 * with another id is another card: it starts with the focus on its first control. */
Container ui_card(Ui *ui, const char *id, float least_width);
/* A card that starts with a title and a paragraph. */
Container ui_dialog(Ui *ui, const char *id, Text title, Text text);
void ui_end_card(Ui *ui, Container card);

/* A background for a group of rows, under a title unless that is empty. */
Container ui_panel(Ui *ui, const char *id, Text title);
void ui_end_panel(Ui *ui, Container panel);
/* A paragraph in a panel, in line with the labels of its rows. */
void ui_panel_text(Ui *ui, const char *id, Color color, Text text);
/* A heading in capitals, over a group of rows or tiles. */
void ui_section(Ui *ui, const char *id, Text title);
