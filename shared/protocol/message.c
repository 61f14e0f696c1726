/* Each function describes one part of a message, for writing and reading alike. */
#include "shared/protocol/message.h"

#include "shared/protocol/fields.h"

#include <string.h>

enum { SPEED_LIMIT = 10000 * UNIT };

static Fixed paddle_y(Bits *bits, Fixed y) {
    const Fixed half = PADDLE_SMALL_HEIGHT / 2;
    return PADDLE_STEP * bits_range(bits, y / PADDLE_STEP, half / PADDLE_STEP,
                                    (COURT_HEIGHT - half) / PADDLE_STEP);
}

static RoomCode code_field(Bits *bits, RoomCode code) {
    return (RoomCode)bits_range(bits, code, 0, (1 << ROOM_CODE_BITS) - 1);
}

/* Runs of equal moves. Each gives its change from the run before, which a hand keeps small. */
static void moves_fields(Bits *bits, Moves *moves, int limit) {
    moves->from = bits_counter(bits, moves->from, TICK_BITS);
    moves->count = bits_small(bits, moves->count, limit);
    int move = 0;
    for (int at = 0, length = 0; at < moves->count && !bits->failed; at += length) {
        for (length = 1; bits->output != NULL && at + length < moves->count &&
                         moves->each[at + length] == moves->each[at];) {
            length++;
        }
        const int change = moves->each[at] - move;
        const int folded =
            bits_small(bits, change > 0 ? 2 * change - 1 : -2 * change, 4 * MOVE_LIMIT);
        move += folded % 2 == 1 ? (folded + 1) / 2 : -folded / 2;
        bits->failed |= move < -MOVE_LIMIT || move > MOVE_LIMIT;
        length = 1 + bits_small(bits, length - 1, moves->count - at - 1);
        memset(&moves->each[at], move, (size_t)length);
    }
}

static void ticket_fields(Bits *bits, Ticket *ticket) {
    if (bits_flag(bits, ticket_is_set(ticket))) {
        bits_bytes(bits, ticket, sizeof *ticket);
    }
}

static void join_fields(Bits *bits, Join *join) {
    join->mode = (JoinMode)bits_range(bits, join->mode, 0, JOIN_MODE_COUNT - 1);
    join->level = (Level)bits_range(bits, join->level, 0, LEVEL_LAST_RIVAL);
    join->rating = (int)bits_range(bits, join->rating, 0, RATING_MAX);
    rules_fields(bits, &join->rules);
    if (bits_flag(bits, join->cup.minutes != 0)) {
        cup_plan_fields(bits, &join->cup);
    }
    join->two_players = bits_flag(bits, join->two_players);
    bits_bytes(bits, &join->player, sizeof join->player);
    name_fields(bits, &join->name);
    join->bot = bits_flag(bits, join->bot);
    bits_bytes(bits, &join->proof, sizeof join->proof);
    ticket_fields(bits, &join->ticket);
    bits_bytes(bits, &join->nonce, sizeof join->nonce);
    join->hidden = bits_flag(bits, join->hidden);
    join->onlooker = bits_flag(bits, join->onlooker);
    join->only_if_vacant = bits_flag(bits, join->only_if_vacant);
    if (join->mode == JOIN_ROOM) {
        bits_bytes(bits, &join->owner_key, sizeof join->owner_key);
        join->code = code_field(bits, join->code);
        bits_bytes(bits, &join->key, sizeof join->key);
    } else if (join_is_for_held_place(join)) {
        bits_bytes(bits, &join->token, sizeof join->token);
        join->has_code = bits_flag(bits, join->has_code);
        if (join->has_code) {
            join->code = code_field(bits, join->code);
        }
    }
}

static void request_fields(Bits *bits, Request *request) {
    if (request->kind == REQUEST_SAY) {
        request->phrase = (Phrase)bits_range(bits, request->phrase, 0, PHRASE_COUNT - 1);
    } else if (request->kind == REQUEST_RENAME) {
        name_fields(bits, &request->name);
    } else if (request->kind == REQUEST_RULES) {
        rules_fields(bits, &request->rules);
        request->rotation = (Rotation)bits_range(bits, request->rotation, 0, ROTATION_TAKE_TURNS);
    } else if (request->kind == REQUEST_REMOVE) {
        request->person = id_field(bits, request->person);
    } else if (request->kind == REQUEST_REMOVE_ROW) {
        bits_bytes(bits, request->rows, sizeof *request->rows);
    } else if (request->kind == REQUEST_MERGE_ROWS) {
        bits_bytes(bits, request->rows, sizeof request->rows);
    } else if (request->kind == REQUEST_CHOOSE_COURT) {
        request->court = id_field(bits, request->court);
    } else if (request->kind == REQUEST_OPEN_CUP || request->kind == REQUEST_START_CUP) {
        cup_plan_fields(bits, &request->cup);
    }
}

