#include "server/lobby/parts.h"
#include "shared/base/rate_limit.h"
#include "shared/net/player_key.h"

/* Rate limits. A request over the limit is not acknowledged, so the client repeats it. A phrase
 * over the limit is dropped. */
static const Micros REQUEST_GAP_US = 500 * MILLISECOND;
static const Micros PHRASE_GAP_US = 4 * SECOND;
enum { REQUEST_BURST = 10, PHRASE_BURST = 3 };

static void ask_to_play(Lobby *lobby, Member *member, Micros now) {
    member->room->format->ask_to_play(lobby, member, now);
}

static void take_answer(Lobby *lobby, Member *member, Prompt prompt, Micros now) {
    if (prompt == PROMPT_END_TIME_OUT) {
        member->court->time_out.wanted[member->side] = false;
    } else if (member->side == SIDE_NONE) {
        ask_to_play(lobby, member, now);
    } else {
        member_become(lobby, member, MEMBER_READY, now);
    }
}

static void stop_waiting_for(Lobby *lobby, Member *absent, Micros now) {
    series_forfeit(lobby, absent->court, absent->side, now);
    seats_take_away(lobby, absent, MISSED_WAIT_ENDED, now);
    if (!absent->room->format->keeps_places) {
        member_destroy(lobby, absent, REFUSAL_SEAT_GONE, now);
    }
}

static void say(Lobby *lobby, Member *member, Phrase phrase, Micros now) {
    if (phrase != PHRASE_NONE &&
        rate_limit_allows(&member->client->phrase_limit, PHRASE_GAP_US, PHRASE_BURST, now)) {
        people_add_news(lobby, member->room,
                        (RoomNews){.id = member->id,
                                   .name = member->name,
                                   .kind = NEWS_PHRASE,
                                   .phrase = (uint8_t)phrase});
    }
}

static void set_rules(Lobby *lobby, Room *room, const Request *request, Micros now) {
    if (rules_are_endless(request->rules) && room->format != &SOLO_FORMAT) {
        return;
    }
    room->next_rules = rules_resolve(request->rules, lobby->options.points);
    if (room->rotation != request->rotation) {
        room->rotation = request->rotation;
        room->format = format_for(room->kind, room->rotation);
    }
    series_apply_next_rules(lobby, room, now);
}

static void choose_court(Lobby *lobby, Member *member, uint32_t id, Micros now) {
    for (Court *court = member->room->courts; court != NULL; court = court->next) {
        if (court->id == id) {
            member_watch(lobby, member, court, now);
        }
    }
}

static void take_request(Lobby *lobby, Member *member, const Request *request, Micros now) {
    switch (request->kind) {
    case REQUEST_END_MATCH:
        stop_waiting_for(lobby, member_opponent(member), now);
        break;
    case REQUEST_PLAY_ON:
        member->court->played_on[side_other(member->side)] = true;
        break;
    case REQUEST_PLAY:
        ask_to_play(lobby, member, now);
        break;
    case REQUEST_SIT_OUT:
        if (member->side != SIDE_NONE) {
            people_tell_of(lobby, member, NEWS_SAT_OUT);
        }
        member_become(lobby, member, MEMBER_WATCHING, now);
        break;
    case REQUEST_TIME_OUT:
        member->court->time_out.wanted[member->side] = true;
        break;
    case REQUEST_SAY:
        say(lobby, member, request->phrase, now);
        break;
    case REQUEST_RENAME:
        member_set_name(member, &request->name);
        table_follow_name(lobby, member);
        break;
    case REQUEST_RULES:
        set_rules(lobby, member->room, request, now);
        break;
    case REQUEST_REMOVE:
        owner_remove_person(lobby, member, request->person, now);
        break;
    case REQUEST_NEW_INVITE:
        room_new_invite(lobby, member->room);
        break;
    case REQUEST_CHOOSE_COURT:
        choose_court(lobby, member, request->court, now);
        break;
    case REQUEST_REMOVE_OWN_ROW:
        table_remove_row(lobby, member->room, person_id(&member->person->hash));
        break;
    case REQUEST_REMOVE_ROW:
        table_remove_row(lobby, member->room, request->rows[0]);
        break;
    case REQUEST_MERGE_ROWS:
        table_merge_rows(lobby, member->room, request->rows);
        break;
    case REQUEST_NEW_SEASON:
        table_new_season(lobby, member->room);
        break;
    case REQUEST_OPEN_CUP:
    case REQUEST_START_CUP:
    case REQUEST_END_HEATS:
    case REQUEST_END_CUP:
        cup_take_request(lobby, member->room, request, now);
        break;
    case REQUEST_NONE:
    case REQUEST_KIND_COUNT:
        break;
    }
}

