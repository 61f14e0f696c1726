/* Keyboard, mouse, fingers and game controllers, read as presses for the screens. */
#pragma once

#include "client/platform/canvas.h"
#include "client/platform/composition.h"
#include "client/platform/touch.h"
#include "client/storage/settings.h"
#include "shared/base/micros.h"

#include <stdbool.h>

typedef enum Action {
    ACTION_NONE,
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_NEXT,
    ACTION_PREVIOUS,
    ACTION_ACCEPT,
    ACTION_BACK,
    ACTION_PAUSE,
    ACTION_MUTE,
    ACTION_FULL_SCREEN,
    ACTION_OTHER, /* a key or button with no meaning of its own */
    ACTION_TEXT,
    ACTION_POINT,
    ACTION_CLICK,
    ACTION_DRAG,
    ACTION_SCROLL,
} Action;

typedef enum Device { DEVICE_KEYBOARD, DEVICE_MOUSE, DEVICE_CONTROLLER, DEVICE_TOUCH } Device;

typedef struct Press {
    Action action;
    Device device;
    bool repeat;      /* made by holding */
    SDL_Keysym key;   /* from the keyboard */
    SDL_FPoint at;    /* of the mouse or a finger, in layout units */
    SDL_FPoint moved; /* by a finger, since its last ACTION_DRAG */
    int count;        /* of clicks in a row, or of steps that the wheel turned downwards */
    int pointer;      /* 0 for the mouse, and from 1 for each finger that is down */
    bool begins;      /* that pointer has just gone down; a finger has no action until later */
    uint64_t target;  /* the node that a pointer's press belongs to: see ui_aim */
    SDL_JoystickID controller;
    SDL_GameControllerButton button; /* of an ACTION_OTHER from that controller */
    char text[SDL_TEXTINPUTEVENT_TEXT_SIZE];
} Press;

enum { CONTROLLER_LIMIT = 8, POINTER_LIMIT = 1 + FINGER_LIMIT };

/* Starts as all zero. */
typedef struct Controls {
    SDL_Scancode keys[BINDING_COUNT][BINDING_KEYS];
    SDL_GameController *controllers[CONTROLLER_LIMIT];
    Touch touch;
    Composition composition;
    Device device;  /* the one that was used last, for hints */
    Action leaning; /* the direction that a stick or d-pad is held in */
    Micros repeat_at_us;
} Controls;

/* A KeySpeller for the settings file. */
const char *key_spelling(const char *name);
/* What is printed on the key at that position, in the player's own layout; a dash for none. */
const char *key_legend(SDL_Scancode key);

void controls_bind(Controls *controls, const KeyNames names[BINDING_COUNT]);
bool controls_binds(const Controls *controls, Binding binding, SDL_Scancode key);

/* Also takes controllers in and out as they are plugged. Most events give ACTION_NONE. */
Press controls_read(Controls *controls, const Canvas *canvas, const SDL_Event *event, Micros now);
/* Call once a frame: a stick or d-pad that is held repeats, as a key does. */
Press controls_repeat(Controls *controls, Micros now);

/* One controller's d-pad and stick. NULL is a controller at rest. */
bool controller_holds(SDL_GameController *controller, Binding binding);
float controller_stick(SDL_GameController *controller, SDL_GameControllerAxis axis);

/* BINDING_UP or BINDING_DOWN, on a key or a d-pad. */
bool controls_holds(const Controls *controls, Binding binding);
/* The stick that leans furthest: -1 to 1, and exactly 0 within the dead zone. */
float controls_stick(const Controls *controls, SDL_GameControllerAxis axis);
