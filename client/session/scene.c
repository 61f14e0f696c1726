#include "client/session/scene.h"

/* True if the paddle changed hands. */
static bool take_seat(Scene *scene, const Snapshot *snapshot, Micros arrived_us) {
    const Roster *roster = &snapshot->roster;
    const Side was = scene->driven;
    const Side side = snapshot->driven;
    const bool new_epoch = side != SIDE_NONE && (side != was || roster->standing.epoch[side] !=
                                                                    scene->standing.epoch[side]);
    scene->standing = roster->standing;
    scene->driven = side;
    if (was != SIDE_NONE && was != side) {
        far_paddle_start(&scene->far[was], scene->own.acked, scene->own.y);
    }
    if (new_epoch) {
        const FarPaddle *far = &scene->far[side];
        Tick near = scene->own.acked;
        if (side != was) {
            scene->own.y = far->started ? far->y : (double)roster->own_y / UNIT;
            near = far->started ? far->path.end : 2 << TICK_BITS;
        }
        own_paddle_restart(&scene->own, counter_widen(snapshot->stepped, TICK_BITS, near),
                           roster->own_y, arrived_us);
    }
    if (new_epoch || side != was) {
        scene->turn.marked = false;
    }
    return new_epoch || side != was;
}

static void take_paths(Scene *scene, const Snapshot *snapshot, Micros arrived_us) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (side == scene->driven) {
            OwnPaddle *own = &scene->own;
            const Tick stepped = counter_widen(snapshot->stepped, TICK_BITS, own->acked);
            own->acked = clamp64(stepped, own->acked, own->path.end);
            continue;
        }
        FarPaddle *far = &scene->far[side];
        if (snapshot->paths[side].stance == STANCE_ATTACKING && far->stance != STANCE_ATTACKING) {
            scene->cues |= CUE_ATTACK;
        }
        far_paddle_take(far, &snapshot->paths[side], arrived_us);
    }
}

/* True if the leg does not follow on from what the screen has. */
static bool take_leg(Scene *scene, Leg leg, Micros arrived_us) {
    leg.number =
        counter_widen(leg.number, LEG_BITS, scene->has_legs ? scene->newest : 2 << LEG_BITS);
    if (leg.marked) {
        const Side to = leg.flight.to;
        const Tick near = to == scene->driven ? scene->own.acked : scene->far[to].path.end;
        leg.contact = counter_widen(leg.contact, TICK_BITS, near);
    }
    const Leg *known = scene_leg(scene, leg.number);
    const bool is_new = !scene->has_legs || leg.number > scene->newest;
    if (!is_new && known == NULL) {
        return false;
    }
    leg.born_us = is_new ? arrived_us - leg.born_us : known->born_us;
    scene->legs[leg.number % SCENE_LEGS] = leg;
    if (!is_new) {
        return false;
    }
    const bool cuts_in = !scene->has_legs || leg_cuts_in(&leg) || leg.number > scene->newest + 1;
    scene->arrived_us[leg.number % SCENE_LEGS] = arrived_us;
    scene->newest = leg.number;
    scene->has_legs = true;
    return cuts_in;
}

/* True if the server has scored the player's contact the other way than the screen showed it. */
static bool check_verdict(Scene *scene) {
    Turn *turn = &scene->turn;
    if (!turn->awaits_verdict || scene->newest <= turn->leg) {
        return false;
    }
    turn->awaits_verdict = false;
    const Leg *verdict = scene_leg(scene, turn->leg + 1);
    if (verdict == NULL || leg_cuts_in(verdict) || (verdict->kind == LEG_RETURN) == turn->hit) {
        return false;
    }
    scene->cues |= CUE_OVERRULED;
    return true;
}

bool scene_take(Scene *scene, const Snapshot *snapshot, Micros arrived_us) {
    bool jump = false;
    if (snapshot->has_roster) {
        if (snapshot->roster.standing.visit != scene->standing.visit || !scene->has_legs) {
            *scene = (Scene){.now = scene->now,
                             .cues = scene->cues,
                             .driven = SIDE_NONE,
                             .contact_side = SIDE_NONE};
        }
        jump = take_seat(scene, snapshot, arrived_us);
    } else if (snapshot->driven != scene->driven || !scene->has_legs) {
        return false;
    }
    if (snapshot->has_gauges) {
        scene->gauges = snapshot->gauges;
    }
    if (scene->driven == SIDE_NONE) {
        /* Spectators are served on a beat, and lose nothing by seeing everything one beat later. */
        arrived_us += ticks_to_us(GAP_MOVING);
    }
    take_paths(scene, snapshot, arrived_us);
    for (int i = 0; i < snapshot->leg_count; i++) {
        jump |= take_leg(scene, snapshot->legs[i], arrived_us);
    }
    if (!scene->has_legs) {
        return false;
    }
    jump |= check_verdict(scene);
    const Leg *shown = scene_leg(scene, scene->ball.leg.number);
    if (jump || scene->newest - scene->ball.leg.number >= LEGS_KEPT) {
        ball_jump_to_newest(scene);
    } else if (shown != NULL) {
        scene->ball.leg.born_us = shown->born_us;
        scene->ball.leg.marked = shown->marked;
        scene->ball.leg.contact = shown->contact;
    }
    return jump;
}

static Rendezvous next_rendezvous(const Scene *scene, Side side) {
    const Ball *ball = &scene->ball;
    for (int64_t number = ball->leg.number + (ball->stage == STAGE_MISSED); number <= scene->newest;
         number++) {
        const Leg *leg = scene_leg(scene, number);
        if (leg != NULL && leg_flies_to(leg, side) && leg->marked) {
            const bool on_its_way = number == ball->leg.number && ball->stage == STAGE_FLYING;
            return (Rendezvous){leg->contact, on_its_way ? ball_arrival_us(scene) : NEVER};
        }
    }
    return (Rendezvous){INT64_MAX, NEVER};
}

void scene_advance(Scene *scene, Steering steering, Micros by_us) {
    const Micros from = scene->now;
    scene->now += by_us;
    if (!scene->has_legs || by_us == 0) {
        return;
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (side == scene->driven) {
            own_paddle_steer(&scene->own, steering, from, scene->now);
        } else {
            far_paddle_advance(&scene->far[side], next_rendezvous(scene, side), from, scene->now);
        }
    }
    ball_advance(scene);
}
