/* The minute that teaches play by ear. It makes the frames of a court with no match on it, for the
 * guide to sound and the screen to draw. */
#pragma once

#include "client/session/session.h"

typedef enum LessonPart {
    LESSON_HIGH,     /* a ball that waits where its note is high */
    LESSON_LOW,      /* and where it is low */
    LESSON_LINED_UP, /* one that drifts, to be followed */
    LESSON_NEAR,     /* one that comes slowly, straight at the paddle */
    LESSON_RETURNS,  /* a few to return */
    LESSON_OVER,
} LessonPart;

enum { LESSON_BALLS = 4 };

typedef struct EarLesson {
    RenderState render;
    LessonPart part;
    float seconds; /* into that part */
    int returned;  /* of LESSON_BALLS */
    float start_y; /* of the paddle, when the ball appeared */
    int bounces;   /* of this ball */
} EarLesson;

void lesson_begin(EarLesson *lesson, Micros now);
/* `high_way` is the direction along the court's y, -1 or 1, in which the guide's notes rise. */
void lesson_step(EarLesson *lesson, Steering steering, int high_way, Micros now);
