#include "client/session/ball.h"

#include "client/session/forecast.h"

#include <math.h>

/* A missed ball flies on for this long. The serve then shows for the rest of the pause. */
static const Micros MISS_IN_VIEW_US = 600 * MILLISECOND;
/* A screen that has fallen behind catches up between points, by shortening the view and the pause.
 */
static const Micros SHORTEST_VIEW_US = 200 * MILLISECOND;
static const Micros SHORTEST_PAUSE_US = 300 * MILLISECOND;
/* After the screen skips to the newest event, an incoming ball waits this long to start. */
static const Micros WARNING_US = 500 * MILLISECOND;
/* An outgoing ball with this much flight left and no verdict is held: it drops into slow
 * motion, and drifts towards the paddle with this time constant. */
static const double HOLD_US = 12 * MILLISECOND;
static const double DRIFT_US = 60 * MILLISECOND;
static const double RATE_CHANGE_PER_S = 1.5;
static const double SLOWEST_RATE = 0.15;

static int64_t flown_subticks(const Ball *ball) {
    return llround(ball->flown_us * TICKS_PER_SECOND * SUBTICKS / SECOND);
}

Point ball_position(const Ball *ball) {
    return event_has_flight(&ball->event)
               ? flight_position(&ball->event.flight, flown_subticks(ball))
               : (Point){COURT_WIDTH / 2, COURT_HEIGHT / 2};
}

static bool is_incoming(const Scene *scene) {
    return scene_drives(scene, scene->ball.event.flight.to);
}

/* An incoming flight starts on a tick, so that its contact falls on one. */
static Micros start_time_us(const Scene *scene, Side to, Micros when) {
    return scene_drives(scene, to)
               ? local_paddle_time_of(&scene->local, local_paddle_tick_at(&scene->local, when))
               : when;
}

static void show_event(Scene *scene, const MatchEvent *event, Micros not_before_us) {
    Ball *ball = &scene->ball;
    if (event->number != ball->event.number && event_ends_match(event)) {
        scene->cues |= CUE_MATCH_OVER;
        scene->longest_rally = event->longest_rally;
        scene->top_speed = event->top_speed;
    } else if (event->number != ball->event.number && event->kind == EVENT_COUNTDOWN) {
        scene->cues |= CUE_MATCH_START;
        scene->longest_rally = scene->top_speed = 0;
    }
    *ball = (Ball){.event = *event,
                   .stage = event_has_flight(event) ? STAGE_SERVING : STAGE_STILL,
                   .score = event->score,
                   .speed = flight_speed(&event->flight),
                   .at_us = ball->at_us,
                   .not_before_us = not_before_us};
}

static bool comes_in(const Scene *scene, const MatchEvent *event) {
    return event_has_flight(event) && scene_drives(scene, event->flight.to);
}

static double rate_needed(const Scene *scene) {
    const Ball *ball = &scene->ball;
    const double left_us = (double)event_flight_us(&ball->event) - ball->flown_us;
    const double time_us = (double)(forecast_remote_contact_us(scene) - ball->at_us);
    return ball->event.flight.serve || time_us <= left_us ? 1
                                                          : fmax(left_us / time_us, SLOWEST_RATE);
}

static void launch(Scene *scene, Micros when) {
    Ball *ball = &scene->ball;
    ball->stage = STAGE_FLYING;
    ball->at_us = when;
    ball->rate = is_incoming(scene) ? 1 : rate_needed(scene);
    scene->longest_rally = (int)max64(scene->longest_rally, ball->event.rally);
    scene->top_speed = (Fixed)max64(scene->top_speed, ball->speed);
    if (is_incoming(scene)) {
        const Tick mark = local_paddle_tick_at(&scene->local, when);
        scene->turn = (Turn){.marked = true,
                             .event = ball->event.number,
                             .mark = mark,
                             .contact = mark + flight_ticks(&ball->event.flight)};
        /* With two players at this machine, a return starts on the tick of the contact that made
         * it. The server knows that tick, so no mark is sent. */
        const bool follows_on = scene->played.marked && scene->played.contact == mark &&
                                scene->played.event + 1 == ball->event.number;
        scene->announced = follows_on ? scene->announced : scene->turn;
    }
}

void ball_jump_to_newest(Scene *scene) {
    Ball *ball = &scene->ball;
    const MatchEvent *event = scene_event(scene, scene->newest);
    ball->at_us = scene->now;
    show_event(scene, event, scene->now);
    if (comes_in(scene, event)) {
        ball->not_before_us =
            max64(event->born_us + event_pause_us(event), scene->now + WARNING_US);
    } else if (event_has_flight(event)) {
        const Micros flown_us =
            scene->now - forecast_remote_contact_us(scene) + event_flight_us(event);
        if (flown_us > 0 || event->kind == EVENT_RETURN) {
            ball->flown_us = (double)clamp64(flown_us, 0, event_flight_us(event));
            ball->bounces = flight_bounces(&event->flight, flown_subticks(ball));
            launch(scene, scene->now);
        }
    }
}

Micros ball_serve_time_us(const Scene *scene) {
    const Ball *ball = &scene->ball;
    Micros when = max64(ball->not_before_us, ball->at_us);
    if (!is_incoming(scene)) {
        when = max64(when, forecast_remote_contact_us(scene) - event_flight_us(&ball->event));
    }
    return start_time_us(scene, ball->event.flight.to, when);
}

static bool serve(Scene *scene) {
    const Micros when = ball_serve_time_us(scene);
    if (when <= scene->now) {
        scene->cues |= CUE_SERVE;
        launch(scene, when);
    }
    return when <= scene->now;
}

