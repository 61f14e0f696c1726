/* Every screen. Each is defined in a file of its own, and only the shell's table refers to it. */
#pragma once

#include "client/screens/app.h"

extern const Screen MENU_SCREEN;
extern const Screen MORE_SCREEN;
extern const Screen SETTINGS_SCREEN;
extern const Screen LANGUAGES_SCREEN;
extern const Screen LESSON_SCREEN;
extern const Screen MOVE_SCREEN;
extern const Screen BRING_PLAYER_SCREEN;
extern const Screen TWO_PLAYERS_SCREEN;
extern const Screen RULES_SCREEN;
extern const Screen JOIN_SCREEN;
extern const Screen SERVER_SCREEN;
extern const Screen ASK_SCREEN;
extern const Screen ARRIVAL_SCREEN;
extern const Screen MATCH_SCREEN;
extern const Screen PROBLEM_SCREEN;
extern const Screen HELD_SEAT_SCREEN;
extern const Screen UNFINISHED_SCREEN;
extern const Screen TABLE_SCREEN;
extern const Screen RIVALS_SCREEN;
extern const Screen RECORDS_SCREEN;
extern const Screen REPLAYS_SCREEN;
extern const Screen VIEWER_SCREEN;
