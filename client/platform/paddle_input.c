#include "client/platform/paddle_input.h"

#include <math.h>

/* A key starts the paddle gently, so that a tap is a fine adjustment. */
static const float START_SPEED = 0.25F;
static const Micros FULL_SPEED_AFTER_US = 110 * MILLISECOND;
/* The mouse must move this far to take over from the keys, so that a nudge does not. */
static const float MOUSE_TAKEOVER_UNITS = 14;

static const SDL_Scancode KEY_PAIRS[][2] = {
    [SOURCE_LETTERS] = {[BINDING_UP] = SDL_SCANCODE_W, [BINDING_DOWN] = SDL_SCANCODE_S},
    [SOURCE_ARROWS] = {[BINDING_UP] = SDL_SCANCODE_UP, [BINDING_DOWN] = SDL_SCANCODE_DOWN}};

Source source_of_press(const Press *press) {
    if (press->action == ACTION_NONE || press->repeat) {
        return (Source){0};
    }
    if (press->device == DEVICE_CONTROLLER) {
        return (Source){SOURCE_CONTROLLER, press->controller};
    }
    for (SourceKind kind = SOURCE_LETTERS; kind <= SOURCE_ARROWS; kind++) {
        if (press->key.scancode == KEY_PAIRS[kind][BINDING_UP] ||
            press->key.scancode == KEY_PAIRS[kind][BINDING_DOWN]) {
            return (Source){.kind = kind};
        }
    }
    const bool clicked = press->device == DEVICE_MOUSE && press->action == ACTION_CLICK;
    return (Source){.kind = clicked ? SOURCE_MOUSE : SOURCE_ANY};
}

Source source_or_default(const Source claimed[2], Side side) {
    const SourceKind usual = side == SIDE_LEFT ? SOURCE_LETTERS : SOURCE_ARROWS;
    const SourceKind spare = side == SIDE_LEFT ? SOURCE_ARROWS : SOURCE_LETTERS;
    if (claimed[side].kind != SOURCE_ANY) {
        return claimed[side];
    }
    return (Source){.kind = claimed[side_other(side)].kind == usual ? spare : usual};
}

bool source_equal(Source one, Source other) {
    return one.kind == other.kind && one.controller == other.controller;
}

/* NULL unless the source is a controller that is plugged in. */
static SDL_GameController *controller_of(Source source) {
    return source.kind == SOURCE_CONTROLLER ? SDL_GameControllerFromInstanceID(source.controller)
                                            : NULL;
}

bool source_is_unplugged(Source source) {
    return source.kind == SOURCE_CONTROLLER && controller_of(source) == NULL;
}

static bool holds(Source source, const Controls *controls, Binding way) {
    switch (source.kind) {
    case SOURCE_ANY:
        return controls_holds(controls, way);
    case SOURCE_LETTERS:
    case SOURCE_ARROWS:
        return SDL_GetKeyboardState(NULL)[KEY_PAIRS[source.kind][way]];
    default:
        return controller_holds(controller_of(source), way);
    }
}

static float stick_lean(Source source, const Controls *controls, SDL_GameControllerAxis axis) {
    return source.kind == SOURCE_ANY ? controls_stick(controls, axis)
                                     : controller_stick(controller_of(source), axis);
}

static int direction_of(Source source, const Controls *controls, const Press *press) {
    const SDL_Scancode key = press->key.scancode;
    if (source.kind != SOURCE_ANY && !source_equal(source, source_of_press(press))) {
        return 0;
    }
    if (press->device != DEVICE_KEYBOARD) {
        return (press->action == ACTION_DOWN && holds(source, controls, BINDING_DOWN)) -
               (press->action == ACTION_UP && holds(source, controls, BINDING_UP));
    }
    if (source.kind != SOURCE_ANY) {
        return key == KEY_PAIRS[source.kind][BINDING_DOWN] ? 1 : -1;
    }
    return controls_binds(controls, BINDING_DOWN, key) - controls_binds(controls, BINDING_UP, key);
}