static void input_fields(Bits *bits, Input *input) {
    input->sequence = bits_counter(bits, input->sequence, SEQUENCE_BITS);
    input->ack = bits_counter(bits, input->ack, SEQUENCE_BITS);
    input->ack_delay_ms = bits_small(bits, input->ack_delay_ms, AGE_LIMIT_MS);
    input->starved = bits_flag(bits, input->starved);
    input->paused = bits_flag(bits, input->paused);
    input->distracted = bits_flag(bits, input->distracted);
    input->request.kind =
        (RequestKind)bits_small(bits, input->request.kind, REQUEST_KIND_COUNT - 1);
    if (input->request.kind != REQUEST_NONE) {
        bits_bytes(bits, &input->request_number, 1);
        request_fields(bits, &input->request);
    }
    input->answer = (Prompt)bits_small(bits, input->answer, PROMPT_COUNT - 1);
    input->epoch = bits_counter(bits, input->epoch, EPOCH_BITS);
    moves_fields(bits, &input->moves, INPUT_TICKS);
    input->has_second = bits_flag(bits, input->has_second);
    if (input->has_second) {
        moves_fields(bits, &input->second, INPUT_TICKS);
    }
    input->has_mark = bits_flag(bits, input->has_mark);
    if (input->has_mark) {
        input->mark_event = bits_counter(bits, input->mark_event, EVENT_BITS);
        input->mark = bits_counter(bits, input->mark, TICK_BITS);
    }
    input->hidden = bits_flag(bits, input->hidden);
    if (bits_flag(bits, input->result_taken != 0)) {
        bits_bytes(bits, &input->result_taken, sizeof input->result_taken);
        input->result_recorded = bits_flag(bits, input->result_recorded);
    }
}

static void event_fields(Bits *bits, MatchEvent *event) {
    event->number = bits_counter(bits, event->number, EVENT_BITS);
    event->kind = (MatchEventKind)bits_range(bits, event->kind, 0, EVENT_OVER);
    event->born_us = MILLISECOND * bits_small(bits, event->born_us / MILLISECOND, AGE_LIMIT_MS);
    event->score.target = bits_range(bits, event->score.target, 1, POINTS_LIMIT);
    for (Side side = 0; side < SIDE_NONE; side++) {
        event->score.points[side] = bits_small(bits, event->score.points[side], COUNT_LIMIT);
    }
    event->score.unscored = bits_flag(bits, event->score.unscored);
    event->rally = bits_small(bits, event->rally, COUNT_LIMIT);
    if (event_ends_match(event)) {
        event->longest_rally = bits_small(bits, event->longest_rally, COUNT_LIMIT);
        event->top_speed = bits_range(bits, event->top_speed, 0, SPEED_LIMIT);
    }
    if (event_has_flight(event)) {
        Flight *flight = &event->flight;
        flight->serve = event->kind != EVENT_RETURN;
        flight->to = (Side)bits_range(bits, flight->to, SIDE_LEFT, SIDE_RIGHT);
        flight->speed = (BallSpeed)bits_range(bits, flight->speed, 0, BALL_SPEED_COUNT - 1);
        flight->pace = bits_range(bits, flight->pace, 0, pace_limit(flight->speed));
        flight->start_y = bits_range(bits, flight->start_y, BALL_MIN_Y, BALL_MAX_Y);
        flight->slope = bits_range(bits, flight->slope, -SLOPE_LIMIT, SLOPE_LIMIT);
        event->marked = bits_flag(bits, event->marked);
        if (event->marked) {
            event->contact = bits_counter(bits, event->contact, TICK_BITS);
        }
    }
}

