#include "client/screens/court/lesson.h"

#include "shared/game/flight.h"

static const float PART_SECONDS[LESSON_OVER] = {11, 10, 11, 9, 19};
/* Each part begins in silence, so that a screen reader can be heard. */
static const float SILENCE_S = 3;
static const float NEAR_FLIGHT_S = 5, FLIGHT_S = 3, BALL_EVERY_S = 4;
/* How far down each ball travels from the middle. The last two meet a wall on the way. */
static const float DROPS[LESSON_BALLS] = {-170, 200, -520, 600};
static const float MIDDLE_Y = (float)COURT_HEIGHT / UNIT / 2, FAR_OFF = 300;
/* A longer gap between frames is a hidden tab, and the lesson waits. */
static const Micros LONGEST_FRAME_US = 60 * MILLISECOND;

void lesson_begin(EarLesson *lesson, Micros now) {
    *lesson = (EarLesson){.render = {.time_us = now,
                                     .phase = PHASE_RALLY,
                                     .own = SIDE_LEFT,
                                     .seats = {{.paddle_y = MIDDLE_Y}, {.paddle_y = MIDDLE_Y}},
                                     .rules = {.speed = BALL_SLOW, .paddles = {PADDLE_LARGE}},
                                     .score.unscored = true,
                                     .contact_side = SIDE_LEFT}};
}

static void move_paddle(RenderState *render, Steering steering, float seconds) {
    float *y = &render->seats[SIDE_LEFT].paddle_y;
    const float reach = steering.speed * PADDLE_SPEED * seconds;
    const float wanted = (float)paddle_clamp_units(PADDLE_LARGE, steering.target_y);
    *y += fminf(fmaxf(wanted - *y, -reach), reach);
}

/* `share` of the way across, from the far paddle. The ball is judged as it passes 1, and is gone.
 */
static void fly(EarLesson *lesson, float share, float from_y, float drop) {
    RenderState *render = &lesson->render;
    const float far_x = (float)court_contact_x(SIDE_RIGHT) / UNIT;
    const float near_x = (float)court_contact_x(SIDE_LEFT) / UNIT;
    if (share >= 1 && render->ball_visible) {
        const float off = fabsf(render->ball_y - render->seats[SIDE_LEFT].paddle_y);
        const bool hit = off * UNIT <= (float)paddle_reach(PADDLE_LARGE);
        render->cues |= hit ? CUE_HIT : CUE_MISS;
        lesson->returned += hit && lesson->part == LESSON_RETURNS;
    }
    render->ball_visible = share < 1;
    if (render->ball_visible) {
        const int64_t unfolded = (int64_t)((from_y + drop * share) * UNIT);
        const int bounces = unfolded < BALL_MIN_Y || unfolded > BALL_MAX_Y;
        render->cues |= bounces > lesson->bounces ? CUE_WALL : 0;
        lesson->bounces = bounces;
        render->ball_x = far_x + (near_x - far_x) * share;
        render->ball_y = (float)fold_into_court(unfolded) / UNIT;
    }
}

static void move_ball(EarLesson *lesson, int high_way) {
    RenderState *render = &lesson->render;
    const float seconds = lesson->seconds - SILENCE_S;
    if (seconds < 0 || lesson->part == LESSON_OVER) {
        render->ball_visible = false;
        lesson->start_y = render->seats[SIDE_LEFT].paddle_y;
    } else if (lesson->part == LESSON_HIGH) {
        fly(lesson, 0.6F, MIDDLE_Y + FAR_OFF * (float)high_way, 0);
    } else if (lesson->part == LESSON_LOW) {
        fly(lesson, 0.6F, MIDDLE_Y - FAR_OFF * (float)high_way, 0);
    } else if (lesson->part == LESSON_LINED_UP) {
        fly(lesson, 0.6F, MIDDLE_Y - FAR_OFF * (float)high_way * cosf(0.6F * seconds), 0);
    } else if (lesson->part == LESSON_NEAR) {
        fly(lesson, seconds / NEAR_FLIGHT_S, lesson->start_y, 0);
    } else {
        const int ball = (int)(seconds / BALL_EVERY_S) % LESSON_BALLS;
        fly(lesson, fmodf(seconds, BALL_EVERY_S) / FLIGHT_S, MIDDLE_Y, DROPS[ball]);
    }
}

void lesson_step(EarLesson *lesson, Steering steering, int high_way, Micros now) {
    RenderState *render = &lesson->render;
    const float seconds = (float)min64(now - render->time_us, LONGEST_FRAME_US) / SECOND;
    render->time_us = now;
    render->cues = 0;
    move_paddle(render, steering, seconds);
    lesson->seconds += seconds;
    if (lesson->part != LESSON_OVER && lesson->seconds >= PART_SECONDS[lesson->part]) {
        lesson->part++;
        lesson->seconds = 0;
    }
    move_ball(lesson, high_way);
}
