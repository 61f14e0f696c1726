#include "client/session/session.h"

#include "client/session/build_render_state.h"
#include "client/session/outbox.h"
#include "client/session/room_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Times without a snapshot: until Input.starved is set, and until the link counts as lost. */
static const Micros STARVED_US = 400 * MILLISECOND;
static const Micros LOST_US = SECOND;
static const Micros RESUME_COUNTDOWN_US = 2 * SECOND;
/* The scene stops when this much time is unacknowledged, because one input holds only
 * INPUT_TICKS moves. */
static const Micros UNACKNOWLEDGED_LIMIT_US = 2 * SECOND;
static const Micros WARNING_LASTS_US = 3 * SECOND;
enum { POOR_ROUND_TRIP_MS = 250, POOR_JITTER_MS = 40, POOR_LOSS_PERCENT = 12 };

struct Session {
    Join join;
    bool link_open, joined; /* on this link */
    Micros join_due_us;
    bool admitted;
    Admission admission;
    Refusal refusal;
    uint32_t server_run;
    bool restarting;
    Micros announcement_ends_us;

    Micros last_received_us, link_opened_us;
    bool stand_in_repeated; /* the latest snapshot still announces this client's stand-in */
    float loss;
    Micros poor_until_us, shutdown_us;

    Micros frame_us, frame_length_us;
    bool paused, blocked, unfocused;
    bool owed_shown; /* the latest frame had RoomView.owed */
    Micros resume_us;

    Steering right_steering;
    Scene scene;
    Outbox outbox;
    RoomModel room_model;
    RenderState render;
};

Session *session_create(const Join *join) {
    Session *session = calloc(1, sizeof *session);
    if (session != NULL) {
        session->join = *join;
        session->frame_us = NEVER;
        room_model_start(&session->room_model);
        session->render = (RenderState){.own = SIDE_NONE,
                                        .winner = SIDE_NONE,
                                        .contact_side = SIDE_NONE,
                                        .room.series_winner = SIDE_NONE,
                                        .rules = rules_resolve((Rules){0}, 0),
                                        .score.target = POINTS_DEFAULT,
                                        .ball_x = (float)COURT_WIDTH / 2 / UNIT,
                                        .ball_y = (float)COURT_HEIGHT / 2 / UNIT};
        session->render.seats[SIDE_LEFT].paddle_y = (float)PADDLE_START_Y / UNIT;
        session->render.seats[SIDE_RIGHT].paddle_y = (float)PADDLE_START_Y / UNIT;
    }
    return session;
}

void session_destroy(Session *session) {
    room_model_drop_documents(&session->room_model);
    free(session);
}

void session_link_opened(Session *session, const Proof *proof, PlayerKey player, Micros now) {
    session->join.player = player;
    session->join.proof = proof == NULL ? (Proof){0} : *proof;
    if (session->admitted) {
        session->join.mode = JOIN_REJOIN;
        session->join.token = session->admission.token;
        session->join.only_if_vacant = true;
        if (ticket_is_set(&session->admission.ticket)) {
            session->join.ticket = session->admission.ticket;
        }
    }
    room_model_drop_documents(&session->room_model);
    session->link_open = true;
    session->joined = false;
    session->join_due_us = session->link_opened_us = now;
}

/* How much of the scene's time the server has yet to acknowledge. */
static Micros unacknowledged_us(const Scene *scene) {
    const bool driving = scene->has_events && scene->driven != SIDE_NONE;
    return driving ? scene->now - local_paddle_time_of(&scene->local, scene->local.acked) : 0;
}

bool session_wants_redial(const Session *session, Micros now) {
    /* A new link needs a round trip before it can show that it works. */
    const bool on_trial = now - session->link_opened_us <= LOST_US + ROUND_TRIP_LIMIT_US;
    if (!session->link_open || session->refusal != REFUSAL_NONE || on_trial) {
        return session->restarting && !session->link_open;
    }
    /* After a change of network, the old address may go on receiving although it cannot send. */
    const Micros round_trip_us = session->render.ping_ms * MILLISECOND;
    return !session->joined || session->stand_in_repeated ||
           now - session->last_received_us > LOST_US ||
           unacknowledged_us(&session->scene) > LOST_US + round_trip_us + ticks_to_us(GAP_RESTING);
}

