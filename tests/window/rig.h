/* The whole game in a window that nobody sees. It has no folders, so it saves nothing. */
#pragma once

#include "client/screens/shell.h"
#include "tests/tools/testing.h"

App *rig_open(int width, int height);
Shell *rig_shell(App *app);
void rig_close(App *app);
void rig_frame(App *app);

/* For text and dropped files, which sdl2-compat cannot take into its queue. Runs a frame too. */
void rig_event(App *app, SDL_Event event);
/* Presses a key, and runs a frame. */
void rig_key(App *app, SDL_Scancode key);

/* The node on the screen with that id, or NULL. It lasts until the next frame. */
const Node *rig_find(const App *app, const char *id);
/* The same, but the test fails if there is none. */
const Node *rig_node(const App *app, const char *id);
/* Of the control that has the focus; empty if none has. */
const char *rig_focus(const App *app);
/* The screen or card on top has that title. */
bool rig_shows(const App *app, const char *title);
/* Some node on the screen has those words in its text. */
bool rig_says(const App *app, const char *words);
/* As if the player had looked at the screen for long enough to press what is on it. */
void rig_look(App *app);

/* Tabs to the control with that id, and presses Enter. */
void rig_choose(App *app, const char *id);
/* Taps the control with a finger, after dragging it into view. */
void rig_tap(App *app, const char *id);
/* Presses the mouse's button there, and runs a frame. `clicks` is 2 for a double click's second. */
void rig_click(App *app, SDL_FPoint at, int clicks);
void rig_finger(App *app, Uint32 type, SDL_FingerID finger, SDL_FPoint at);

/* Another player, whose frames run with the window's. */
typedef struct Guest {
    Connection *connection;
    RenderState render;
} Guest;

/* Starts a real server on loopback, which lasts until the rig is closed. */
Invite rig_serve(App *app);
/* The same, with that many points to win unless a room chooses otherwise. */
Invite rig_serve_to(App *app, int points);
/* A guest who opens a private room. */
Guest *rig_host(App *app, Invite server, const char *name);
/* Returns once the guest has joined. */
Guest *rig_guest(App *app, Invite invite, const char *name);

/* Runs frames until the condition holds, and fails after half a minute. */
#define RUN_UNTIL(app, condition)                                                                  \
    for (const Micros deadline_us = os_now_us() + 30 * SECOND; !(condition); rig_frame(app))       \
    assert_true(os_now_us() < deadline_us)
