/* Turns keys, sticks, the mouse and fingers into one paddle's steering. Of the controls that may
 * move the paddle, the one used last steers it. */
#pragma once

#include "client/platform/controls.h"
#include "client/session/session.h"

typedef enum SourceKind {
    SOURCE_ANY, /* one player, who may use anything */
    SOURCE_LETTERS,
    SOURCE_ARROWS,
    SOURCE_MOUSE,
    SOURCE_CONTROLLER,
} SourceKind;

/* The control that one of two players has claimed. Fingers need no claim: each half of the court
 * steers its own paddle. */
typedef struct Source {
    SourceKind kind;
    SDL_JoystickID controller;
} Source;

/* Starts as all zero but for `source`. Directions are -1 for up and 1 for down. */
typedef struct PaddleInput {
    Source source;
    bool covered; /* by the computer, since the source is unplugged */
    int latest;   /* direction of the last key pressed, which wins while both are held */
    bool tapped;  /* since the last frame, so that a tap within one frame still counts */
    int moving;
    Micros moving_since_us;

    bool by_mouse;
    bool mouse_seen;
    float mouse_y; /* in court units; until the mouse has the paddle, where it last rested */
} PaddleInput;

/* The paddle that is being steered. */
typedef struct SteeredPaddle {
    Side side;
    float y;
    int rightwards; /* on a turned court, the direction that leads to the right; otherwise 0 */
    bool pointers_allowed; /* no menu needs the mouse and the fingers */
    bool mouse_allowed;    /* by the settings; a claimed mouse always is */
} SteeredPaddle;

/* What a press would claim, or SOURCE_ANY for nothing. */
Source source_of_press(const Press *press);
/* What that side has claimed, or else the pair of keys that is left for it. */
Source source_or_default(const Source claimed[2], Side side);
bool source_equal(Source one, Source other);
bool source_is_unplugged(Source source);

void paddle_input_press(PaddleInput *input, const Controls *controls, const Canvas *canvas,
                        const Press *press);
/* Call once a frame. */
Steering paddle_input_steer(PaddleInput *input, Controls *controls, SteeredPaddle paddle,
                            Micros now);
/* Forgets what is held, and keeps the source and its cover. */
void paddle_input_release(PaddleInput *input);