static void take_choices(Lobby *lobby, Member *member, const Input *input, Micros now) {
    Client *client = member->client;
    series_advance(lobby, member->court, now);
    if (prompt_takes_answer(input->answer) &&
        input->answer == room_state_of(lobby, member, now).prompt) {
        take_answer(lobby, member, input->answer, now);
        member->room->revision++;
    }
    if (input->request.kind != REQUEST_NONE && input->request_number == member->requests_done &&
        rate_limit_allows(&client->request_limit, REQUEST_GAP_US, REQUEST_BURST, now)) {
        member->requests_done++;
        member->room->revision++;
        const RoomState room_state = room_state_of(lobby, member, now);
        if (request_allowed(input->request.kind, room_state.may)) {
            take_request(lobby, member, &input->request, now);
        }
    }
    client->active_us = now;
    court_wake(lobby, member->court, now);
}

static void take_moves(Member *member, const Input *input, Micros now) {
    Client *client = member->client;
    Match *match = &member->court->match;
    Seat *seat = &match->seats[member->side];
    if (seat->occupant == OCCUPANT_PLAYER) {
        const Tick last_move = seat->last_move;
        seat->round_trip_us =
            min64(client->stream.round_trip_us + 2 * client->stream.jitter_us, ROUND_TRIP_LIMIT_US);
        match_input(match, member->side, input, now);
        if (seat->last_move != last_move) {
            client->active_us = now;
        }
    }
}

static void take_status(Lobby *lobby, Member *member, const Input *input, Micros now) {
    Client *client = member->client;
    if (!member_looking(member, now)) {
        client->missed_until_us = now + MISSED_IN_VIEW_US;
    }
    const bool seen_enough = member->missed != MISSED_NOTHING && now >= client->missed_until_us;
    if (seen_enough) {
        member->missed = MISSED_NOTHING;
    }
    if (seen_enough || input->hidden != client->status.hidden) {
        member->room->revision++;
        room_wake(lobby, member->room, now);
    }
    client->last_received_us = now;
    client->downtime_us = 0;
    client->status =
        (ClientStatus){input->paused, input->distracted, input->hidden, (uint8_t)input->epoch};
    member->has_answered = true;
    member->slept_through_call &= input->hidden;
}

void input_take(Lobby *lobby, Member *member, const Input *input, Micros now) {
    Court *court = member->court;
    const bool seated = member->side != SIDE_NONE;
    if (seated) {
        /* Check for a freeze before this packet makes its sender present. If no player was present,
         * perhaps because the server itself was stopped, the match was frozen for all that time,
         * and nobody is late. */
        court_update_freeze(court, &(NextDeadline){now, NEVER});
    }
    take_status(lobby, member, input, now);
    if (seated) {
        court_update_freeze(court, &(NextDeadline){now, NEVER});
        take_moves(member, input, now);
        court_wake(lobby, court, now);
    } else if (!input->distracted && !input->hidden && court_is_playing(court)) {
        member->client->active_us = now;
    }
    if (input->result_taken != 0) {
        member->client->result_taken = input->result_taken;
        if (input->result_recorded) {
            person_confirm_result(lobby, member->person, input->result_taken);
        }
    }
    if (input->answer != PROMPT_NONE || input->request.kind != REQUEST_NONE) {
        take_choices(lobby, member, input, now);
    }
}
