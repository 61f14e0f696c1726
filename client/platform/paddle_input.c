#include "client/platform/paddle_input.h"

#include <math.h>

/* A key starts the paddle gently, so that a tap is a fine adjustment. */
static const float START_SPEED = 0.25F;
static const Micros FULL_SPEED_AFTER_US = 110 * MILLISECOND;
/* A nudged desk does not take the paddle from the keys. */
static const float MOUSE_TAKEOVER_UNITS = 14;

static int direction_of(const Controls *controls, const Press *press) {
    if (press->device == DEVICE_KEYBOARD) {
        return controls_binds(controls, BINDING_DOWN, press->key.scancode) -
               controls_binds(controls, BINDING_UP, press->key.scancode);
    }
    return (press->action == ACTION_DOWN && controls_holds(controls, BINDING_DOWN)) -
           (press->action == ACTION_UP && controls_holds(controls, BINDING_UP));
}

void paddle_input_press(PaddleInput *paddle_input, const Controls *controls, const Press *press) {
    const int direction = direction_of(controls, press);
    if (direction != 0 && !press->repeat) {
        paddle_input->latest = direction;
        paddle_input->tapped = true;
    }
    if (press->action == ACTION_POINT || press->action == ACTION_DRAG) {
        paddle_input->by_mouse |=
            paddle_input->mouse_seen &&
            fabsf(press->at.y - paddle_input->mouse_y) >= MOUSE_TAKEOVER_UNITS;
        if (paddle_input->by_mouse || !paddle_input->mouse_seen) {
            paddle_input->mouse_y = press->at.y;
        }
        paddle_input->mouse_seen = true;
    }
}

static Steering towards_wall(float direction, float speed) {
    return (Steering){.target_y = direction < 0 ? -CANVAS_HEIGHT : 2 * CANVAS_HEIGHT,
                      .speed = speed};
}

Steering paddle_input_steer(PaddleInput *paddle_input, const Controls *controls, bool mouse_allowed,
                            Micros now) {
    const bool up = controls_holds(controls, BINDING_UP);
    const bool down = controls_holds(controls, BINDING_DOWN);
    const int direction = paddle_input->tapped || (up && down) ? paddle_input->latest : down - up;
    if (direction != paddle_input->moving || paddle_input->tapped) {
        paddle_input->moving_since_us = now;
    }
    paddle_input->moving = direction;
    paddle_input->tapped = false;

    const float left = controls_stick(controls, SDL_CONTROLLER_AXIS_LEFTY);
    const float stick = left != 0 ? left : controls_stick(controls, SDL_CONTROLLER_AXIS_RIGHTY);
    if (direction != 0 || stick != 0 || !mouse_allowed) {
        paddle_input->by_mouse = false;
        paddle_input->mouse_seen = false;
    }
    if (direction != 0) {
        const float run_up =
            (float)(now - paddle_input->moving_since_us) / (float)FULL_SPEED_AFTER_US;
        return towards_wall((float)direction, fminf(1, START_SPEED + (1 - START_SPEED) * run_up));
    }
    if (stick != 0) {
        return towards_wall(stick, fabsf(stick));
    }
    return paddle_input->by_mouse ? (Steering){.target_y = paddle_input->mouse_y, .speed = 1}
                                  : (Steering){0};
}
