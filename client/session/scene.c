#include "client/session/scene.h"

#include "client/session/ball.h"

/* True if the paddle changed hands. */
static bool take_seat(Scene *scene, const Snapshot *snapshot, Micros arrived_us) {
    const Roster *roster = &snapshot->roster;
    const Side was = scene->driven;
    const Side side = snapshot->driven;
    const bool seats_changed = roster->room_state.two_players != scene->room_state.two_players;
    const bool new_epoch =
        side != SIDE_NONE && (side != was || seats_changed ||
                              roster->room_state.epoch[side] != scene->room_state.epoch[side]);
    scene->room_state = roster->room_state;
    scene->driven = side;
    if (was != SIDE_NONE && was != side) {
        remote_paddle_start(&scene->remote[was], scene->local.acked, scene->local.y);
    }
    if (new_epoch) {
        const RemotePaddle *remote = &scene->remote[side];
        Tick near = scene->local.acked;
        if (side != was) {
            scene->local.y = remote->started ? remote->y : (double)roster->own_y / UNIT;
            near = remote->started ? remote->path.end : 2 << TICK_BITS;
        }
        scene->local.path.size = roster->room_state.rules.paddles[side];
        local_paddle_restart(&scene->local, counter_widen(snapshot->stepped, TICK_BITS, near),
                             roster->own_y, arrived_us);
    }
    if (new_epoch || side != was) {
        scene->turn.marked = scene->announced.marked = scene->played.marked = false;
    }
    return new_epoch || side != was;
}

/* The server sends the second paddle's path back, which gives its position in a new epoch. */
static void restart_second(Scene *scene, bool was_driven) {
    const RemotePaddle *echo = &scene->remote[SIDE_RIGHT];
    const Fixed y = path_y(&echo->path, echo->path.end);
    LocalPaddle *second = &scene->second;
    second->y = was_driven ? second->y : (double)y / UNIT;
    second->path.size = echo->path.size;
    local_paddle_restart(second, scene->local.path.end, y, 0);
    second->origin_us = scene->local.origin_us;
}

static void take_paths(Scene *scene, const Snapshot *snapshot, Micros arrived_us) {
    for (Side side = 0; side < SIDE_NONE; side++) {
        if (side == scene->driven) {
            LocalPaddle *own = &scene->local;
            const Tick stepped = counter_widen(snapshot->stepped, TICK_BITS, own->acked);
            own->acked = clamp64(stepped, own->acked, own->path.end);
            continue;
        }
        RemotePaddle *remote = &scene->remote[side];
        if (snapshot->paths[side].stance == STANCE_ATTACKING &&
            remote->stance != STANCE_ATTACKING) {
            scene->cues |= CUE_ATTACK;
        }
        remote_paddle_take(remote, &snapshot->paths[side], scene->room_state.rules.paddles[side],
                           arrived_us);
    }
}

/* True if the event does not follow on from what the screen has. */
static bool take_event(Scene *scene, MatchEvent event, Micros arrived_us) {
    event.number = counter_widen(event.number, EVENT_BITS,
                                 scene->has_events ? scene->newest : 2 << EVENT_BITS);
    if (event.marked) {
        const Side to = event.flight.to;
        const Tick near = to == scene->driven ? scene->local.acked : scene->remote[to].path.end;
        event.contact = counter_widen(event.contact, TICK_BITS, near);
    }
    const MatchEvent *known = scene_event(scene, event.number);
    const bool is_new = !scene->has_events || event.number > scene->newest;
    if (!is_new && known == NULL) {
        return false;
    }
    event.born_us = is_new ? arrived_us - event.born_us : known->born_us;
    scene->events[event.number % SCENE_EVENTS] = event;
    if (!is_new) {
        return false;
    }
    const MatchEvent *judged = scene_event(scene, event.number - 1);
    if (judged != NULL && judged->marked && !event_interrupts(&event)) {
        remote_paddle_note_verdict(&scene->remote[judged->flight.to], judged->contact);
    }
    const bool interrupts =
        !scene->has_events || event_interrupts(&event) || event.number > scene->newest + 1;
    scene->arrived_us[event.number % SCENE_EVENTS] = arrived_us;
    scene->newest = event.number;
    scene->has_events = true;
    return interrupts;
}

/* True if the server has scored the player's contact the other way than the screen showed it. */
static bool check_verdict(Scene *scene) {
    const Turn *turn = &scene->played;
    if (!scene->awaits_verdict || scene->newest <= turn->event) {
        return false;
    }
    scene->awaits_verdict = false;
    const MatchEvent *verdict = scene_event(scene, turn->event + 1);
    if (verdict == NULL || event_interrupts(verdict) ||
        (verdict->kind == EVENT_RETURN) == scene->played_hit) {
        return false;
    }
    scene->cues |= CUE_OVERRULED;
    return true;
}

