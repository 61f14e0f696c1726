#include "client/platform/controls.h"

#include <math.h>

/* Worn sticks rest as far as a quarter of the way out. */
static const float DEAD_ZONE = 0.28F;
/* A stick presses in a menu past the first, and lets go within the second. */
static const float LEAN_PRESS = 0.5F, LEAN_RELEASE = 0.25F;
static const Micros REPEAT_AFTER_US = 400 * MILLISECOND, REPEAT_EVERY_US = 90 * MILLISECOND;

const char *key_spelling(const char *name) {
    return SDL_GetScancodeName(SDL_GetScancodeFromName(name));
}

const char *key_legend(SDL_Scancode key) {
    if (key == SDL_SCANCODE_UNKNOWN) {
        return "–";
    }
    const char *legend = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    return legend[0] != '\0' ? legend : SDL_GetScancodeName(key);
}

void controls_bind(Controls *controls, const KeyNames names[BINDING_COUNT]) {
    for (int binding = 0; binding < BINDING_COUNT; binding++) {
        for (int i = 0; i < BINDING_KEYS; i++) {
            controls->keys[binding][i] = SDL_GetScancodeFromName(names[binding].names[i]);
        }
    }
}

bool controls_binds(const Controls *controls, Binding binding, SDL_Scancode key) {
    for (int i = 0; i < BINDING_KEYS; i++) {
        if (key != SDL_SCANCODE_UNKNOWN && controls->keys[binding][i] == key) {
            return true;
        }
    }
    return false;
}

static bool button_down(const Controls *controls, SDL_GameControllerButton button) {
    for (int i = 0; i < CONTROLLER_LIMIT; i++) {
        SDL_GameController *controller = controls->controllers[i];
        if (controller != NULL && SDL_GameControllerGetButton(controller, button)) {
            return true;
        }
    }
    return false;
}

static SDL_GameControllerButton dpad_button(Binding binding) {
    return binding == BINDING_UP ? SDL_CONTROLLER_BUTTON_DPAD_UP : SDL_CONTROLLER_BUTTON_DPAD_DOWN;
}

bool controller_holds(SDL_GameController *controller, Binding binding) {
    return controller != NULL && SDL_GameControllerGetButton(controller, dpad_button(binding));
}

bool controls_holds(const Controls *controls, Binding binding) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    for (int i = 0; i < BINDING_KEYS; i++) {
        if (down[controls->keys[binding][i]]) {
            return true;
        }
    }
    return button_down(controls, dpad_button(binding));
}

float controller_stick(SDL_GameController *controller, SDL_GameControllerAxis axis) {
    if (controller == NULL) {
        return 0;
    }
    const float lean = (float)SDL_GameControllerGetAxis(controller, axis) / SDL_JOYSTICK_AXIS_MAX;
    /* Few sticks reach the very end of their range. */
    const float share = (fabsf(lean) - DEAD_ZONE) / (0.92F - DEAD_ZONE);
    return copysignf(SDL_clamp(share, 0.0F, 1.0F), lean);
}

float controls_stick(const Controls *controls, SDL_GameControllerAxis axis) {
    float furthest = 0;
    for (int i = 0; i < CONTROLLER_LIMIT; i++) {
        const float lean = controller_stick(controls->controllers[i], axis);
        furthest = fabsf(lean) > fabsf(furthest) ? lean : furthest;
    }
    return furthest;
}

static void plug(Controls *controls, int device_index) {
    if (SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device_index)) != NULL) {
        return;
    }
    for (int i = 0; i < CONTROLLER_LIMIT; i++) {
        if (controls->controllers[i] == NULL) {
            controls->controllers[i] = SDL_GameControllerOpen(device_index);
            return;
        }
    }
}

static void unplug(Controls *controls, SDL_JoystickID id) {
    SDL_GameController *gone = SDL_GameControllerFromInstanceID(id);
    for (int i = 0; gone != NULL && i < CONTROLLER_LIMIT; i++) {
        if (controls->controllers[i] == gone) {
            SDL_GameControllerClose(gone);
            controls->controllers[i] = NULL;
        }
    }
    controls->leaning = ACTION_NONE;
}

