/* The card that shows while a server is being dialled. */
#pragma once

#include "client/screens/app.h"

/* True if the player cancels. */
bool dialling_card(App *app, float waited_s);
