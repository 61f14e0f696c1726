/* The whole game in a window that nobody sees. It has no folders, so it saves nothing. */
#pragma once

#include "client/screens/app.h"
#include "tests/tools/testing.h"

App *rig_open(int width, int height);
void rig_close(App *app);

/* Runs frames until the condition holds, and fails after half a minute. */
#define RUN_UNTIL(app, condition)                                                                  \
    for (const Micros deadline_us = os_now_us() + 30 * SECOND; !(condition); app_frame(app))       \
    assert_true(os_now_us() < deadline_us)