static void take_roster(Session *session, const Roster *roster, Micros now) {
    const RoomState *was = &session->scene.room_state;
    const RoomState *is = &roster->room_state;
    const Side remote = side_other(is->own);
    const bool opponent_came =
        is->own != SIDE_NONE && !is->two_players && is->occupant[remote] == OCCUPANT_PLAYER &&
        (was->own == SIDE_NONE || was->occupant[remote] == OCCUPANT_COMPUTER);
    if (session->admitted &&
        (opponent_came || (is->prompt != was->prompt && is->prompt == PROMPT_SEAT_OFFERED))) {
        session->scene.cues |= CUE_ARRIVAL;
    }
    Input *input = &session->outbox.input;
    input->answer = input->answer == is->prompt ? input->answer : PROMPT_NONE;
    session->admitted = true;
    session->restarting = false;
    /* A restarted server counts its ticks and events afresh, so the scene must start again. */
    session->scene.has_events &= roster->run == session->server_run;
    session->server_run = roster->run;
    session->admission = (Admission){.token = roster->token,
                                     .has_code = roster->has_code,
                                     .code = roster->code,
                                     .key = roster->key,
                                     .is_owner = is->may[MAY_CHANGE_INVITE],
                                     .owner_key = roster->owner_key,
                                     .ticket = roster->ticket};
    session->shutdown_us = now + roster->shutdown_ms * MILLISECOND;
    session->render.seats[SIDE_LEFT].name = roster->names[SIDE_LEFT];
    session->render.seats[SIDE_RIGHT].name =
        is->two_players ? session->join.second_name : roster->names[SIDE_RIGHT];
}

static bool stands_still(const Session *session, Micros now) {
    return session->paused || session->restarting || now < session->resume_us ||
           session->scene.room_state.frozen;
}

static void take_snapshot(Session *session, const Snapshot *snapshot, Micros now) {
    Outbox *outbox = &session->outbox;
    Scene *scene = &session->scene;
    const int64_t sequence = counter_widen(snapshot->sequence, SEQUENCE_BITS, outbox->input.ack);
    if (session->joined ? sequence <= outbox->input.ack : !snapshot->has_roster) {
        return;
    }
    const float skipped = session->joined ? (float)min64(sequence - outbox->input.ack - 1, 3) : 0;
    session->loss += (skipped - session->loss * (skipped + 1)) / 64;
    session->joined = true;
    session->last_received_us = now;
    outbox->input.ack = sequence;

    const int64_t newest = scene->newest;
    if (snapshot->has_roster) {
        take_roster(session, &snapshot->roster, now);
    }
    scene->cues |= room_model_take(&session->room_model, snapshot, &session->render.room, now);
    /* The frame that this arrives in has not been stepped yet, and may be a stall. */
    const Micros ahead_us =
        stands_still(session, now) ? 0 : clamp64(now - session->frame_us, 0, STALL_US);
    if (scene_take(scene, snapshot, scene->now + ahead_us)) {
        session->paused = false;
        session->resume_us = now;
    }
    const RoomState *room_state = &scene->room_state;
    session->stand_in_repeated = snapshot->has_roster && room_state->own != SIDE_NONE &&
                                 room_state->occupant[room_state->own] == OCCUPANT_STAND_IN;
    outbox->send_soon |= snapshot->wants_ack;
    outbox->send_now |= snapshot->wants_ack && scene->newest != newest;
    outbox->send_now |= snapshot->has_page && snapshot->page.more_waiting;
}

void session_receive(Session *session, const uint8_t *bytes, size_t size, Micros now) {
    Message message;
    if (session->refusal != REFUSAL_NONE || (session->restarting && !session->link_open) ||
        !message_read(&message, bytes, size)) {
        return;
    }
    if (message.kind == MESSAGE_SNAPSHOT) {
        take_snapshot(session, &message.snapshot, now);
    } else if (message.kind == MESSAGE_RESULT) {
        room_model_take_result(&session->room_model, &message.result, &session->render.room);
    } else if (message.kind == MESSAGE_ANNOUNCEMENT) {
        memcpy(session->render.announcement, message.announcement.text, ANNOUNCEMENT_SIZE);
        session->announcement_ends_us = now + message.announcement.remaining_ms * MILLISECOND;
    } else if (message.kind == MESSAGE_REFUSAL && message.refusal == REFUSAL_RESTARTING &&
               session->admitted) {
        session->restarting = true;
        session->link_open = false;
    } else if (message.kind == MESSAGE_REFUSAL) {
        session->refusal = message.refusal;
    }
}

