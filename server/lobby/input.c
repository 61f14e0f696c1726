#include "server/lobby/parts.h"
#include "shared/base/rate_limit.h"

/* Rate limits. A request over the limit is not acknowledged, so the client repeats it. A phrase
 * over the limit is dropped. */
static const Micros REQUEST_GAP_US = 500 * MILLISECOND;
static const Micros PHRASE_GAP_US = 4 * SECOND;
enum { REQUEST_BURST = 10, PHRASE_BURST = 3 };

static void take_answer(Member *member, Prompt prompt, Micros now) {
    if (prompt == PROMPT_END_TIME_OUT) {
        time_out_release(member, now);
    } else if (member->state == MEMBER_CALLED) {
        queue_answer_call(member, now);
    } else if (member->side == SIDE_NONE) {
        queue_join(member, now);
    } else {
        member_become(member, MEMBER_READY, now);
    }
}

static void end_match(Lobby *lobby, Member *absent, Micros now) {
    series_forfeit(lobby, absent->room, absent->side, now);
    member_report(lobby, absent, LOBBY_EXPIRED);
    member_destroy(lobby, absent, REFUSAL_SEAT_GONE, now);
}

static void say(Member *member, Phrase phrase, Micros now) {
    if (rate_limit_allows(&member->phrase_limit, PHRASE_GAP_US, PHRASE_BURST, now)) {
        member->phrase = (uint8_t)phrase;
        member->phrase_count++;
        member->room->revision++;
    }
}

static void take_request(Lobby *lobby, Member *member, const Request *request, Micros now) {
    Room *room = member->room;
    switch (request->kind) {
    case REQUEST_END_MATCH:
        end_match(lobby, member_opponent(member), now);
        break;
    case REQUEST_PLAY_ON:
        room->playing_on = true;
        break;
    case REQUEST_PLAY:
        queue_join(member, now);
        break;
    case REQUEST_SIT_OUT:
        member_become(member, MEMBER_WATCHING, now);
        break;
    case REQUEST_TIME_OUT:
        room->time_out.wanted[member->side] = true;
        break;
    case REQUEST_SAY:
        say(member, request->phrase, now);
        break;
    case REQUEST_RENAME:
        member_set_name(member, &request->name);
        break;
    case REQUEST_RULES:
        series_set_rules(lobby, room, request->rules, request->rotation, now);
        break;
    case REQUEST_REMOVE:
        owner_remove_person(lobby, member, request->person, now);
        break;
    case REQUEST_NEW_INVITE:
        room_new_invite(lobby, room);
        break;
    case REQUEST_NONE:
    case REQUEST_KIND_COUNT:
        break;
    }
}

static void take_choices(Lobby *lobby, Member *member, const Input *input, Micros now) {
    series_take_outcomes(lobby, member->room, now);
    if (prompt_takes_answer(input->answer) &&
        input->answer == room_state_of(lobby, member, now).prompt) {
        take_answer(member, input->answer, now);
    }
    if (input->request.kind != REQUEST_NONE && input->request_number == member->requests_done &&
        rate_limit_allows(&member->request_limit, REQUEST_GAP_US, REQUEST_BURST, now)) {
        member->requests_done++;
        const RoomState room_state = room_state_of(lobby, member, now);
        if (request_allowed(input->request.kind, room_state.may)) {
            take_request(lobby, member, &input->request, now);
        }
    }
    member->active_us = now;
    room_wake(lobby, member->room, now);
}

static void take_moves(Member *member, const Input *input, Micros now) {
    Match *match = &member->room->match;
    Seat *seat = &match->seats[member->side];
    if (seat->occupant == OCCUPANT_PLAYER) {
        const Tick last_move = seat->last_move;
        seat->round_trip_us =
            min64(member->stream.round_trip_us + 2 * member->stream.jitter_us, ROUND_TRIP_LIMIT_US);
        match_input(match, member->side, input, now);
        member->active_us = seat->last_move != last_move ? now : member->active_us;
    }
}

void input_take(Lobby *lobby, Member *member, const Input *input, Micros now) {
    Room *room = member->room;
    const bool seated = member->side != SIDE_NONE;
    if (seated) {
        /* Check for a freeze before this packet makes its sender present. If no player was present,
         * perhaps because the server itself was stopped, the match was frozen for all that time,
         * and nobody is late. */
        room_update_freeze(room, &(NextDeadline){now, NEVER});
    }
    member->last_received_us = now;
    member->downtime_us = 0;
    member->has_token = true;
    member->client = (ClientStatus){input->paused, input->away, (uint8_t)input->epoch};
    if (seated) {
        room_update_freeze(room, &(NextDeadline){now, NEVER});
        take_moves(member, input, now);
        room_wake(lobby, room, now);
    } else if (!input->away && room_is_playing(room)) {
        member->active_us = now;
    }
    if (input->answer != PROMPT_NONE || input->request.kind != REQUEST_NONE) {
        take_choices(lobby, member, input, now);
    }
}