bool scene_take(Scene *scene, const Snapshot *snapshot, Micros arrived_us) {
    bool jump = false;
    const bool drove_both = scene_drives_both(scene);
    if (snapshot->has_roster) {
        if (snapshot->roster.room_state.court_changes != scene->room_state.court_changes ||
            !scene->has_events) {
            *scene = (Scene){.now = scene->now,
                             .cues = scene->cues,
                             .driven = SIDE_NONE,
                             .contact_side = SIDE_NONE};
        }
        jump = take_seat(scene, snapshot, arrived_us);
    } else if (snapshot->driven != scene->driven || !scene->has_events) {
        return false;
    }
    if (snapshot->has_net_stats) {
        scene->net_stats = snapshot->net_stats;
    }
    if (scene->driven == SIDE_NONE) {
        /* Spectators' snapshots are batched, so their playback runs one batch later. */
        arrived_us += ticks_to_us(GAP_MOVING);
    }
    take_paths(scene, snapshot, arrived_us);
    if (jump && scene_drives_both(scene)) {
        restart_second(scene, drove_both);
    }
    for (int i = 0; i < snapshot->event_count; i++) {
        jump |= take_event(scene, snapshot->events[i], arrived_us);
    }
    if (!scene->has_events) {
        return false;
    }
    jump |= check_verdict(scene);
    const MatchEvent *shown = scene_event(scene, scene->ball.event.number);
    if (jump || scene->newest - scene->ball.event.number >= EVENTS_KEPT) {
        ball_jump_to_newest(scene);
    } else if (shown != NULL) {
        scene->ball.event.born_us = shown->born_us;
        scene->ball.event.marked = shown->marked;
        scene->ball.event.contact = shown->contact;
    }
    return jump;
}

static Rendezvous next_rendezvous(const Scene *scene, Side side) {
    const Ball *ball = &scene->ball;
    for (int64_t number = ball->event.number + (ball->stage == STAGE_MISSED);
         number <= scene->newest; number++) {
        const MatchEvent *event = scene_event(scene, number);
        if (event != NULL && event_flies_to(event, side) && event->marked) {
            const bool on_its_way = number == ball->event.number && ball->stage == STAGE_FLYING;
            return (Rendezvous){event->contact, on_its_way ? ball_arrival_us(scene) : NEVER};
        }
    }
    return (Rendezvous){INT64_MAX, NEVER};
}

static Sight stand_in_view(const void *context, Tick tick) {
    const Scene *scene = context;
    const Ball *ball = &scene->ball;
    Sight sight = {.ball = ball_position(ball), .in_play = ball->stage == STAGE_SERVING};
    if (ball->stage == STAGE_FLYING) {
        const Tick flown = clamp64(tick, scene->turn.mark, scene->turn.contact) - scene->turn.mark;
        sight.ball = flight_position(&ball->event.flight, flown * SUBTICKS);
        sight.in_play = true;
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Path *path = &scene_local(scene, side)->path;
        sight.paddle_y[side] = path_y(path, min64(tick, path->end));
        sight.paddle_size[side] = (uint8_t)path->size;
    }
    return sight;
}

void scene_stand_in(Scene *scene, Side side, bool wanted) {
    StandIn *stand_in = &scene->stand_ins[side];
    if (wanted && !stand_in->active && scene_drives_both(scene)) {
        stand_in_start(stand_in, side, (uint64_t)scene->now);
    }
    stand_in->active &= wanted;
}

void scene_advance(Scene *scene, Steering steering, Steering second, Micros by_us) {
    const Micros from = scene->now;
    scene->now += by_us;
    if (!scene->has_events || by_us == 0) {
        return;
    }
    for (Side side = 0; side < SIDE_NONE; side++) {
        const bool first = side == scene->driven;
        LocalPaddle *local = first ? &scene->local : &scene->second;
        if (!scene_drives(scene, side)) {
            remote_paddle_advance(&scene->remote[side], next_rendezvous(scene, side), from,
                                  scene->now);
        } else if (scene->stand_ins[side].active) {
            stand_in_steer(&scene->stand_ins[side], local, stand_in_view, scene, scene->now);
        } else {
            local_paddle_steer(local, first ? steering : second, from, scene->now);
        }
    }
    ball_advance(scene);
}
