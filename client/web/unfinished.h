/* Keeps a note of a match against the computer as it is played, and offers it again after a reload.
 */
#pragma once

#include "client/screens/app.h"

/* `noted` is what this page last read or wrote, and starts as all zero. The offer is made only if
 * no other screen is about to open. */
void unfinished_offer(App *app, UnfinishedMatch *noted);
/* Call after each frame. */
void unfinished_follow(const App *app, UnfinishedMatch *noted);
