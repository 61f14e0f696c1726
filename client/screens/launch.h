/* The start-up that the desktop's main and the page's share. */
#pragma once

#include "client/screens/app.h"
#include "client/screens/arguments.h"

/* Finds the user's folders, reads the settings, and lays the command line over them. False, with
 * the problem, if the file has a bad line; the other lines still apply. */
bool launch_load_settings(App *app, const Arguments *arguments, FileProblem *problem);
/* After shell_open. Starts the game that was asked for, or else offers a seat that a crash left. */
void launch_first_screen(App *app, const Arguments *arguments);
