/* pong-bot's totals, read from the frames that a player would see. */
#pragma once

#include "client/session/render_state.h"

typedef struct Totals {
    int seated;
    int points_won, points_lost;
    int returns;
    int overruled; /* contacts drawn one way and scored the other */
    int stand_ins; /* times that the computer took this player's paddle */
    int matches;   /* played to their end */
    int matches_won, matches_lost;
} Totals;

/* What one player's last frame showed. Starts as all zero. */
typedef struct Onlooker {
    bool started, seated, stand_in;
    bool overruled; /* the latest contact has been counted as such */
    bool missed_play;
    Micros time_us;
    Phase phase;
    Side own;
    uint32_t court;
    Score score;
    float ball_speed;
} Onlooker;

/* Adds what is new in this frame to the totals. */
void totals_add_frame(Onlooker *seen, const RenderState *render, Totals *totals);
