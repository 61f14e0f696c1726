/* Every change to a table goes through put_row, which tells the clients and the storage. A result
 * and its two rows are reported in one pass, and so are written together: a match that a crash
 * makes end twice is still counted once. */
#include "server/lobby/parts.h"
#include "shared/net/player_key.h"

#include <math.h>
#include <stdlib.h>

/* Elo's rule: a win between equals moves each rating by half of K. Someone who is SCALE ahead is
 * expected to win ten matches for each that they lose. */
enum { ELO_K = 32, ELO_SCALE = 400 };

static int find_slot(const Table *table, PersonId person) {
    for (int slot = 0; slot < table->slot_count; slot++) {
        if (table->rows[slot].person == person) {
            return slot;
        }
    }
    return NO_SLOT;
}

/* Adds empty slots, up to and including this one. False when memory runs out. */
static bool reach_slot(Room *room, int slot) {
    Table *table = &room->table;
    if (slot < table->slot_count) {
        return true;
    }
    TableRow *rows = realloc(table->rows, (size_t)(slot + 1) * sizeof *rows);
    if (rows == NULL) {
        return false;
    }
    table->rows = rows;
    while (table->slot_count <= slot &&
           document_set(&room->documents[DOCUMENT_TABLE], table->slot_count, &(Row){0})) {
        rows[table->slot_count++] = (TableRow){0};
    }
    return slot < table->slot_count;
}

static void show_row(Room *room, int slot, TableRow row) {
    Table *table = &room->table;
    table->saved.size += (row.person != 0) - (table->rows[slot].person != 0);
    table->rows[slot] = row;
    const Row bytes = row.person != 0 ? row_write(table_row_fields, &row) : (Row){0};
    document_set(&room->documents[DOCUMENT_TABLE], slot, &bytes);
}

static void put_row(Lobby *lobby, Room *room, int slot, TableRow row) {
    SavedTable *saved = &room->table.saved;
    while (saved->id == 0) {
        lobby_secure_random(lobby, &saved->id, sizeof saved->id);
        saved->id &= INT64_MAX;
    }
    show_row(room, slot, row);
    unsaved_add(lobby, &(SavedRecord){.kind = RECORD_TABLE_ROW,
                                      .id = (uint32_t)slot + 1,
                                      .table = saved->id,
                                      .deleted = row.person == 0,
                                      .table_row = row});
    room->revision++;
}

void table_restore_row(Room *room, int slot, TableRow row) {
    if (row.person != 0 && slot >= 0 && slot < TABLE_ROW_LIMIT && reach_slot(room, slot)) {
        row.name = name_clean(row.name.text);
        show_row(room, slot, row);
    }
}

void table_adopt(Room *room, const SavedTable *saved, const TableRow *rows) {
    room->table.saved.id = saved->id;
    room->table.saved.matches = saved->matches;
    for (int slot = 0; rows != NULL && slot < TABLE_ROW_LIMIT; slot++) {
        table_restore_row(room, slot, rows[slot]);
    }
}

static int stalest_slot(const Table *table, PersonId spared) {
    int stalest = table->rows[0].person == spared ? 1 : 0;
    for (int slot = stalest + 1; slot < table->slot_count; slot++) {
        const TableRow *row = &table->rows[slot];
        if (row->person != spared && row->played_at_s < table->rows[stalest].played_at_s) {
            stalest = slot;
        }
    }
    return stalest;
}

/* The slot of the person's row, which is added if they have none. In a full table it replaces the
 * row of whoever played longest ago, other than `spared`. NO_SLOT when memory runs out. */
static int enter(Lobby *lobby, Room *room, PersonId person, PersonId spared) {
    const Table *table = &room->table;
    int slot = find_slot(table, person);
    if (slot != NO_SLOT) {
        return slot;
    }
    slot = find_slot(table, 0);
    if (slot == NO_SLOT) {
        slot =
            table->slot_count < TABLE_ROW_LIMIT ? table->slot_count : stalest_slot(table, spared);
    }
    if (!reach_slot(room, slot)) {
        return NO_SLOT;
    }
    put_row(lobby, room, slot, (TableRow){.person = person, .rating = TABLE_FIRST_RATING});
    return slot;
}

static int sum_of_counts(int a, int b) {
    return (int)min64(a + b, TABLE_COUNT_LIMIT);
}

static uint32_t calendar_s(const Lobby *lobby) {
    const LobbyStorage *storage = &lobby->options.storage;
    return storage->calendar_s != NULL ? (uint32_t)storage->calendar_s() : 0;
}