static void side_state_fields(Bits *bits, RoomState *state, Side side) {
    byte_field(bits, &state->occupant[side], OCCUPANT_STAND_IN);
    state->epoch[side] = (uint8_t)bits_counter(bits, state->epoch[side], EPOCH_BITS);
    state->wants_rematch[side] = bits_flag(bits, state->wants_rematch[side]);
    byte_field(bits, &state->series[side], BEST_OF_LIMIT);
    state->tally[side] = (uint8_t)bits_small(bits, state->tally[side], UINT8_MAX);
    state->leaving[side] = bits_flag(bits, state->leaving[side]);
    state->forfeited[side] = bits_flag(bits, state->forfeited[side]);
    state->computer_played[side] = bits_flag(bits, state->computer_played[side]);
    state->time_out[side] = bits_flag(bits, state->time_out[side]);
    byte_field(bits, &state->presence[side], PRESENCE_GONE);
}

static void room_state_fields(Bits *bits, RoomState *state) {
    byte_field(bits, &state->court_changes, UINT8_MAX);
    byte_field(bits, &state->revision, UINT8_MAX);
    byte_field(bits, &state->requests_done, UINT8_MAX);
    byte_field(bits, &state->kind, ROOM_PRIVATE);
    byte_field(bits, &state->phase, ROOM_RESULT);
    byte_field(bits, &state->own, SIDE_NONE);
    side_state_fields(bits, state, SIDE_LEFT);
    side_state_fields(bits, state, SIDE_RIGHT);
    byte_field(bits, &state->level, LEVEL_LAST_RIVAL);
    byte_field(bits, &state->rating_steps, (RATING_MAX - RATING_MIN) / RATING_STEP);
    byte_field(bits, &state->prompt, PROMPT_COUNT - 1);
    for (Permission each = 0; each < PERMISSION_COUNT; each++) {
        state->may[each] = bits_flag(bits, state->may[each]);
    }
    state->waiting = bits_flag(bits, state->waiting);
    state->seeking = bits_flag(bits, state->seeking);
    state->draining = bits_flag(bits, state->draining);
    state->frozen = bits_flag(bits, state->frozen);
    state->two_players = bits_flag(bits, state->two_players);
    rules_fields(bits, &state->rules);
    rules_fields(bits, &state->next_rules);
    byte_field(bits, &state->rotation, ROTATION_TAKE_TURNS);
    byte_field(bits, &state->time_outs_left, TIME_OUTS_PER_MATCH);
    byte_field(bits, &state->match_mark, UINT8_MAX);
    for (Side side = 0; side <= SIDE_NONE; side++) {
        byte_field(bits, &state->countdowns[side], COUNTDOWN_KIND_COUNT - 1);
    }
    byte_field(bits, &state->missed, MISSED_COUNT - 1);
    state->keeps_place = bits_flag(bits, state->keeps_place);
    state->owner_away = bits_flag(bits, state->owner_away);
    state->table_lasts = bits_flag(bits, state->table_lasts);
    cup_state_fields(bits, &state->cup);
}

static void roster_fields(Bits *bits, Roster *roster) {
    room_state_fields(bits, &roster->room_state);
    roster->id = id_field(bits, roster->id);
    bits_bytes(bits, &roster->person, sizeof roster->person);
    roster->court = id_field(bits, roster->court);
    byte_field(bits, &roster->default_points, POINTS_LIMIT);
    name_fields(bits, &roster->names[SIDE_LEFT]);
    name_fields(bits, &roster->names[SIDE_RIGHT]);
    roster->own_y = paddle_y(bits, roster->own_y);
    roster->shutdown_ms = bits_small(bits, roster->shutdown_ms, INT32_MAX);
    bits_bytes(bits, &roster->run, sizeof roster->run);
    bits_bytes(bits, &roster->token, sizeof roster->token);
    ticket_fields(bits, &roster->ticket);
    for (Side side = 0; side <= SIDE_NONE; side++) {
        roster->countdown_ms[side] = bits_small(bits, roster->countdown_ms[side], INT32_MAX);
    }
    if (roster->room_state.cup.clock != CUP_CLOCK_NONE) {
        roster->cup_clock_ms = bits_small(bits, roster->cup_clock_ms, INT32_MAX);
    }
    if (roster->room_state.may[MAY_CHANGE_INVITE]) {
        bits_bytes(bits, &roster->owner_key, sizeof roster->owner_key);
    }
    roster->has_code = bits_flag(bits, roster->has_code);
    if (roster->has_code) {
        roster->code = code_field(bits, roster->code);
        bits_bytes(bits, &roster->key, sizeof roster->key);
    }
}

