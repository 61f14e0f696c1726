/* The cup is one record, and each entrant another. Its matches are saved as any court's are. */
#include "server/lobby/cup.h"
#include "shared/net/player_key.h"

#include <stdlib.h>

static void save_entrant(Lobby *lobby, const Room *room, Entrant *entrant) {
    const uint32_t id = entrant->saved.id != 0 ? entrant->saved.id : ++lobby->entrants_made;
    SavedRecord record;
    record_begin(&record, RECORD_ENTRANT, id, room);
    const CupRow *row = &entrant->row;
    record.entrant = (SavedEntrant){.person = entrant->person,
                                    .turn = row->turn,
                                    .wins = row->wins,
                                    .losses = row->losses,
                                    .points_won = row->points_won,
                                    .points_lost = row->points_lost,
                                    .name = row->name,
                                    .number = row->number,
                                    .opponent = row->opponent,
                                    .last_opponent = entrant->last_opponent,
                                    .round = row->round,
                                    .bot = row->bot,
                                    .was_odd = entrant->was_odd};
    unsaved_update(lobby, &entrant->saved, &record);
}

void cup_save(Lobby *lobby, Room *room) {
    Cup *cup = room->cup;
    if (cup == NULL) {
        return;
    }
    SavedRecord record;
    record_begin(&record, RECORD_CUP, room->id, room);
    record.cup =
        (SavedCup){cup_saved_time_us(cup, lobby->called_us), cup->plan, (uint8_t)cup->stage};
    unsaved_update(lobby, &cup->saved, &record);
    for (int i = 0; i < CUP_MOST_PLAYERS; i++) {
        if (cup->entrants[i].row.number != 0) {
            save_entrant(lobby, room, &cup->entrants[i]);
        }
    }
}

void cup_forget_saved(Lobby *lobby, Room *room) {
    if (room->cup != NULL) {
        unsaved_delete(lobby, &room->cup->saved);
        for (int i = 0; i < CUP_MOST_PLAYERS; i++) {
            unsaved_delete(lobby, &room->cup->entrants[i].saved);
        }
    }
}

static bool restore_cup(Room *room, const SavedRecord *record, Micros now) {
    const SavedCup *saved = &record->cup;
    if (room->cup != NULL || !room_is_private(room) || saved->stage == CUP_NONE) {
        return false;
    }
    Cup *cup = room->cup = calloc(1, sizeof *cup);
    if (cup == NULL) {
        return false;
    }
    cup->saved = *record;
    cup->plan = cup_plan_resolve(saved->plan);
    cup->stage = (CupStage)saved->stage;
    cup->owner_seen_us = now;
    room->format = &CUP_FORMAT;
    if (cup_is_in_finals(cup)) {
        cup_begin_break(room, now);
    } else if (cup->stage == CUP_HEATS || cup->stage == CUP_PODIUM) {
        cup_set_clock(room, cup->stage == CUP_HEATS ? CUP_CLOCK_HEATS : CUP_CLOCK_PODIUM,
                      saved->left_us, now);
    }
    return true;
}

static bool restore_entrant(Cup *cup, const SavedRecord *record, Micros now) {
    const SavedEntrant *saved = &record->entrant;
    if (cup == NULL || saved->number == 0 || cup->entrants[saved->number - 1].row.number != 0 ||
        cup_find(cup, &saved->person) != NULL) {
        return false;
    }
    Entrant *entrant = &cup->entrants[saved->number - 1];
    *entrant = (Entrant){.row = {.person = person_id(&saved->person),
                                 .turn = saved->turn,
                                 .wins = saved->wins,
                                 .losses = saved->losses,
                                 .points_won = saved->points_won,
                                 .points_lost = saved->points_lost,
                                 .name = name_clean(saved->name.text),
                                 .number = saved->number,
                                 .round = saved->round,
                                 .bot = saved->bot},
                         .person = saved->person,
                         .last_opponent = saved->last_opponent,
                         .was_odd = saved->was_odd,
                         .free_us = now,
                         .saved = *record};
    cup->turns = (uint32_t)max64(cup->turns, saved->turn);
    /* A pair is made again when the second of the two is restored, if each names the other. */
    Entrant *opponent = saved->opponent == 0 ? NULL : &cup->entrants[saved->opponent - 1];
    if (opponent != NULL && opponent != entrant &&
        opponent->saved.entrant.opponent == saved->number) {
        cup_pair(entrant, opponent);
    }
    return true;
}

bool cup_restore(Room *room, const SavedRecord *record, Micros now) {
    return record->kind == RECORD_CUP ? restore_cup(room, record, now)
                                      : restore_entrant(room->cup, record, now);
}
