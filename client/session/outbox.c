#include "client/session/outbox.h"

/* A gap that is a whole number of frames should not cost one more because of rounding. */
static const Micros SLACK_US = MILLISECOND;

static bool contact_unacknowledged(const Scene *scene) {
    return scene->played.marked && scene->local.acked < scene->played.contact;
}

/* How many ticks a move may wait to be sent. Before a contact it is half the time that is left, so
 * that the other screen, playing the path back at 1.5 times its speed, can still finish on time. */
static Tick move_gap(const Scene *scene) {
    const bool watched = scene->net_stats.spectators > 0 ||
                         scene->room_state.occupant[side_other(scene->driven)] != OCCUPANT_COMPUTER;
    const Tick usual = watched ? GAP_MOVING : GAP_RESTING;
    const Tick to_contact = scene->turn.contact - scene->local.path.end;
    return scene->turn.marked && to_contact > 0 ? clamp64(to_contact / 2, GAP_BURST, usual) : usual;
}

static bool moves_due(const Outbox *outbox, const Scene *scene) {
    const Path *path = &scene->local.path;
    const Tick latest = path->end + 1 - move_gap(scene);
    const Tick sent = clamp64(outbox->sent_tick, scene->local.acked, path->end);
    for (Tick tick = latest; tick > sent; tick--) {
        if (path_y(path, tick) != path_y(path, tick - 1)) {
            return true;
        }
    }
    return false;
}

bool outbox_due(const Outbox *outbox, const Scene *scene, Micros now) {
    Micros gap_us =
        ticks_to_us(outbox->send_soon || outbox->input.starved ? GAP_REPEAT : GAP_RESTING);
    if (contact_unacknowledged(scene)) {
        gap_us = outbox->contact_event != scene->played.event
                     ? 0
                     : repeat_gap_us(outbox->contact_copies, outbox->sent_us - outbox->contact_us,
                                     scene->net_stats.round_trip_ms[scene->driven] * MILLISECOND);
    }
    return outbox->send_now || now - outbox->sent_us >= gap_us - SLACK_US ||
           (scene->driven != SIDE_NONE && moves_due(outbox, scene));
}

size_t outbox_write(Outbox *outbox, const Scene *scene, uint8_t bytes[MESSAGE_MAX_BYTES],
                    Micros now) {
    outbox->input.sequence++;
    Message message;
    message.kind = MESSAGE_INPUT;
    message.input = outbox->input;
    Input *input = &message.input;
    if (scene->room_state.own != SIDE_NONE) {
        input->epoch = scene->room_state.epoch[scene->room_state.own];
    }
    if (scene->driven != SIDE_NONE) {
        moves_from_path(&input->moves, &scene->local.path, scene->local.acked);
        input->has_mark = scene->announced.marked && scene->local.acked <= scene->announced.mark;
        input->mark_event = scene->announced.event;
        input->mark = scene->announced.mark;
    }
    input->has_second = scene_drives_both(scene);
    if (input->has_second) {
        moves_from_path(&input->second, &scene->second.path, scene->local.acked);
    }
    if (contact_unacknowledged(scene)) {
        if (outbox->contact_event != scene->played.event) {
            outbox->contact_event = scene->played.event;
            outbox->contact_us = now;
            outbox->contact_copies = 0;
        }
        outbox->contact_copies++;
    }
    outbox->sent_us = now;
    outbox->sent_tick = scene->local.path.end;
    outbox->send_now = outbox->send_soon = false;
    return message_write(&message, bytes);
}