bool session_request(Session *session, Request request) {
    request.name = name_clean(request.name.text);
    const bool valid = request.phrase < PHRASE_COUNT && rules_valid(request.rules) &&
                       request.rotation <= ROTATION_TAKE_TURNS && request.person <= INT32_MAX &&
                       request.court <= INT32_MAX && cup_plan_valid(request.cup);
    if (!valid || !session->admitted ||
        !request_allowed(request.kind, session->scene.room_state.may) ||
        !room_model_request(&session->room_model, &request)) {
        return false;
    }
    session->outbox.send_now = true;
    return true;
}

int session_table(const Session *session, TableRow rows[TABLE_ROW_LIMIT]) {
    return room_model_table(&session->room_model, rows);
}

void session_command(Session *session, Command command) {
    const RenderState *render = &session->render;
    Input *input = &session->outbox.input;
    if (command == COMMAND_FOCUS_LOST || command == COMMAND_FOCUS_GAINED) {
        session->unfocused = command == COMMAND_FOCUS_LOST;
    } else if (command == COMMAND_PAUSE) {
        session->paused |= render->can_pause;
    } else if (session->paused) {
        session->paused = false;
        session->resume_us = session->frame_us + RESUME_COUNTDOWN_US;
    } else if (prompt_takes_answer(render->prompt)) {
        input->answer = render->prompt;
        session->outbox.send_now = true;
    }
}

void session_set_looking(Session *session, bool looking) {
    session->join.hidden = !looking;
}

void session_confirm_result(Session *session) {
    room_model_confirm_result(&session->room_model, &session->render.room);
}

/* Shows each owed result for one frame, to a caller that does not confirm them. */
static void pass_result_on(Session *session) {
    if (session->owed_shown) {
        session_confirm_result(session);
    }
    session->owed_shown =
        !session->join.confirms_results && session->render.room.owed.result.id != 0;
}

/* How much of the frame counts for the scene. A stall does not: the player saw none of it. */
static Micros scene_time_passed(Session *session, Micros passed_us, Micros now) {
    const Scene *scene = &session->scene;
    const bool driving = scene->has_events && scene->driven != SIDE_NONE;
    const bool alone = driving && session->render.can_pause;
    /* Against a person, skipped time counts as lateness, so a short stall is skipped only if the
     * ball is on its way here. */
    const bool at_stake =
        alone || passed_us > LOST_US || event_flies_to(&scene->ball.event, scene->driven);
    const bool stalled = driving && at_stake && passed_us > STALL_US;
    const Micros room_us = driving ? UNACKNOWLEDGED_LIMIT_US - unacknowledged_us(scene) : NEVER;
    const bool counting_down =
        scene->ball.event.kind == EVENT_COUNTDOWN && scene->ball.stage == STAGE_SERVING;
    session->blocked = room_us <= 0;
    if (alone && (stalled || session->blocked) && !counting_down) {
        session->resume_us = now + RESUME_COUNTDOWN_US;
    }
    return stalled || stands_still(session, now) ? 0 : clamp64(room_us, 0, passed_us);
}

static void fill_pause(const Session *session, RenderState *render, Micros now) {
    const RoomState *room_state = &session->scene.room_state;
    if (room_state->waiting) {
        render->phase = PHASE_WAITING;
    } else if (render->phase == PHASE_OVER) {
        return;
    } else if (session->paused || session->restarting || session->blocked || room_state->frozen) {
        render->phase = PHASE_PAUSED;
        render->prompt = session->paused ? PROMPT_RESUME : render->prompt;
    } else if (now < session->resume_us) {
        render->phase = PHASE_COUNTDOWN;
        render->countdown_s = (float)(session->resume_us - now) / (float)SECOND;
    }
}

static void fill_link_status(Session *session, RenderState *render, Micros now) {
    const Scene *scene = &session->scene;
    if (render->ping_ms > POOR_ROUND_TRIP_MS || session->loss * 100 > POOR_LOSS_PERCENT ||
        scene->net_stats.jitter_ms[render->own] > POOR_JITTER_MS ||
        now - session->last_received_us > 3 * LOST_US / 4) {
        session->poor_until_us = now + WARNING_LASTS_US;
    }
    render->poor_link = now < session->poor_until_us;
    render->server_lasts = session->server_run != 0;
    render->server_restarting = session->restarting;
    if (now >= session->announcement_ends_us) {
        render->announcement[0] = '\0';
    }
    render->link_lost = session->restarting || now - session->last_received_us > LOST_US;
    const Micros held_us = session->last_received_us + REJOIN_WITHIN_US - now;
    const bool runs_out =
        render->link_lost && !session->restarting && !scene->room_state.keeps_place;
    render->room.place_held_s = runs_out ? (int)max64(0, (held_us + SECOND - 1) / SECOND) : 0;
    render->shutdown_s = scene->room_state.draining
                             ? (int)max64(1, (session->shutdown_us - now + SECOND - 1) / SECOND)
                             : 0;
}

