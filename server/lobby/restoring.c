/* Rebuilds the rooms from what saving.c reported. Everyone who had a client starts out as if their
 * link had just failed, so each match stands still until a player is back. The file may have been
 * edited, so nothing in it is taken on trust. */
#include "server/lobby/parts.h"

#include <stdlib.h>

/* One room's records: its own, its courts' and its members', in that order. */
typedef struct RoomRecords {
    const SavedRecord *first, *end;
} RoomRecords;

static Score score_of(const SavedCourt *saved) {
    return (Score){saved->rules.points, .points = {saved->points[0], saved->points[1]}};
}

static bool court_is_coherent(const SavedCourt *saved) {
    const bool decided = score_winner(score_of(saved)) != SIDE_NONE;
    if (!rules_valid(saved->rules) || saved->rules.points == 0) {
        return false;
    }
    return saved->phase == ROOM_IDLE || saved->phase == ROOM_RESULT || !decided;
}

static bool can_restore(const Lobby *lobby, RoomRecords records) {
    int courts = 0;
    int clients = lobby->client_count;
    for (const SavedRecord *record = records.first; record < records.end; record++) {
        if (record->kind == RECORD_COURT && !court_is_coherent(&record->court)) {
            return false;
        }
        courts += record->kind == RECORD_COURT;
        clients += record->kind == RECORD_MEMBER && !record->member.remembered;
    }
    return records.first->kind == RECORD_ROOM && courts > 0 &&
           rules_valid(records.first->settings.invite.rules) &&
           clients <= lobby->options.max_players;
}

static Court *find_court(const Room *room, uint32_t id) {
    Court *court = room->courts;
    while (court != NULL && court->id != id) {
        court = court->next;
    }
    return court;
}

/* A seated member's state must suit the court's phase. */
static MemberState state_of(const SavedMember *saved, const Court *court) {
    static const MemberState STATES[SAVED_PLACE_COUNT] = {
        [SAVED_UNDECIDED] = MEMBER_UNDECIDED, [SAVED_WATCHING] = MEMBER_WATCHING,
        [SAVED_QUEUED] = MEMBER_QUEUED,       [SAVED_ARRIVING] = MEMBER_ARRIVING,
        [SAVED_UNREADY] = MEMBER_UNREADY,     [SAVED_UNPAIRED] = MEMBER_UNPAIRED,
        [SAVED_READY] = MEMBER_READY,         [SAVED_PLAYING] = MEMBER_READY,
        [SAVED_RESTING] = MEMBER_RESTING,     [SAVED_FINISHED] = MEMBER_FINISHED,
    };
    const MemberState state = STATES[saved->place];
    const RoomPhase phase = court->saved.court.phase;
    const bool in_match = phase == ROOM_MATCH || phase == ROOM_TIME_OUT;
    return state > MEMBER_ARRIVING && in_match ? MEMBER_PLAYING : state;
}

static void place_member(Lobby *lobby, Member *member, const SavedMember *saved, Micros now) {
    Court *court = find_court(member->room, saved->court);
    if (court == NULL || saved->onlooker) {
        member_watch(lobby, member, court != NULL ? court : member->room->courts, now);
        return;
    }
    member_watch(lobby, member, court, now);
    const MemberState state = state_of(saved, court);
    if (state >= MEMBER_ARRIVING) {
        if (saved->side == SIDE_NONE || court->seats[saved->side] != NULL) {
            return;
        }
        member_take_seat(lobby, member, court, (Side)saved->side, now);
    }
    if (member->side != SIDE_NONE || member->room->format->ask_to_play != NULL) {
        member_become(lobby, member, state, now);
    }
}