static void fly_to(Scene *scene, double flown_us) {
    Ball *ball = &scene->ball;
    ball->flown_us = flown_us;
    const int bounces = flight_bounces(&ball->event.flight, flown_subticks(ball));
    if (bounces != ball->bounces && ball->stage == STAGE_FLYING) {
        scene->cues |= CUE_WALL;
    }
    ball->bounces = bounces;
}

/* `next` is a return after a hit, and has the new score after a miss. */
static void show_contact(Scene *scene, const MatchEvent *next, Micros when) {
    Ball *ball = &scene->ball;
    fly_to(scene, (double)event_flight_us(&ball->event));
    scene->contact_side = ball->event.flight.to;
    if (next->kind == EVENT_RETURN) {
        scene->cues |= CUE_HIT;
        show_event(scene, next, when);
        launch(scene, when);
    } else {
        scene->cues |= CUE_MISS;
        ball->stage = STAGE_MISSED;
        ball->score = next->score;
        ball->at_us = ball->missed_us = when;
    }
}

/* Advances an incoming ball, and predicts its contact. The server will run the same rule on the
 * same ticks. True once the contact is reached. */
static bool fly_in(Scene *scene) {
    const MatchEvent *event = &scene->ball.event;
    const Turn *turn = &scene->turn;
    if (scene->local.path.end < turn->contact) {
        fly_to(scene, (double)(scene->now - local_paddle_time_of(&scene->local, turn->mark)));
        return false;
    }
    const Micros when = local_paddle_time_of(&scene->local, turn->contact);
    const Side side = event->flight.to;
    const Paddle paddle = path_paddle(&scene_local(scene, side)->path, turn->contact);
    MatchEvent next = event_after_contact(event, paddle);
    next.born_us = forecast_own_verdict_us(scene, when);
    scene->played = *turn;
    scene->played_hit = next.kind == EVENT_RETURN;
    scene->awaits_verdict = true;
    if (!scene->stand_ins[side].active) {
        form_note_contact(&scene->stand_ins[side].form, &event->flight, paddle, scene->played_hit);
    }
    show_contact(scene, &next, when);
    return true;
}

Micros ball_arrival_us(const Scene *scene) {
    const Ball *ball = &scene->ball;
    return ball->at_us +
           (Micros)ceil(((double)event_flight_us(&ball->event) - ball->flown_us) / ball->rate);
}

static double held_left_us(const Ball *ball, double left_us, double passed_us) {
    const double free_us = fmax(left_us - HOLD_US, 0) / ball->rate;
    return passed_us <= free_us ? left_us - ball->rate * passed_us
                                : fmin(left_us, HOLD_US) * exp((free_us - passed_us) / DRIFT_US);
}

/* Advances an outgoing ball. True once it has met the remote paddle, which needs the verdict. */
static bool fly_out(Scene *scene) {
    Ball *ball = &scene->ball;
    const MatchEvent *verdict = scene_event(scene, ball->event.number + 1);
    const double passed_us = (double)(scene->now - ball->at_us);
    const double flight_us = (double)event_flight_us(&ball->event);
    const double left_us = flight_us - ball->flown_us;
    const double change = RATE_CHANGE_PER_S * passed_us / SECOND;
    ball->rate = fmin(fmax(rate_needed(scene), ball->rate - change), ball->rate + change);
    ball->held_us = left_us < HOLD_US ? ball->held_us + scene->now - ball->at_us : 0;
    if (verdict == NULL) {
        fly_to(scene, flight_us - held_left_us(ball, left_us, passed_us));
        return false;
    }
    ball->rate = left_us < HOLD_US ? 1 : ball->rate;
    if (remote_paddle_has_reached(&scene->remote[ball->event.flight.to], ball->event.contact)) {
        Micros when = ball_arrival_us(scene);
        when =
            verdict->kind == EVENT_RETURN ? start_time_us(scene, verdict->flight.to, when) : when;
        if (when <= scene->now) {
            show_contact(scene, verdict, when);
            return true;
        }
    }
    fly_to(scene, ball->flown_us + fmin(ball->rate * passed_us, left_us));
    return false;
}

/* Advances a missed ball. True once the next event has taken its place. */
static bool fly_off(Scene *scene) {
    Ball *ball = &scene->ball;
    const MatchEvent *next = scene_event(scene, ball->event.number + 1);
    const Micros since_us = scene->now - ball->missed_us;
    if (next == NULL || since_us < clamp64(next->born_us + MISS_IN_VIEW_US - ball->missed_us,
                                           SHORTEST_VIEW_US, MISS_IN_VIEW_US)) {
        fly_to(scene, (double)(event_flight_us(&ball->event) + min64(since_us, MISS_IN_VIEW_US)));
        return false;
    }
    const bool incoming = comes_in(scene, next);
    show_event(scene, next,
               max64(ball->missed_us + (incoming ? SERVE_PAUSE_US : SHORTEST_PAUSE_US),
                     incoming ? ball->at_us + WARNING_US / 2 : 0));
    return true;
}

/* True if the ball has moved on to another stage or event, with some of the frame still to go. */
static bool advance_stage(Scene *scene) {
    switch (scene->ball.stage) {
    case STAGE_SERVING:
        return serve(scene);
    case STAGE_FLYING:
        return is_incoming(scene) ? fly_in(scene) : fly_out(scene);
    case STAGE_MISSED:
        return fly_off(scene);
    default:
        return false;
    }
}

void ball_advance(Scene *scene) {
    while (advance_stage(scene)) {
    }
    scene->ball.at_us = scene->now;
}