static void update_render_state(Session *session, Micros now) {
    RenderState *render = &session->render;
    const bool was_counting = render->phase == PHASE_COUNTDOWN;
    const float counted_s = render->countdown_s;
    build_render_state(&session->scene, render);
    fill_pause(session, render, now);
    fill_link_status(session, render, now);
    room_model_fill_view(&session->room_model, &session->scene, render);
    if (render->prompt == session->outbox.input.answer) {
        render->prompt = PROMPT_NONE;
    }
    if (render->phase == PHASE_COUNTDOWN) {
        /* The remote serve's time is an estimate; the number on screen must not go back up with it.
         */
        const bool continues = was_counting && (render->cues & CUE_MATCH_START) == 0;
        render->countdown_s =
            continues ? fminf(render->countdown_s, counted_s) : render->countdown_s;
        if (!continues || ceilf(render->countdown_s) != ceilf(counted_s)) {
            render->cues |= CUE_COUNT;
        }
    }
    session->scene.cues = 0;
}

const RenderState *session_frame(Session *session, Steering steering, Micros now) {
    session->frame_length_us = max64(0, now - session->frame_us);
    session->frame_us = now;
    session->paused |= session->join.hidden && session->render.can_pause;
    pass_result_on(session);
    scene_advance(&session->scene, steering, session->right_steering,
                  scene_time_passed(session, session->frame_length_us, now));
    session->render.time_us = now;
    if (session->scene.has_events) {
        update_render_state(session, now);
    }
    return &session->render;
}

void session_steer_right(Session *session, Steering steering) {
    session->right_steering = steering;
}

void session_stand_in(Session *session, Side side, bool wanted) {
    scene_stand_in(&session->scene, side, wanted);
}

static size_t next_input(Session *session, uint8_t bytes[MESSAGE_MAX_BYTES], Micros now) {
    Outbox *outbox = &session->outbox;
    Input *input = &outbox->input;
    const bool paused = session->paused || now < session->resume_us;
    const bool distracted = session->paused || session->unfocused;
    const bool hidden = session->join.hidden;
    outbox->send_now |=
        paused != input->paused || distracted != input->distracted || hidden != input->hidden;
    room_model_fill_input(&session->room_model, input);
    outbox->send_soon |= input->answer != PROMPT_NONE || input->request.kind != REQUEST_NONE;
    /* An acknowledgement takes a round trip, and may wait for a resting gap at either end. */
    outbox->send_soon |= unacknowledged_us(&session->scene) >
                         session->render.ping_ms * MILLISECOND + 2 * ticks_to_us(GAP_RESTING) +
                             ticks_to_us(GAP_REPEAT);
    input->paused = paused;
    input->distracted = distracted;
    input->hidden = hidden;
    input->starved = now - session->last_received_us > STARVED_US;
    if (!outbox_due(outbox, &session->scene, now)) {
        return 0;
    }
    /* On average, a snapshot has waited for half a frame when it is read. */
    const Micros ack_delay_us = now - session->last_received_us + session->frame_length_us / 2;
    input->ack_delay_ms = (int)clamp64(ack_delay_us / MILLISECOND, 0, AGE_LIMIT_MS);
    session->room_model.result_to_confirm = 0;
    return outbox_write(outbox, &session->scene, bytes, now);
}

size_t session_next_message(Session *session, uint8_t bytes[MESSAGE_MAX_BYTES], Micros now) {
    if (!session->link_open || session->refusal != REFUSAL_NONE) {
        return 0;
    }
    if (!session->joined && now >= session->join_due_us) {
        session->join_due_us = now + ticks_to_us(GAP_REPEAT);
        return message_write(&(Message){.kind = MESSAGE_JOIN, .join = session->join}, bytes);
    }
    return session->scene.has_events ? next_input(session, bytes, now) : 0;
}

size_t session_goodbye(uint8_t bytes[MESSAGE_MAX_BYTES]) {
    return message_write(&(Message){.kind = MESSAGE_GOODBYE}, bytes);
}

const Admission *session_admission(const Session *session) {
    return session->admitted ? &session->admission : NULL;
}

Refusal session_refusal(const Session *session) {
    return session->refusal;
}
