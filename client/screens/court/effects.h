/* What lingers from earlier frames: the ball's trail, and the sparks and glows of each contact.
 * It runs on the frames' own time, so it stands still in a paused replay. */
#pragma once

#include "client/screens/court/characters.h"
#include "client/screens/ui/ui.h"

enum { TRAIL_POINTS = 64, BURST_LIMIT = 8 };

typedef struct TrailPoint {
    SDL_FPoint at;
    Micros time_us;
} TrailPoint;

typedef struct Burst {
    Cue cause; /* a hit, a wall or a miss */
    Micros time_us;
    SDL_FPoint at;
    float heading; /* of its sparks, in radians */
    float force;   /* from 0 for the slowest ball to 1 for the fastest */
    Color color;
} Burst;

/* A few words on the floor of the court, beneath the ball. */
typedef struct Callout {
    Text heading, line;
    Color color;
    bool large;
    Micros since_us;
    float seconds;
} Callout;

/* Starts as all zero. */
typedef struct Effects {
    TrailPoint trail[TRAIL_POINTS]; /* newest first */
    int trail_count;
    Burst bursts[BURST_LIMIT]; /* newest first */
    Side striker;              /* SIDE_NONE for a serve */
    int pace;
    Micros sped_up_us, hit_us[2], scored_us[2], served_us;

    /* The screen sets the rest. */
    Callout callout;
    bool marks_edges; /* of the player's paddle, while the first match teaches about them */
    bool gives_hint;  /* about the rival's weakness */
    bool best_rally;  /* this rally is a new record */
    int endless_score, endless_best;
} Effects;

void effects_update(Effects *effects, const RenderState *render);
/* In the court view. All of it goes beneath the ball. */
void effects_draw(const Effects *effects, Ui *ui, const RenderState *render);

/* 1 between points, and 0 during a rally, when words and numbers give way to the ball. */
float effects_lull(const Effects *effects, const RenderState *render);

/* The striker's colour, which heats to gold as the ball speeds up. */
Color effects_ball_color(const Effects *effects, const RenderState *render);
/* 1 between the paddles. A missed ball fades on its way off the court. */
float ball_opacity(float x);
/* One point of a trail behind a ball of that radius; `share` runs from 0 there to 1 at the tip.
 * Returns how far on the next point belongs. */
float draw_trail_point(Canvas *canvas, SDL_FPoint at, float radius, float share, Color color);
