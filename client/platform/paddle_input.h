/* Turns keys, sticks and the mouse into the paddle's steering. The one used last has the paddle. */
#pragma once

#include "client/platform/controls.h"
#include "client/session/session.h"

/* Starts as all zero. Directions are -1 for up and 1 for down. */
typedef struct PaddleInput {
    int latest;  /* of the latest key, which wins while both are held */
    bool tapped; /* since the last frame, so that a tap within one frame still counts */
    int moving;
    Micros moving_since_us;

    bool by_mouse;
    bool mouse_seen;
    float mouse_y; /* until the mouse has the paddle, where it last rested */
} PaddleInput;

void paddle_input_press(PaddleInput *paddle_input, const Controls *controls, const Press *press);
/* Call once a frame. */
Steering paddle_input_steer(PaddleInput *paddle_input, const Controls *controls, bool mouse_allowed,
                            Micros now);
