/* Fingers on a touch screen: taps and drags for the widgets, and steering for the paddles.
 *
 * Steering is relative. A finger lands anywhere and moves the paddle from where it stands, so a
 * thumb never has to cover it. */
#pragma once

#include "client/platform/canvas.h"

enum { FINGER_LIMIT = 6 };

/* The system has taken the fingers away, as for a call or a swipe from the edge. SDL reports that
 * as if they were lifted, so whoever can tell the two apart pushes this event first. */
#define EVENT_TOUCH_CANCELLED SDL_USEREVENT

typedef struct Finger {
    bool down;
    bool dragging; /* it has travelled too far to be a tap, or was cancelled */
    SDL_FingerID id;
    SDL_FPoint start, at; /* in layout units */
    Side half;            /* of the court, where it landed */
} Finger;

/* One paddle's steering, in court units. */
typedef struct TouchSteering {
    float travel; /* of the fingers, since the last frame */
    float target_y;
    bool active;
} TouchSteering;

/* Starts as all zero. */
typedef struct Touch {
    Finger fingers[FINGER_LIMIT];
    TouchSteering steering[SIDE_NONE + 1]; /* by each half's fingers, and by any */
} Touch;

typedef enum GestureKind { GESTURE_NONE, GESTURE_DOWN, GESTURE_TAP, GESTURE_DRAG } GestureKind;

typedef struct Gesture {
    GestureKind kind;
    SDL_FPoint at, moved; /* in layout units */
    int finger;           /* its place in Touch.fingers */
} Gesture;

Gesture touch_read(Touch *touch, const Canvas *canvas, const SDL_TouchFingerEvent *event);
/* No finger that is down now will be a tap. */
void touch_cancel(Touch *touch);
/* Call once a frame, after any steering. Travel that no paddle took in its own frame is forgotten,
 * so that it cannot move one later. */
void touch_end_frame(Touch *touch);
/* Call once a frame for each paddle. `half` picks the fingers that landed in one half of the court,
 * and SIDE_NONE takes any. True, with the target, while the paddle has somewhere to go. */
bool touch_steer(Touch *touch, Side half, float paddle_y, float *target_y);
/* Forgets the steering so far, as when a menu has had the fingers or a key takes over. */
void touch_stop_steering(Touch *touch, Side half);
