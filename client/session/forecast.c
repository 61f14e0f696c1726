#include "client/session/forecast.h"

/* A message leaves at the end of a frame, and is read at the start of one. */
static const Micros FRAME_WAITS_US = 16 * MILLISECOND;
static const Micros FIXED_MARGIN_US = 9 * MILLISECOND;
static const Micros PLAIN_JITTER_US = 12 * MILLISECOND;
/* The computer's last moves come with its verdict, and take time to play back. Its lead usually
 * covers this, so it slows the ball only on the longest links. */
static const Micros COMPUTER_PLAYBACK_US = 35 * MILLISECOND;
/* Rough and long routes lose more packets, so they get more margin for a repeat to arrive in. */
static const Micros ROUGH_JITTER_US = 17 * MILLISECOND;
static const Micros LONG_ROUTE_US = 220 * MILLISECOND; /* both round trips together */
static const Micros LONG_ROUTE_MARGIN_US = 5 * MILLISECOND;
/* The most delay that is planned for, whatever the opponent's link reports. A ball slowed any
 * further could, after an early verdict, make this player late for their own contact. */
static const Micros LONGEST_PLAN_US = 750 * MILLISECOND;

static Micros round_trip_us(const Scene *scene, Side side) {
    return min64(scene->net_stats.round_trip_ms[side], ROUND_TRIP_LIMIT_MS) * MILLISECOND +
           FRAME_WAITS_US;
}

/* The safety margin from the usual arrival of that seat's ticks to the ball's arrival. The usual
 * arrival includes the wait for this screen's next frame, which the ball need not allow for: the
 * frame that shows the contact reads its messages first. */
static Micros margin_us(const Scene *scene, Side side) {
    const RemotePaddle *remote = &scene->remote[side];
    const int *trips_ms = scene->net_stats.round_trip_ms;
    const Micros frames_us = FIXED_MARGIN_US + remote->send_wait_us - remote->frame_us * 7 / 10;
    const Micros rough_us = 2 * max64(0, remote->jitter_us - ROUGH_JITTER_US);
    const Micros long_us =
        (trips_ms[SIDE_LEFT] + trips_ms[SIDE_RIGHT]) * MILLISECOND - LONG_ROUTE_US;
    return frames_us + min64(remote->jitter_us, PLAIN_JITTER_US) + rough_us +
           clamp64(long_us / 16, 0, LONG_ROUTE_MARGIN_US);
}

Micros forecast_own_verdict_us(const Scene *scene, Micros contact_us) {
    return contact_us + round_trip_us(scene, scene->driven);
}

/* Before the flight's mark has come, only the round trips are known. */
static Micros verdict_by_round_trips_us(const Scene *scene, const MatchEvent *event) {
    const Side side = event->flight.to;
    const Micros due_us = event_due_us(event);
    if (scene->room_state.occupant[side] != OCCUPANT_PLAYER) {
        const bool leads = event->kind == EVENT_RETURN && scene->driven != SIDE_NONE;
        return leads ? due_us - computer_lead_us(round_trip_us(scene, scene->driven), event)
                     : due_us;
    }
    /* The pause before a serve began on the loser's own screen, so no round trip is added. */
    if (event->kind == EVENT_SERVE) {
        return due_us;
    }
    return due_us + round_trip_us(scene, side) +
           (event->kind == EVENT_RETURN ? margin_us(scene, side) : 0);
}

Micros forecast_remote_contact_us(const Scene *scene) {
    const MatchEvent *event = &scene->ball.event;
    const RemotePaddle *remote = &scene->remote[event->flight.to];
    const bool computer = scene->room_state.occupant[event->flight.to] != OCCUPANT_PLAYER;
    const Micros verdict_us = event->marked && remote->samples > 0
                                  ? remote->origin_us + ticks_to_us(event->contact)
                                  : verdict_by_round_trips_us(scene, event);
    const Micros margin =
        margin_us(scene, event->flight.to) + (computer ? COMPUTER_PLAYBACK_US : 0);
    const Micros earliest_us =
        event_due_us(event) - EARLY_CONTACT_US - (computer ? computer_lead_limit_us(event) : 0);
    const Micros planned_us =
        clamp64(verdict_us, earliest_us, event_due_us(event) + LONGEST_PLAN_US) + margin;
    if (scene_event(scene, event->number + 1) == NULL) {
        return planned_us;
    }
    const Micros arrived_us = scene->arrived_us[(event->number + 1) % SCENE_EVENTS];
    return min64(planned_us, arrived_us + margin + remote->jitter_us);
}