static void net_stats_fields(Bits *bits, NetStats *net_stats) {
    for (Side side = 0; side <= SIDE_NONE; side++) {
        net_stats->round_trip_ms[side] =
            bits_small(bits, net_stats->round_trip_ms[side], AGE_LIMIT_MS);
        net_stats->jitter_ms[side] = bits_small(bits, net_stats->jitter_ms[side], JITTER_LIMIT_MS);
    }
    net_stats->spectators = bits_small(bits, net_stats->spectators, COUNT_LIMIT);
}

static void snapshot_fields(Bits *bits, Snapshot *snapshot) {
    snapshot->sequence = bits_counter(bits, snapshot->sequence, SEQUENCE_BITS);
    snapshot->wants_ack = bits_flag(bits, snapshot->wants_ack);
    snapshot->driven = (Side)bits_range(bits, snapshot->driven, 0, SIDE_NONE);
    for (Side side = 0; side < SIDE_NONE; side++) {
        RemotePath *path = &snapshot->paths[side];
        if (side == snapshot->driven) {
            snapshot->stepped = bits_counter(bits, snapshot->stepped, TICK_BITS);
        } else {
            path->from_y = paddle_y(bits, path->from_y);
            moves_fields(bits, &path->moves, snapshot_tick_limit(snapshot));
            path->age_ms = bits_small(bits, path->age_ms, AGE_LIMIT_MS);
            path->stance = (Stance)bits_small(bits, path->stance, STANCE_COUNT - 1);
            if (path->stance != STANCE_NONE) {
                path->tell = (Tell)bits_small(bits, path->tell, TELL_COUNT - 1);
            }
        }
    }
    snapshot->event_count = bits_small(bits, snapshot->event_count, EVENTS_KEPT);
    for (int i = 0; i < snapshot->event_count; i++) {
        event_fields(bits, &snapshot->events[i]);
    }
    snapshot->has_roster = bits_flag(bits, snapshot->has_roster);
    if (snapshot->has_roster) {
        roster_fields(bits, &snapshot->roster);
    }
    snapshot->has_net_stats = bits_flag(bits, snapshot->has_net_stats);
    if (snapshot->has_net_stats) {
        net_stats_fields(bits, &snapshot->net_stats);
    }
    snapshot->has_page = bits_flag(bits, snapshot->has_page);
    if (snapshot->has_page) {
        page_fields(bits, &snapshot->page);
    }
}

static void announcement_fields(Bits *bits, Announcement *announcement) {
    announcement->remaining_ms = bits_small(bits, announcement->remaining_ms, AGE_LIMIT_MS);
    char *text = announcement->text;
    bits_bytes(bits, text,
               (size_t)bits_range(bits, (int64_t)strlen(text), 0, ANNOUNCEMENT_SIZE - 1));
    if (bits->output == NULL) {
        text_clean(text, CLEAN_TEXT_LIMIT, text);
    }
}

static size_t message_fields(Bits *bits, Message *message) {
    message->kind = (MessageKind)bits_range(bits, message->kind, 0, MESSAGE_KIND_COUNT - 1);
    switch (message->kind) {
    case MESSAGE_JOIN:
        join_fields(bits, &message->join);
        break;
    case MESSAGE_INPUT:
        input_fields(bits, &message->input);
        break;
    case MESSAGE_GOODBYE:
    case MESSAGE_KIND_COUNT:
        break;
    case MESSAGE_SNAPSHOT:
        snapshot_fields(bits, &message->snapshot);
        break;
    case MESSAGE_ANNOUNCEMENT:
        announcement_fields(bits, &message->announcement);
        break;
    case MESSAGE_RESULT:
        player_result_fields(bits, &message->result);
        break;
    case MESSAGE_REFUSAL:
        message->refusal =
            (Refusal)bits_range(bits, message->refusal, REFUSAL_NONE + 1, REFUSAL_COUNT - 1);
        break;
    }
    return bits_finish(bits);
}

size_t message_write(Message *message, uint8_t bytes[MESSAGE_MAX_BYTES]) {
    return message_fields(&(Bits){.output = bytes, .size = MESSAGE_MAX_BYTES}, message);
}

bool message_read(Message *message, const uint8_t *bytes, size_t size) {
    memset(message, 0, sizeof *message);
    return size <= MESSAGE_MAX_BYTES &&
           message_fields(&(Bits){.input = bytes, .size = size}, message) > 0;
}

void moves_from_path(Moves *moves, const Path *path, Tick from) {
    moves->from = from;
    moves->count = (int)min64(path->end - from, INPUT_TICKS);
    for (int i = 0; i < moves->count; i++) {
        moves->each[i] = path_paddle(path, from + 1 + i).motion;
    }
}