static bool restore_member(Lobby *lobby, Room *room, const SavedRecord *record, Micros now) {
    const SavedMember *saved = &record->member;
    if (saved->remembered && (!room->format->keeps_places ||
                              lobby->remembered.count >= memory_capacity(&lobby->options))) {
        return false;
    }
    Member *member = member_create(lobby, &saved->person, &saved->token);
    if (member == NULL) {
        return false;
    }
    if (!saved->remembered && !member_add_client(lobby, member, saved->address, now)) {
        member_destroy(lobby, member, REFUSAL_NONE, now);
        return false;
    }
    member->id = record->id;
    member->saved = *record;
    member->session = saved->session;
    member->ticket = saved->ticket;
    member->address = saved->address;
    member->level = (Level)saved->level;
    member->requests_done = saved->requests_done;
    member->has_answered = true;
    member->is_owner = saved->is_owner;
    member->bot = saved->bot;
    member->onlooker = saved->onlooker;
    member->unclaimed = saved->unclaimed;
    member->has_left = saved->has_left && saved->remembered;
    member_enter(lobby, member, room, now);
    place_member(lobby, member, saved, now);
    const Name name = name_clean(saved->name.text);
    member_set_name(member, &name);
    member->wins = saved->wins;
    member->missed = (Missed)saved->missed;
    member->turn = saved->turn;
    room->turns = (uint32_t)max64(room->turns, saved->turn);
    if (saved->remembered) {
        member_remember(lobby, member, min64(record->time_us, now), now);
    } else {
        member->client->last_received_us = now - SILENCE_US;
        member->client->downtime_us = SILENCE_US;
        member->client->restored = true;
    }
    return true;
}

static void restore_match(Court *court, const SavedCourt *saved, Micros now) {
    Match *match = &court->match;
    match_resume(match, score_of(saved), (Side)saved->serve_to, now);
    match->order = saved->order;
    match->longest_rally = saved->longest_rally;
    match->top_speed = saved->top_speed;
    match->rating_sum = saved->rating_sum;
    court_set_phase(court, ROOM_MATCH, now);
    for (Side side = 0; side < SIDE_NONE; side++) {
        match->computer_played[side] = saved->computer_played[side];
        court->played_on[side] = saved->played_on[side];
        court->absences[side].total_us = saved->absence_us[side];
        court->time_out.used[side] = saved->time_outs_used[side];
        court->time_out.wanted[side] = saved->wants_time_out[side] && court->seats[side] != NULL;
    }
    if (saved->phase == ROOM_TIME_OUT) {
        time_out_begin(court, now);
    } else if (saved->phase == ROOM_RESULT) {
        court->forfeited = (Side)saved->forfeited;
        match_end(match, now);
        court_set_phase(court, ROOM_RESULT, now);
    }
}

/* After its players have taken their seats. A warm-up starts again by itself. */
static void restore_play(Court *court, Micros now) {
    const SavedCourt *saved = &court->saved.court;
    if (saved->leaving != SIDE_NONE && court->seats[saved->leaving] != NULL) {
        court->leaving = (Side)saved->leaving;
    }
    court->match_id = saved->match_id;
    court->played_us = saved->played_us;
    for (Side side = 0; side < SIDE_NONE; side++) {
        court->contestants[side] = saved->contestants[side];
        court->contestants[side].name = name_clean(saved->contestants[side].name.text);
        court->series[side] = saved->series[side];
        court->tally[side] = saved->tally[side];
    }
    if (saved->phase != ROOM_IDLE && saved->phase != ROOM_WARM_UP) {
        restore_match(court, saved, now);
    }
}

static bool restore_court(Lobby *lobby, Room *room, const SavedRecord *record, Micros now) {
    Court *court = room->courts->saved.id == 0 ? room->courts : court_open(lobby, room, now);
    if (court == NULL) {
        return false;
    }
    court->id = record->id;
    court->saved = *record;
    match_set_rules(&court->match, rules_resolve(record->court.rules, 0), now);
    court->match.two_players = record->court.two_players && room->format == &SOLO_FORMAT;
    match_expect(&court->match, record->court.rating);
    return true;
}

