/* The whole game in a window that nobody sees. It has no folders, so it saves nothing. */
#pragma once

#include "client/screens/shell.h"
#include "tests/tools/testing.h"

App *rig_open(int width, int height);
void rig_close(App *app);
void rig_frame(App *app);

/* Presses a key, and runs a frame. */
/* For text and dropped files, which sdl2-compat cannot take into its queue. Runs a frame too. */
void rig_event(App *app, SDL_Event event);
void rig_key(App *app, SDL_Scancode key);
/* The number of the widget with that label, or -1. */
int rig_find(const App *app, const char *label);
/* Tabs to the widget with that label, and presses Enter. */
void rig_choose(App *app, const char *label);
/* The screen or card on top has that title. */
bool rig_shows(const App *app, const char *title);

/* Taps the widget with a finger, after dragging it into view. */
void rig_tap(App *app, const char *label);
void rig_finger(App *app, Uint32 type, SDL_FingerID finger, SDL_FPoint at);

/* Another player, whose frames run with the window's. */
typedef struct Guest {
    Connection *connection;
    RenderState render;
} Guest;

/* Starts a real server on loopback, which lasts until the rig is closed. */
Invite rig_serve(App *app);
/* Returns once the guest has joined. */
Guest *rig_guest(App *app, Invite invite, const char *name);

/* Runs frames until the condition holds, and fails after half a minute. */
#define RUN_UNTIL(app, condition)                                                                  \
    for (const Micros deadline_us = os_now_us() + 30 * SECOND; !(condition); rig_frame(app))       \
    assert_true(os_now_us() < deadline_us)