/* What passes from the loser's rating to the winner's. A handicap says little of who is better, and
 * nor does a win that the computer had a hand in. */
static int rating_at_stake(const MatchResult *result, int winner, int loser) {
    if (!result->even_paddles || result->computer_played[result->winner]) {
        return 0;
    }
    const double upset = 1 / (1 + pow(10, (double)(winner - loser) / ELO_SCALE));
    return (int)min64(lround(ELO_K * upset), min64(loser, TABLE_RATING_LIMIT - winner));
}

void table_take_result(Lobby *lobby, Room *room, const MatchResult *result) {
    const PersonId *people = result->people;
    if (!room_is_private(room) || people[SIDE_LEFT] == 0 || people[SIDE_RIGHT] == 0 ||
        people[SIDE_LEFT] == people[SIDE_RIGHT]) {
        return;
    }
    int slots[2];
    TableRow rows[2];
    for (Side side = 0; side < SIDE_NONE; side++) {
        slots[side] = enter(lobby, room, people[side], people[side_other(side)]);
        if (slots[side] == NO_SLOT) {
            return;
        }
        rows[side] = room->table.rows[slots[side]];
        rows[side].name = result->names[side];
        rows[side].bot = result->bots[side];
        rows[side].played_at_s = calendar_s(lobby);
    }
    TableRow *winner = &rows[result->winner];
    TableRow *loser = &rows[side_other(result->winner)];
    const int stake = rating_at_stake(result, winner->rating, loser->rating);
    winner->rating += stake;
    winner->wins = sum_of_counts(winner->wins, 1);
    loser->rating -= stake;
    loser->losses = sum_of_counts(loser->losses, 1);
    for (Side side = 0; side < SIDE_NONE; side++) {
        put_row(lobby, room, slots[side], rows[side]);
    }
    room->table.saved.matches = (int)min64(room->table.saved.matches + 1, CLUB_MATCHES);
}

/* NO_SLOT if they have no row. */
static int slot_of_person(const Room *room, PersonId person) {
    return person != 0 ? find_slot(&room->table, person) : NO_SLOT;
}

void table_add_cup(Lobby *lobby, Room *room, const KeyHash *champion, Micros now) {
    const int slot = slot_of_person(room, person_id(champion));
    if (slot != NO_SLOT) {
        TableRow row = room->table.rows[slot];
        row.cups = sum_of_counts(row.cups, 1);
        put_row(lobby, room, slot, row);
        room_wake(lobby, room, now);
    }
}

void table_follow_name(Lobby *lobby, const Member *member) {
    const int slot = slot_of_person(member->room, person_id(&member->person->hash));
    if (slot != NO_SLOT && !member->onlooker) {
        TableRow row = member->room->table.rows[slot];
        row.name = member->name;
        put_row(lobby, member->room, slot, row);
    }
}

void table_remove_row(Lobby *lobby, Room *room, PersonId person) {
    const int slot = slot_of_person(room, person);
    if (slot != NO_SLOT) {
        put_row(lobby, room, slot, (TableRow){0});
    }
}

/* The row that was played for last has the key that its person still holds, so it is kept. */
void table_merge_rows(Lobby *lobby, Room *room, const PersonId people[2]) {
    const int slots[2] = {slot_of_person(room, people[0]), slot_of_person(room, people[1])};
    if (slots[0] == NO_SLOT || slots[1] == NO_SLOT || slots[0] == slots[1]) {
        return;
    }
    const TableRow *rows = room->table.rows;
    const int newer = rows[slots[0]].played_at_s > rows[slots[1]].played_at_s ? 0 : 1;
    TableRow kept = rows[slots[newer]];
    const TableRow old = rows[slots[1 - newer]];
    const int64_t kept_matches = max64(kept.wins + kept.losses, 1);
    const int64_t old_matches = old.wins + old.losses;
    const int64_t matches = kept_matches + old_matches;
    kept.rating =
        (int)((kept.rating * kept_matches + old.rating * old_matches + matches / 2) / matches);
    kept.wins = sum_of_counts(kept.wins, old.wins);
    kept.losses = sum_of_counts(kept.losses, old.losses);
    kept.cups = sum_of_counts(kept.cups, old.cups);
    put_row(lobby, room, slots[newer], kept);
    put_row(lobby, room, slots[1 - newer], (TableRow){0});
}

void table_new_season(Lobby *lobby, Room *room) {
    for (int slot = 0; slot < room->table.slot_count; slot++) {
        if (room->table.rows[slot].person != 0) {
            put_row(lobby, room, slot, (TableRow){0});
        }
    }
}
