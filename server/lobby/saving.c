/* Reports each room, court and member to the storage when it differs from what was last reported.
 * A point therefore writes one row, however large its room is. restoring.c is the way back. */
#include "server/lobby/parts.h"

static void save_member(Lobby *lobby, Member *member) {
    static const SavedPlace PLACES[MEMBER_STATE_COUNT] = {
        [MEMBER_UNDECIDED] = SAVED_UNDECIDED, [MEMBER_WATCHING] = SAVED_WATCHING,
        [MEMBER_QUEUED] = SAVED_QUEUED,       [MEMBER_CALLED] = SAVED_QUEUED,
        [MEMBER_ARRIVING] = SAVED_ARRIVING,   [MEMBER_RESTING] = SAVED_RESTING,
        [MEMBER_UNREADY] = SAVED_UNREADY,     [MEMBER_UNPAIRED] = SAVED_UNPAIRED,
        [MEMBER_READY] = SAVED_READY,         [MEMBER_PLAYING] = SAVED_PLAYING,
        [MEMBER_FINISHED] = SAVED_FINISHED,
    };
    SavedRecord record;
    record_begin(&record, RECORD_MEMBER, member->id, member->room);
    record.time_us = member->client == NULL ? member->last_heard_us : 0;
    record.member = (SavedMember){.person = member->person->hash,
                                  .session = member->session,
                                  .ticket = member->ticket,
                                  .court = member->court->id,
                                  .turn = member->turn,
                                  .wins = member->wins,
                                  .token = member->token,
                                  .address = member->address,
                                  .name = member->name,
                                  .place = (uint8_t)PLACES[member->state],
                                  .side = (uint8_t)member->side,
                                  .level = (uint8_t)member->level,
                                  .requests_done = member->requests_done,
                                  .missed = (uint8_t)member->missed,
                                  .is_owner = member->is_owner,
                                  .bot = member->bot,
                                  .onlooker = member->onlooker,
                                  .unclaimed = member->unclaimed,
                                  .remembered = member->client == NULL,
                                  .has_left = member->has_left};
    unsaved_update(lobby, &member->saved, &record);
}

static void save_court(Lobby *lobby, Court *court) {
    const Match *match = &court->match;
    const MatchEvent *event = match_last_event(match);
    SavedRecord record;
    record_begin(&record, RECORD_COURT, court->id, court->room);
    SavedCourt *saved = &record.court;
    *saved = (SavedCourt){.rules = match->rules,
                          .phase = (uint8_t)court->phase,
                          .leaving = (uint8_t)court->leaving,
                          .forfeited = (uint8_t)court->forfeited,
                          .two_players = match->two_players,
                          .match_id = court->match_id,
                          .played_us = court->played_us - court->played_us % CUP_CLOCK_STEP_US,
                          .order = match->order,
                          .serve_to = (uint8_t)match->serve_to,
                          .longest_rally = match->longest_rally,
                          .top_speed = match->top_speed,
                          .rating_sum = match->rating_sum};
    for (Side side = 0; side < SIDE_NONE; side++) {
        saved->contestants[side] = court->contestants[side];
        saved->series[side] = court->series[side];
        saved->tally[side] = court->tally[side];
        saved->points[side] = event->score.points[side];
        saved->computer_played[side] = match->computer_played[side];
        saved->played_on[side] = court->played_on[side];
        saved->absence_us[side] = court->absences[side].total_us;
        saved->time_outs_used[side] = court->time_out.used[side];
        saved->wants_time_out[side] = court->time_out.wanted[side];
        if (match->seats[side].occupant == OCCUPANT_COMPUTER) {
            saved->rating = match->seats[side].ai.rating;
        }
    }
    unsaved_update(lobby, &court->saved, &record);
}

void saving_keep_room(Lobby *lobby, Room *room) {
    invite_keep(lobby, room, room->client_count == 0);
    if (room->member_count == 0) {
        unsaved_delete(lobby, &room->saved);
        cup_forget_saved(lobby, room);
        for (Court *court = room->courts; court != NULL; court = court->next) {
            unsaved_delete(lobby, &court->saved);
        }
        return;
    }
    if (lobby->run == 0) { /* the storage keeps no rooms */
        return;
    }
    SavedRecord record;
    record_begin(&record, RECORD_ROOM, room->id, room);
    record.settings = (SavedRoom){invite_of(room), (uint8_t)room->kind};
    unsaved_update(lobby, &room->saved, &record);
    for (Court *court = room->courts; court != NULL; court = court->next) {
        save_court(lobby, court);
    }
    for (Member *member = room->members; member != NULL; member = member->next) {
        save_member(lobby, member);
    }
    cup_save(lobby, room);
}

void saving_keep_score(Lobby *lobby, Court *court) {
    const int *saved = court->saved.court.points;
    if (court->saved.id != 0 &&
        saved[SIDE_LEFT] + saved[SIDE_RIGHT] != court_points_played(court)) {
        save_court(lobby, court);
    }
}
