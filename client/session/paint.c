#include "client/session/paint.h"

static Phase phase_of(const Ball *ball) {
    switch (ball->stage) {
    case STAGE_STILL:
        return leg_ends_match(&ball->leg) ? PHASE_OVER : PHASE_PAUSED;
    case STAGE_SERVING:
        return ball->leg.kind == LEG_COUNTDOWN ? PHASE_COUNTDOWN : PHASE_POINT;
    case STAGE_FLYING:
        return PHASE_RALLY;
    default:
        return PHASE_POINT;
    }
}

static void paint_ball(const Scene *scene, Picture *picture) {
    const Ball *ball = &scene->ball;
    const Point at = ball_position(ball);
    const Fixed x = (Fixed)clamp64(at.x, -BALL_RADIUS, COURT_WIDTH + BALL_RADIUS);
    picture->ball_visible =
        ball->stage != STAGE_STILL && picture->phase != PHASE_COUNTDOWN && x == at.x;
    picture->ball_x = (float)x / UNIT;
    if (x == at.x) {
        picture->ball_y = (float)at.y / UNIT;
    }
    picture->ball_speed = ball->stage == STAGE_STILL ? 0 : (float)ball->speed / UNIT;
    picture->pace = ball->leg.flight.pace;
    picture->rally = ball->leg.rally;
    picture->countdown_s = 0;
    if (picture->phase == PHASE_COUNTDOWN) {
        const Micros left_us = clamp64(ball_serve_time_us(scene) - scene->now, 0, COUNTDOWN_US);
        picture->countdown_s = (float)left_us / (float)SECOND;
    }
}

static void paint_seat(const Scene *scene, Side side, SeatPicture *seat) {
    const Standing *standing = &scene->standing;
    seat->computer = standing->occupant[side] != OCCUPANT_PLAYER;
    seat->stand_in = standing->occupant[side] == OCCUPANT_STAND_IN;
    seat->wants_rematch = standing->wants_rematch[side];
    seat->level = standing->occupant[side] == OCCUPANT_COMPUTER ? standing->level : LEVEL_UNSET;
    seat->stance =
        seat->computer && scene->ball.stage != STAGE_STILL ? scene->far[side].stance : STANCE_NONE;
    seat->paddle_y = (float)(side == scene->driven ? scene->own.y : scene->far[side].y);
}

void paint_scene(const Scene *scene, Picture *picture) {
    const Standing *standing = &scene->standing;
    picture->phase = phase_of(&scene->ball);
    picture->own = standing->own;
    paint_seat(scene, SIDE_LEFT, &picture->seats[SIDE_LEFT]);
    paint_seat(scene, SIDE_RIGHT, &picture->seats[SIDE_RIGHT]);
    paint_ball(scene, picture);
    picture->score = scene->ball.score;
    picture->winner = picture->phase == PHASE_OVER ? score_winner(picture->score) : SIDE_NONE;
    picture->longest_rally = scene->longest_rally;
    picture->top_speed = (float)scene->top_speed / UNIT;
    picture->cues = scene->cues;
    picture->contact_side = scene->contact_side;
    picture->prompt = standing->prompt == PROMPT_REMATCH && picture->phase != PHASE_OVER
                          ? PROMPT_NONE
                          : standing->prompt;
    picture->can_pause = standing->can_pause && scene->ball.stage != STAGE_STILL;
    picture->can_end_match = standing->can_end_match;
    picture->seeking = standing->seeking;
    picture->spectators = scene->gauges.spectators;
    picture->ping_ms = scene->gauges.round_trip_ms[standing->own];
}