/* These work in the menus whatever is bound. */
static Action fixed_key_action(SDL_Keysym key) {
    switch (key.sym) {
    case SDLK_UP:
        return ACTION_UP;
    case SDLK_DOWN:
        return ACTION_DOWN;
    case SDLK_LEFT:
        return ACTION_LEFT;
    case SDLK_RIGHT:
        return ACTION_RIGHT;
    case SDLK_TAB:
        return key.mod & KMOD_SHIFT ? ACTION_PREVIOUS : ACTION_NEXT;
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
        return key.mod & KMOD_ALT ? ACTION_FULL_SCREEN : ACTION_ACCEPT;
    case SDLK_ESCAPE:
        return ACTION_BACK;
    case SDLK_F11:
        return ACTION_FULL_SCREEN;
    default:
        return ACTION_OTHER;
    }
}

static Action key_action(const Controls *controls, SDL_Keysym key) {
    static const Action BOUND[BINDING_COUNT] = {[BINDING_UP] = ACTION_UP,
                                                [BINDING_DOWN] = ACTION_DOWN,
                                                [BINDING_PAUSE] = ACTION_PAUSE,
                                                [BINDING_MUTE] = ACTION_MUTE};
    const Action fixed = fixed_key_action(key);
    if (fixed != ACTION_OTHER || SDL_IsTextInputActive()) {
        return fixed;
    }
    for (Binding binding = 0; binding < BINDING_COUNT; binding++) {
        if (controls_binds(controls, binding, key.scancode)) {
            return BOUND[binding];
        }
    }
    return key.sym == SDLK_SPACE            ? ACTION_ACCEPT
           : key.scancode == SDL_SCANCODE_A ? ACTION_LEFT
           : key.scancode == SDL_SCANCODE_D ? ACTION_RIGHT
                                            : ACTION_OTHER;
}

