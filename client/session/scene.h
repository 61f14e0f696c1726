/* The match as this screen has it: the events that have come, both paddles, and the ball, which is
 * at whichever event the screen has got to. A scene has its own time, which stands still in a
 * pause. */
#pragma once

#include "client/session/local_paddle.h"
#include "client/session/remote_paddle.h"

typedef enum Stage { STAGE_STILL, STAGE_SERVING, STAGE_FLYING, STAGE_MISSED } Stage;

typedef struct Ball {
    MatchEvent event; /* after the player's own hit, worked out here until the server's arrives */
    Stage stage;
    Score score;
    Micros at_us;         /* the time up to which it has been moved */
    Micros not_before_us; /* STAGE_SERVING */
    Micros missed_us;     /* STAGE_MISSED */
    double flown_us;      /* along the flight, at true speed */
    double rate;          /* of true speed */
    Micros held_us;       /* for which an outgoing ball has been waiting at the paddle */
    int bounces;
    Fixed speed; /* the flight's true speed, worked out once */
} Ball;

/* The latest flight to the player's own paddle. */
typedef struct Turn {
    bool marked;
    int64_t event;
    Tick mark, contact;
    bool awaits_verdict, hit; /* as the screen showed it */
} Turn;

enum { SCENE_EVENTS = 2 * EVENTS_KEPT };

typedef struct Scene {
    Micros now;
    bool has_events;
    int64_t newest;
    MatchEvent events[SCENE_EVENTS];
    Micros arrived_us[SCENE_EVENTS];
    RoomState room_state;
    NetStats net_stats;

    Side driven;
    LocalPaddle local;
    RemotePaddle remote[2];
    Ball ball;
    Turn turn;

    unsigned cues; /* the session clears them */
    Side contact_side;
    int longest_rally;
    Fixed top_speed;
} Scene;

/* scene.c. All zero is a scene that waits for its first snapshot, which must have a roster. Returns
 * true if play was cut short, which also ends any pause. */
bool scene_take(Scene *scene, const Snapshot *snapshot, Micros arrived_us);
void scene_advance(Scene *scene, Steering steering, Micros by_us);

/* NULL if it has not come, or is forgotten. */
static inline const MatchEvent *scene_event(const Scene *scene, int64_t number) {
    const MatchEvent *event = &scene->events[(uint64_t)number % SCENE_EVENTS];
    return scene->has_events && event->number == number ? event : NULL;
}

/* ball.c */
void ball_jump_to_newest(Scene *scene);
void ball_advance(Scene *scene);
Micros ball_serve_time_us(const Scene *scene);
/* When an outgoing ball will reach the remote paddle, at its present rate. */
Micros ball_arrival_us(const Scene *scene);
Point ball_position(const Ball *ball);

/* forecast.c */
/* When the ball should reach the remote paddle, so that the verdict is there just before it. */
Micros forecast_remote_contact_us(const Scene *scene);
/* When the server's word on the player's own contact at `contact_us` should arrive. */
Micros forecast_own_verdict_us(const Scene *scene, Micros contact_us);
