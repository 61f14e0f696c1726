/* Moves the ball from event to event. An incoming flight runs on the player's own ticks, at true
 * speed; an outgoing one is paced so that it absorbs all the delay. */
#pragma once

#include "client/session/scene_state.h"

void ball_jump_to_newest(Scene *scene);
void ball_advance(Scene *scene);
Micros ball_serve_time_us(const Scene *scene);
/* When an outgoing ball will reach the remote paddle, at its present rate. */
Micros ball_arrival_us(const Scene *scene);
Point ball_position(const Ball *ball);