void paddle_input_press(PaddleInput *input, const Controls *controls, const Canvas *canvas,
                        const Press *press) {
    const int direction = direction_of(input->source, controls, press);
    if (direction != 0 && !press->repeat) {
        input->latest = direction;
        input->tapped = true;
    }
    if (press->device == DEVICE_MOUSE &&
        (press->action == ACTION_POINT || press->action == ACTION_DRAG)) {
        const float y = canvas_to_court(canvas, press->at).y;
        input->by_mouse |= input->mouse_seen && fabsf(y - input->mouse_y) >= MOUSE_TAKEOVER_UNITS;
        if (input->by_mouse || !input->mouse_seen) {
            input->mouse_y = y;
        }
        input->mouse_seen = true;
    }
}

static Steering towards_wall(float direction, float speed) {
    return (Steering){.target_y = direction < 0 ? -CANVAS_HEIGHT : 2 * CANVAS_HEIGHT,
                      .speed = speed};
}

/* -1 for left and 1 for right. */
static int sideways_keys(void) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (held[SDL_SCANCODE_RIGHT] || held[SDL_SCANCODE_D]) -
           (held[SDL_SCANCODE_LEFT] || held[SDL_SCANCODE_A]);
}

static Steering steer_by_keys_or_stick(PaddleInput *input, const Controls *controls, int rightwards,
                                       Micros now) {
    const int sideways = input->source.kind == SOURCE_ANY ? rightwards * sideways_keys() : 0;
    const bool up = sideways < 0 || holds(input->source, controls, BINDING_UP);
    const bool down = sideways > 0 || holds(input->source, controls, BINDING_DOWN);
    const int direction = input->tapped || (up && down) ? input->latest : down - up;
    if (direction != input->moving || input->tapped) {
        input->moving_since_us = now;
    }
    input->moving = direction;
    input->tapped = false;
    if (direction != 0) {
        const float run_up = (float)(now - input->moving_since_us) / (float)FULL_SPEED_AFTER_US;
        return towards_wall((float)direction, fminf(1, START_SPEED + (1 - START_SPEED) * run_up));
    }
    const float across =
        (float)rightwards * stick_lean(input->source, controls, SDL_CONTROLLER_AXIS_LEFTX);
    const float left =
        across != 0 ? across : stick_lean(input->source, controls, SDL_CONTROLLER_AXIS_LEFTY);
    const float stick =
        left != 0 ? left : stick_lean(input->source, controls, SDL_CONTROLLER_AXIS_RIGHTY);
    return stick != 0 ? towards_wall(stick, fabsf(stick)) : (Steering){0};
}

Steering paddle_input_steer(PaddleInput *input, Controls *controls, SteeredPaddle paddle,
                            Micros now) {
    const bool alone = input->source.kind == SOURCE_ANY;
    const Side half = alone ? SIDE_NONE : paddle.side;
    Steering steering = steer_by_keys_or_stick(input, controls, paddle.rightwards, now);
    float finger_y = 0;
    if (steering.speed != 0 || !paddle.pointers_allowed) {
        touch_stop_steering(&controls->touch, half);
    } else if (touch_steer(&controls->touch, half, paddle.y, &finger_y)) {
        steering = (Steering){.target_y = finger_y, .speed = 1};
    }
    const bool has_mouse = alone ? paddle.mouse_allowed : input->source.kind == SOURCE_MOUSE;
    if (steering.speed != 0 || !paddle.pointers_allowed || !has_mouse) {
        input->by_mouse = input->mouse_seen = false;
    }
    return input->by_mouse ? (Steering){.target_y = input->mouse_y, .speed = 1} : steering;
}

void paddle_input_release(PaddleInput *input) {
    *input = (PaddleInput){.source = input->source, .covered = input->covered};
}
