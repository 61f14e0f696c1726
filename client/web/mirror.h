/* Hands the shown nodes to page/mirror.js, which keeps real elements for them, so that a screen
 * reader, voice control or a switch can work every screen. */
#pragma once

#include "client/screens/shell.h"

/* Call after each frame. `digest` stands for what the browser has, and starts as 0. */
void mirror_update(const App *app, uint64_t *digest);

/* The browser knows a node by the low half of its key. A node that has gone is ignored. */
void mirror_press(Shell *shell, uint32_t key);
/* Gives the node the focus or, if it takes none, scrolls to it. */
void mirror_focus(Ui *ui, uint32_t key);
