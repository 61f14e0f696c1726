#include "client/session/scene.h"

/* A message leaves at the end of a frame, and is read at the start of one. */
static const Micros FRAME_WAITS_US = 16 * MILLISECOND;
/* After the verdict, for the remote paddle to play its last few ticks. */
static const Micros MARGIN_US = 15 * MILLISECOND;
/* However slow the opponent claims to be, a ball paced by this can still meet an early verdict in
 * time for the player's own deadline. */
static const Micros LONGEST_PLAN_US = 750 * MILLISECOND;

static Micros round_trip_us(const Scene *scene, Side side) {
    return min64(scene->net_stats.round_trip_ms[side], ROUND_TRIP_LIMIT_MS) * MILLISECOND +
           FRAME_WAITS_US;
}

Micros forecast_own_verdict_us(const Scene *scene, Micros contact_us) {
    return contact_us + round_trip_us(scene, scene->driven);
}

Micros forecast_remote_contact_us(const Scene *scene) {
    const MatchEvent *event = &scene->ball.event;
    const Side side = event->flight.to;
    const RemotePaddle *remote = &scene->remote[side];
    const Micros margin_us = MARGIN_US + remote->jitter_us * 5 / 4;
    const bool computer = scene->room_state.occupant[side] != OCCUPANT_PLAYER;
    Micros verdict_us = event_due_us(event);
    if (event->marked && remote->samples > 0) {
        verdict_us = remote->origin_us + ticks_to_us(event->contact);
    } else if (computer) {
        verdict_us -= event->kind == EVENT_RETURN && scene->driven != SIDE_NONE
                          ? computer_lead_us(round_trip_us(scene, scene->driven), event)
                          : 0;
    } else if (event->kind != EVENT_SERVE) {
        /* The pause before a serve began on the loser's own screen, so it has no trip to make. */
        verdict_us += round_trip_us(scene, side) + (event->kind == EVENT_RETURN ? margin_us : 0);
    }
    verdict_us = clamp64(verdict_us,
                         event_due_us(event) - EARLY_CONTACT_US -
                             (computer ? computer_lead_us(SECOND, event) : 0),
                         event_due_us(event) + LONGEST_PLAN_US);
    const Micros planned_us = verdict_us + margin_us;
    if (scene_event(scene, event->number + 1) == NULL) {
        return planned_us;
    }
    const Micros arrived_us = scene->arrived_us[(event->number + 1) % SCENE_EVENTS];
    return min64(planned_us, arrived_us + margin_us + remote->jitter_us);
}
