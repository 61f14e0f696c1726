#include "client/session/outbox.h"

/* A gap that is a whole number of frames should not cost one more because of rounding. */
static const Micros SLACK_US = MILLISECOND;

static bool contact_unacknowledged(const Scene *scene) {
    const Turn *turn = &scene->turn;
    return turn->marked && scene->own.path.end >= turn->contact && scene->own.acked < turn->contact;
}

/* No move waits for longer than the gap, counted from the first that is unsent. */
static bool moves_due(const Outbox *outbox, const Scene *scene) {
    const Path *path = &scene->own.path;
    const Tick to_contact = scene->turn.contact - path->end;
    const bool near_contact =
        scene->turn.marked && to_contact > 0 && to_contact <= NEAR_CONTACT_TICKS;
    const Tick latest = path->end + 1 - (near_contact ? GAP_NEAR_CONTACT : GAP_MOVING);
    const Tick sent = clamp64(outbox->sent_tick, scene->own.acked, path->end);
    for (Tick tick = latest; tick > sent; tick--) {
        if (path_y(path, tick) != path_y(path, tick - 1)) {
            return true;
        }
    }
    return false;
}

bool outbox_due(const Outbox *outbox, const Scene *scene, Micros now) {
    Micros gap_us =
        ticks_to_us(outbox->insistent || outbox->input.starved ? GAP_REPEAT : GAP_RESTING);
    if (contact_unacknowledged(scene)) {
        gap_us = outbox->contact_leg != scene->turn.leg
                     ? 0
                     : repeat_gap_us(outbox->contact_copies, outbox->sent_us - outbox->contact_us,
                                     scene->gauges.round_trip_ms[scene->driven] * MILLISECOND);
    }
    return outbox->urgent || now - outbox->sent_us >= gap_us - SLACK_US ||
           (scene->driven != SIDE_NONE && moves_due(outbox, scene));
}

size_t outbox_write(Outbox *outbox, const Scene *scene, uint8_t bytes[MESSAGE_MAX_BYTES],
                    Micros now) {
    outbox->input.serial++;
    Message message;
    message.kind = MESSAGE_INPUT;
    message.input = outbox->input;
    Input *input = &message.input;
    if (scene->standing.own != SIDE_NONE) {
        input->epoch = scene->standing.epoch[scene->standing.own];
    }
    if (scene->driven != SIDE_NONE) {
        moves_from_path(&input->moves, &scene->own.path, scene->own.acked);
        input->has_mark = scene->turn.marked && scene->own.acked <= scene->turn.mark;
        input->mark_leg = scene->turn.leg;
        input->mark = scene->turn.mark;
    }
    if (contact_unacknowledged(scene)) {
        if (outbox->contact_leg != scene->turn.leg) {
            outbox->contact_leg = scene->turn.leg;
            outbox->contact_us = now;
            outbox->contact_copies = 0;
        }
        outbox->contact_copies++;
    }
    outbox->sent_us = now;
    outbox->sent_tick = scene->own.path.end;
    outbox->urgent = outbox->insistent = false;
    return message_write(&message, bytes);
}
