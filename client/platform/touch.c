#include "client/platform/touch.h"

#include <math.h>

/* A finger that moves less than this, in layout units, is tapping. */
static const float TAP_SLOP = 12;
/* The paddle moves further than the finger, so that a thumb spans the court. */
static const float GAIN = 1.5F;

/* The finger with this id, or else a free place for it, or else NULL. */
static Finger *find_finger(Touch *touch, SDL_FingerID id) {
    Finger *unused = NULL;
    for (Finger *finger = touch->fingers; finger < touch->fingers + FINGER_LIMIT; finger++) {
        if (finger->down && finger->id == id) {
            return finger;
        }
        unused = finger->down ? unused : finger;
    }
    return unused;
}

static Gesture move_finger(Touch *touch, const Canvas *canvas, Finger *finger, SDL_FPoint at) {
    const float travel = canvas_to_court(canvas, at).y - canvas_to_court(canvas, finger->at).y;
    touch->steering[finger->half].travel += travel;
    touch->steering[SIDE_NONE].travel += travel;

    const SDL_FPoint moved = {at.x - finger->at.x, at.y - finger->at.y};
    finger->at = at;
    finger->dragging |= hypotf(at.x - finger->start.x, at.y - finger->start.y) > TAP_SLOP;
    return (Gesture){finger->dragging ? GESTURE_DRAG : GESTURE_NONE, at, moved,
                     (int)(finger - touch->fingers)};
}

Gesture touch_read(Touch *touch, const Canvas *canvas, const SDL_TouchFingerEvent *event) {
    const Box bounds = canvas_bounds(canvas);
    const SDL_FPoint at = {event->x * bounds.w, event->y * bounds.h};
    Finger *finger = find_finger(touch, event->fingerId);
    if (finger != NULL && event->type == SDL_FINGERDOWN) {
        const bool left = canvas_to_court(canvas, at).x < CANVAS_WIDTH / 2.0F;
        *finger = (Finger){true, false, event->fingerId, at, at, left ? SIDE_LEFT : SIDE_RIGHT};
        return (Gesture){GESTURE_DOWN, at, .finger = (int)(finger - touch->fingers)};
    }
    if (finger != NULL && finger->down) {
        const Gesture gesture = move_finger(touch, canvas, finger, at);
        if (event->type == SDL_FINGERMOTION) {
            return gesture;
        }
        finger->down = false;
        return (Gesture){finger->dragging ? GESTURE_NONE : GESTURE_TAP, finger->start,
                         .finger = gesture.finger};
    }
    return (Gesture){0};
}

void touch_cancel(Touch *touch) {
    for (Finger *finger = touch->fingers; finger < touch->fingers + FINGER_LIMIT; finger++) {
        finger->dragging = true;
    }
}

void touch_end_frame(Touch *touch) {
    for (Side half = SIDE_LEFT; half <= SIDE_NONE; half++) {
        touch->steering[half].travel = 0;
    }
}

static bool is_held(const Touch *touch, Side half) {
    for (const Finger *finger = touch->fingers; finger < touch->fingers + FINGER_LIMIT; finger++) {
        if (finger->down && (half == SIDE_NONE || finger->half == half)) {
            return true;
        }
    }
    return false;
}

bool touch_steer(Touch *touch, Side half, float paddle_y, float *target_y) {
    const float reach = PADDLE_HEIGHT / 2.0F / UNIT;
    TouchSteering *steering = &touch->steering[half];
    if (steering->travel != 0) {
        const float from = steering->active ? steering->target_y : paddle_y;
        /* Clamped, so that a finger that overshoots a wall moves the paddle as soon as it turns. */
        const float to = SDL_clamp(from + GAIN * steering->travel, reach, CANVAS_HEIGHT - reach);
        *steering = (TouchSteering){.target_y = to, .active = true};
    } else if (!is_held(touch, half) && fabsf(steering->target_y - paddle_y) < 1) {
        /* After a flick, the paddle finishes its move. */
        steering->active = false;
    }
    *target_y = steering->target_y;
    return steering->active;
}

void touch_stop_steering(Touch *touch, Side half) {
    touch->steering[half] = (TouchSteering){0};
}