static Action button_action(Uint8 button) {
    static const Action ACTIONS[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_A] = ACTION_ACCEPT,
        [SDL_CONTROLLER_BUTTON_B] = ACTION_BACK,
        [SDL_CONTROLLER_BUTTON_BACK] = ACTION_BACK,
        [SDL_CONTROLLER_BUTTON_START] = ACTION_PAUSE,
        [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = ACTION_PREVIOUS,
        [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = ACTION_NEXT,
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = ACTION_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = ACTION_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = ACTION_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = ACTION_RIGHT};
    return button < SDL_CONTROLLER_BUTTON_MAX && ACTIONS[button] ? ACTIONS[button] : ACTION_OTHER;
}

static Press lean(Controls *controls, SDL_JoystickID controller, Action action, Micros now) {
    controls->leaning = action >= ACTION_UP && action <= ACTION_RIGHT ? action : ACTION_NONE;
    controls->repeat_at_us = now + REPEAT_AFTER_US;
    return (Press){action, DEVICE_CONTROLLER, .controller = controller};
}

static Action stick_direction(const Controls *controls, float threshold) {
    const float x = controls_stick(controls, SDL_CONTROLLER_AXIS_LEFTX);
    const float y = controls_stick(controls, SDL_CONTROLLER_AXIS_LEFTY);
    if (fmaxf(fabsf(x), fabsf(y)) < threshold) {
        return ACTION_NONE;
    }
    if (fabsf(x) > fabsf(y)) {
        return x < 0 ? ACTION_LEFT : ACTION_RIGHT;
    }
    return y < 0 ? ACTION_UP : ACTION_DOWN;
}

static Press mouse_press(const Canvas *canvas, Action action, int x, int y, int count) {
    return (Press){action, DEVICE_MOUSE, .at = canvas_from_window(canvas, x, y), .count = count,
                   .begins = action == ACTION_CLICK};
}

static Press finger_press(Controls *controls, const Canvas *canvas,
                          const SDL_TouchFingerEvent *event) {
    static const Action ACTIONS[] = {[GESTURE_TAP] = ACTION_CLICK, [GESTURE_DRAG] = ACTION_DRAG};
    const Gesture gesture = touch_read(&controls->touch, canvas, event);
    controls->device = DEVICE_TOUCH;
    return (Press){ACTIONS[gesture.kind],
                   DEVICE_TOUCH,
                   .at = gesture.at,
                   .moved = gesture.moved,
                   .count = 1,
                   .pointer = 1 + gesture.finger,
                   .begins = gesture.kind == GESTURE_DOWN};
}

static Press translate(Controls *controls, const Canvas *canvas, const SDL_Event *event,
                       Micros now) {
    Press press = {0};
    switch (event->type) {
    case SDL_KEYDOWN:
        return (Press){key_action(controls, event->key.keysym), .repeat = event->key.repeat,
                       .key = event->key.keysym};
    case SDL_TEXTINPUT:
        press.action = ACTION_TEXT;
        SDL_strlcpy(press.text, event->text.text, sizeof press.text);
        break;
    case SDL_MOUSEMOTION:
        return mouse_press(canvas,
                           event->motion.state & SDL_BUTTON_LMASK ? ACTION_DRAG : ACTION_POINT,
                           event->motion.x, event->motion.y, 0);
    case SDL_MOUSEBUTTONDOWN:
        return mouse_press(canvas,
                           event->button.button == SDL_BUTTON_LEFT     ? ACTION_CLICK
                           : event->button.button == SDL_BUTTON_MIDDLE ? ACTION_OTHER
                                                                       : ACTION_BACK,
                           event->button.x, event->button.y, event->button.clicks);
    case SDL_MOUSEWHEEL:
        return mouse_press(canvas, ACTION_SCROLL, 0, 0, -event->wheel.y);
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        return finger_press(controls, canvas, &event->tfinger);
    case EVENT_TOUCH_CANCELLED:
        touch_cancel(&controls->touch);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        press = lean(controls, event->cbutton.which, button_action(event->cbutton.button), now);
        press.button = event->cbutton.button;
        break;
    case SDL_CONTROLLERAXISMOTION:
        return controls->leaning
                   ? press
                   : lean(controls, event->caxis.which, stick_direction(controls, LEAN_PRESS), now);
    case SDL_CONTROLLERDEVICEADDED:
        plug(controls, event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(controls, event->cdevice.which);
        break;
    default:
        break;
    }
    return press;
}

/* SDL also reports the first finger as a mouse. */
static bool is_copy_of_touch(const SDL_Event *event) {
    return (event->type == SDL_MOUSEMOTION && event->motion.which == SDL_TOUCH_MOUSEID) ||
           (event->type == SDL_MOUSEBUTTONDOWN && event->button.which == SDL_TOUCH_MOUSEID);
}

Press controls_read(Controls *controls, const Canvas *canvas, const SDL_Event *event, Micros now) {
    if (is_copy_of_touch(event)) {
        return (Press){0};
    }
    composition_event(&controls->composition, event);
    const Press press = translate(controls, canvas, event, now);
    if (press.action != ACTION_NONE && press.action != ACTION_POINT) {
        controls->device = press.device;
    }
    return press;
}

Press controls_repeat(Controls *controls, Micros now) {
    /* The d-pad's buttons are in the same order as the four directions. */
    const int button = SDL_CONTROLLER_BUTTON_DPAD_UP + (int)controls->leaning - ACTION_UP;
    if (controls->leaning != ACTION_NONE && !button_down(controls, button) &&
        stick_direction(controls, LEAN_RELEASE) != controls->leaning) {
        controls->leaning = ACTION_NONE;
    }
    if (controls->leaning == ACTION_NONE || now < controls->repeat_at_us) {
        return (Press){0};
    }
    controls->repeat_at_us = now + REPEAT_EVERY_US;
    return (Press){controls->leaning, DEVICE_CONTROLLER, .repeat = true};
}
