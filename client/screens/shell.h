/* The frame loop. It owns the window and the stack of screens, and hands each press to the screen
 * on top. */
#pragma once

#include "client/platform/background_pump.h"
#include "client/screens/app.h"

typedef struct OpenScreen {
    void *state;
    UiPosition position; /* as it was when another screen covered this one */
} OpenScreen;

typedef struct Shell {
    App app;
    BackgroundPump pump;
    OpenScreen screens[SCREEN_DEPTH_LIMIT];
    unsigned opened_count;
    NodeKey told_focus; /* see tell_focus */
    bool started;       /* the first frame has been shown */
} Shell;

/* `shell` starts as all zero but for the app's settings, paths and trace, and opens on the menu. On
 * failure, SDL_GetError has the cause. Close it either way. */
bool shell_open(Shell *shell);
void shell_close(Shell *shell);
/* Sleeps until a frame is due. A browser does its own waiting. */
void shell_wait(Shell *shell);
/* Acts on one event. shell_frame calls this for each in SDL's queue. */
void shell_event(Shell *shell, const SDL_Event *event);
/* Hands a press to the top screen, and runs it until its layout has settled. A click with a node's
 * key as its target presses that node. */
void shell_press(Shell *shell, Press press);
/* Runs the top screen, and takes its nodes as the ones shown. shell_frame calls this too. */
void shell_draw(Shell *shell);
/* Reads the controls, moves the game on, and draws it. */
void shell_frame(Shell *shell);