static Room *open_saved_room(Lobby *lobby, const SavedRecord *record, Micros now) {
    const SavedInvite *invite = &record->settings.invite;
    const RoomKind kind = (RoomKind)record->settings.kind;
    /* A quick match goes on under its old rules, and then takes the server's. */
    Room *room =
        room_create(lobby, kind, format_for(kind, (Rotation)invite->rotation),
                    kind == ROOM_QUICK ? (Rules){0} : invite->rules, (Level)invite->level, now);
    if (room == NULL) {
        return NULL;
    }
    room->id = record->id;
    room->saved = *record;
    room->emptied_us = now - SEAT_HOLD_SECONDS * SECOND;
    if (room_is_private(room)) {
        invite_adopt(lobby, room, invite);
        table_adopt(room, &invite->table, NULL);
    }
    return room;
}

static bool restore_room(Lobby *lobby, RoomRecords records, Micros now) {
    Room *room = can_restore(lobby, records) ? open_saved_room(lobby, records.first, now) : NULL;
    for (const SavedRecord *record = records.first; record < records.end; record++) {
        bool restored = room != NULL;
        if (record->kind == RECORD_TABLE_ROW) {
            /* It belongs to the invite, so it stays stored even if the room is closed. */
            if (restored) {
                table_restore_row(room, (int)record->id - 1, record->table_row);
            }
            continue;
        }
        if (restored && record->kind == RECORD_COURT) {
            restored = restore_court(lobby, room, record, now);
        } else if (restored && record->kind == RECORD_MEMBER) {
            restored = restore_member(lobby, room, record, now);
        } else if (restored && (record->kind == RECORD_CUP || record->kind == RECORD_ENTRANT)) {
            restored = cup_restore(room, record, now);
        }
        if (!restored) {
            unsaved_delete(lobby, &(SavedRecord){.kind = record->kind, .id = record->id});
        }
    }
    for (Court *court = room != NULL ? room->courts : NULL; court != NULL; court = court->next) {
        restore_play(court, now);
    }
    return room != NULL;
}

static void restore_roomless(Lobby *lobby, SavedRecord *record) {
    if (record->kind == RECORD_RESULT) {
        person_owe_result(lobby, record);
    } else if (record->kind == RECORD_DISMISSAL && record->dismissal.reason != REFUSAL_NONE) {
        record_list_add(&lobby->dismissals, record);
    } else {
        unsaved_delete(lobby, record);
    }
}

static int compare_records(const void *left, const void *right) {
    const SavedRecord *a = left;
    const SavedRecord *b = right;
    if (a->room != b->room) {
        return a->room < b->room ? -1 : 1;
    }
    if (a->kind != b->kind) {
        return a->kind < b->kind ? -1 : 1;
    }
    return (a->id > b->id) - (a->id < b->id);
}

RestoredRooms lobby_restore(Lobby *lobby, SavedRecord *records, int count, Micros now) {
    RestoredRooms rooms = {0};
    if (count == 0) {
        return rooms;
    }
    qsort(records, (size_t)count, sizeof *records, compare_records);
    for (int first = 0, end = 1; first < count; first = end++) {
        if (records[first].room == 0) {
            restore_roomless(lobby, &records[first]);
            continue;
        }
        while (end < count && records[end].room == records[first].room) {
            end++;
        }
        if (restore_room(lobby, (RoomRecords){records + first, records + end}, now)) {
            rooms.restored++;
        } else {
            rooms.closed++;
        }
    }
    uint32_t highest[RECORD_KIND_COUNT] = {0};
    for (int i = 0; i < count; i++) {
        highest[records[i].kind] = (uint32_t)max64(highest[records[i].kind], records[i].id);
    }
    lobby->rooms_opened = highest[RECORD_ROOM];
    lobby->courts_opened = highest[RECORD_COURT];
    lobby->members_admitted = highest[RECORD_MEMBER];
    lobby->entrants_made = highest[RECORD_ENTRANT];
    lobby->records_made = (uint32_t)max64(highest[RECORD_RESULT], highest[RECORD_DISMISSAL]);
    return rooms;
}
