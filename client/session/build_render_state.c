#include "client/session/build_render_state.h"

#include "client/session/ball.h"

static Phase phase_of(const Ball *ball) {
    switch (ball->stage) {
    case STAGE_STILL:
        return event_ends_match(&ball->event) ? PHASE_OVER : PHASE_PAUSED;
    case STAGE_SERVING:
        return ball->event.kind == EVENT_COUNTDOWN ? PHASE_COUNTDOWN : PHASE_POINT;
    case STAGE_FLYING:
        return PHASE_RALLY;
    default:
        return PHASE_POINT;
    }
}

static void fill_ball(const Scene *scene, RenderState *render) {
    const Ball *ball = &scene->ball;
    const Point at = ball_position(ball);
    const Fixed x = (Fixed)clamp64(at.x, -BALL_RADIUS, COURT_WIDTH + BALL_RADIUS);
    render->ball_visible =
        ball->stage != STAGE_STILL && render->phase != PHASE_COUNTDOWN && x == at.x;
    render->ball_x = (float)x / UNIT;
    if (x == at.x) {
        render->ball_y = (float)at.y / UNIT;
    }
    render->ball_speed = ball->stage == STAGE_STILL ? 0 : (float)ball->speed / UNIT;
    render->pace = ball->event.flight.pace;
    render->ball_held_s = ball->stage == STAGE_FLYING ? (float)ball->held_us / SECOND : 0;
    render->rally = ball->event.rally;
    render->countdown_s = 0;
    if (render->phase == PHASE_COUNTDOWN) {
        const Micros left_us = clamp64(ball_serve_time_us(scene) - scene->now, 0, COUNTDOWN_US);
        render->countdown_s = (float)left_us / (float)SECOND;
    }
}

/* The server's computer runs a little ahead of the screen, or behind it. A tell about its return
 * is shown only while the ball on screen is on its way there, so that it is never misread as being
 * about another. */
static Tell tell_on_screen(const Scene *scene, Side side) {
    const Tell tell = scene->remote[side].tell;
    if (scene->ball.stage != STAGE_FLYING) {
        return TELL_NONE;
    }
    return tell == TELL_RATTLED || scene->ball.event.flight.to == side ? tell : TELL_NONE;
}

static void fill_seat(const Scene *scene, Side side, SeatRenderState *seat) {
    const RoomState *room_state = &scene->room_state;
    const StandIn *stand_in = &scene->stand_ins[side];
    seat->computer = room_state->occupant[side] != OCCUPANT_PLAYER || stand_in->active;
    seat->stand_in = room_state->occupant[side] == OCCUPANT_STAND_IN || stand_in->active;
    seat->wants_rematch = room_state->wants_rematch[side];
    seat->level = room_state->occupant[side] == OCCUPANT_COMPUTER ? room_state->level : LEVEL_UNSET;
    seat->rating =
        seat->level == LEVEL_UNSET ? 0 : RATING_MIN + RATING_STEP * room_state->rating_steps;
    const Stance stance = stand_in->active ? ai_stance(&stand_in->ai) : scene->remote[side].stance;
    seat->stance = seat->computer && scene->ball.stage != STAGE_STILL ? stance : STANCE_NONE;
    seat->tell = seat->stance != STANCE_NONE ? tell_on_screen(scene, side) : TELL_NONE;
    const double y =
        scene_drives(scene, side) ? scene_local(scene, side)->y : scene->remote[side].y;
    seat->paddle_y = (float)paddle_clamp_units(room_state->rules.paddles[side], y);
}

void build_render_state(const Scene *scene, RenderState *render) {
    const RoomState *room_state = &scene->room_state;
    render->phase = phase_of(&scene->ball);
    render->own = room_state->own;
    render->own_both = room_state->two_players && room_state->own != SIDE_NONE;
    render->rules = room_state->rules;
    fill_seat(scene, SIDE_LEFT, &render->seats[SIDE_LEFT]);
    fill_seat(scene, SIDE_RIGHT, &render->seats[SIDE_RIGHT]);
    fill_ball(scene, render);
    render->score = scene->ball.score;
    render->winner = render->phase == PHASE_OVER ? score_leader(render->score) : SIDE_NONE;
    render->longest_rally = scene->longest_rally;
    render->top_speed = (float)scene->top_speed / UNIT;
    render->cues = scene->cues;
    render->contact_side = scene->contact_side;
    render->prompt = room_state->phase == ROOM_RESULT && room_state->own != SIDE_NONE &&
                             render->phase != PHASE_OVER
                         ? PROMPT_NONE
                         : room_state->prompt;
    render->can_pause = room_state->may[MAY_PAUSE] && scene->ball.stage != STAGE_STILL;
    render->seeking = room_state->seeking;
    render->spectators = scene->net_stats.spectators;
    render->ping_ms = scene->net_stats.round_trip_ms[room_state->own];
}
