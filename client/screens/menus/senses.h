/* The settings for people who read another language, see poorly or do not see. */
#pragma once

#include "client/screens/app.h"

/* The switch and, while it is on, the way to the lesson. Give it the first place on a screen that a
 * newcomer meets, so that a screen reader begins with it. */
void ear_switch(App *app);
/* A panel of the settings screen. */
void senses_settings(App *app);
