/* The client's state of the match: the events received, both paddles, and the ball, which may be at
 * an earlier or a predicted event. A scene has its own time, which stands still in a pause.
 * scene.c calls ball.c, which calls forecast.c, and all three work on this. */
#pragma once

#include "client/session/remote_paddle.h"
#include "client/session/stand_in.h"

typedef enum Stage { STAGE_STILL, STAGE_SERVING, STAGE_FLYING, STAGE_MISSED } Stage;

typedef struct Ball {
    MatchEvent event; /* after a local hit, predicted until the server's arrives */
    Stage stage;
    Score score;
    Micros at_us;         /* the scene time of its present position */
    Micros not_before_us; /* STAGE_SERVING */
    Micros missed_us;     /* STAGE_MISSED */
    double flown_us;      /* along the flight, at true speed */
    double rate;          /* of true speed */
    Micros held_us;       /* how long an outgoing ball has been waiting at the paddle */
    int bounces;
    Fixed speed; /* the flight's true speed, worked out once */
} Ball;

/* A flight to a local paddle, from its first tick (the mark) to its last (the contact). */
typedef struct Turn {
    bool marked; /* false when there is none */
    int64_t event;
    Tick mark, contact;
} Turn;

enum { SCENE_EVENTS = 2 * EVENTS_KEPT };

typedef struct Scene {
    Micros now;
    bool has_events;
    int64_t newest; /* the highest event number received */
    MatchEvent events[SCENE_EVENTS];
    Micros arrived_us[SCENE_EVENTS];
    RoomState room_state;
    NetStats net_stats;

    Side driven; /* the seat that this client plays; SIDE_LEFT when it plays both */
    LocalPaddle local;
    LocalPaddle second; /* the right paddle of two players at this machine, on the same ticks */
    StandIn stand_ins[2];
    RemotePaddle remote[2];
    Ball ball;
    Turn turn;           /* the latest */
    Turn announced;      /* the one whose mark is sent in inputs; see launch in ball.c */
    Turn played;         /* the latest whose contact has been drawn */
    bool played_hit;     /* that contact was predicted to be a hit */
    bool awaits_verdict; /* the prediction has yet to be checked against the server's event */

    unsigned cues; /* the session clears them */
    Side contact_side;
    int longest_rally;
    Fixed top_speed;
} Scene;

static inline bool scene_drives_both(const Scene *scene) {
    return scene->driven == SIDE_LEFT && scene->room_state.two_players;
}

static inline bool scene_drives(const Scene *scene, Side side) {
    return side == scene->driven || scene_drives_both(scene);
}

/* For a side that the scene drives. */
static inline const LocalPaddle *scene_local(const Scene *scene, Side side) {
    return side == scene->driven ? &scene->local : &scene->second;
}

/* NULL if it has not arrived, or is too old to be kept. */
static inline const MatchEvent *scene_event(const Scene *scene, int64_t number) {
    const MatchEvent *event = &scene->events[(uint64_t)number % SCENE_EVENTS];
    return scene->has_events && event->number == number ? event : NULL;
}
