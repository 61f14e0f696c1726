/* A room's table, as its people see it, on a server with a real database. */
#include "tests/sim/restarts.h"

#include <stdio.h>
#include <string.h>

typedef struct Club {
    Restartable server;
    World *world;
    Player *ada, *bo; /* Ada owns the room, and Bo never moves */
    Join invite;
} Club;

static TableRow rows[TABLE_ROW_LIMIT];

/* Leaves the player's table in `rows`. */
static int read_table(const Player *player) {
    return session_table(player->session, rows);
}

/* All zero if there is none. */
static TableRow row_named(const Player *viewer, const char *name) {
    const int count = read_table(viewer);
    for (int i = 0; i < count; i++) {
        if (strcmp(rows[i].name.text, name) == 0) {
            return rows[i];
        }
    }
    return (TableRow){0};
}

static int matches_of(const Player *viewer, const char *name) {
    const TableRow row = row_named(viewer, name);
    return row.wins + row.losses;
}

/* The key follows from the name's first letter. */
static PlayerOptions person(const char *name, Join join) {
    join.name = name_clean(name);
    return (PlayerOptions){.join = join,
                           .secret = {{(uint8_t)name[0]}},
                           .has_secret = true,
                           .frames_per_s = 30,
                           .steer = name[0] == 'A' ? NULL : steer_still};
}

static Player *come_in(Club *club, const char *name) {
    Player *player = world_add(club->world, person(name, club->invite));
    ASSERT_WITHIN(club->world, 60 * SECOND, read_table(player) >= 0);
    return player;
}

static void note_invite(Club *club) {
    const Admission *admission = session_admission(club->ada->session);
    club->invite = (Join){.mode = JOIN_ROOM, .code = admission->code, .key = admission->key};
}

static void open_club(Club *club, void **state, Rules rules) {
    restartable_open(&club->server, state, (LobbyOptions){.seed = 1});
    club->world = club->server.world;
    club->ada = open_room(club->world, rules, person("Ada", (Join){0}));
    note_invite(club);
    club->bo = come_in(club, "Bo");
}

/* Plays until the guest has that many matches, and then holds play up. */
static void play_until(Club *club, const Player *guest, int matches) {
    club->ada->options.ignores_prompts = false;
    ASSERT_WITHIN(club->world, 600 * SECOND,
                  matches_of(club->ada, guest->options.join.name.text) == matches);
    club->ada->options.ignores_prompts = true;
}

static void close_for(Club *club, Micros time_us) {
    world_remove(club->ada, true);
    world_remove(club->bo, true);
    world_run(club->world, time_us);
    restartable_stop(&club->server, false);
    restartable_start(&club->server);
}

static bool invite_works(Club *club) {
    Player *guest = world_add(club->world, person("Zed", club->invite));
    ASSERT_WITHIN(club->world, 5 * SECOND,
                  connection_stage(guest->connection) >= CONNECTION_JOINED);
    const bool works = session_refusal(guest->session) == REFUSAL_NONE;
    world_remove(guest, true);
    return works;
}

TEST(each_match_between_two_people_counts_once_whenever_the_server_dies) {
    Club club;
    open_club(&club, state, (Rules){.points = 1});
    Random random = {1};
    for (int round = 0; round < 20; round++) {
        world_run(club.world, random_between(&random, 3000, 12000) * MILLISECOND);
        restartable_stop(&club.server, true);
        world_run(club.world, 1500 * MILLISECOND);
        restartable_start(&club.server);
    }
    club.ada->options.ignores_prompts = true;
    world_run(club.world, 20 * SECOND);
    const TableRow ada = row_named(club.bo, "Ada");
    const TableRow bo = row_named(club.ada, "Bo");
    assert_true(ada.wins >= 5 && ada.rating > bo.rating && ada.played_at_s != 0);
    assert_int_equal(ada.wins + ada.losses, club.world->events[LOBBY_MATCH_ENDED]);
    assert_true(ada.wins == bo.losses && ada.losses == bo.wins);
    assert_int_equal(ada.rating + bo.rating, 2 * TABLE_FIRST_RATING);
    assert_string_equal(rows[0].name.text, "Ada");
    restartable_close(&club.server);
}

TEST(a_first_win_is_worth_sixteen_and_a_handicap_match_is_not_rated) {
    Club club;
    open_club(&club, state, (Rules){.points = 1, .paddles = {PADDLE_LARGE, PADDLE_SMALL}});
    play_until(&club, club.bo, 1);
    assert_true(rows[0].rating == 1000 && rows[1].rating == 1000);
    assert_true(session_request(club.ada->session, (Request){REQUEST_RULES, .rules.points = 1}));
    world_run(club.world, SECOND);
    play_until(&club, club.bo, 2);
    assert_true(rows[0].rating == 1016 && rows[1].rating == 984);
    restartable_close(&club.server);
}

TEST(a_forfeit_is_a_loss) {
    Club club;
    open_club(&club, state, (Rules){.points = 99});
    ASSERT_WITHIN(club.world, 60 * SECOND, faces_player(club.ada) && points_played(club.ada) > 0);
    world_remove(club.bo, false);
    ASSERT_WITHIN(club.world, 120 * SECOND, club.ada->render->room.may[MAY_END_MATCH]);
    assert_true(request(club.ada, REQUEST_END_MATCH));
    ASSERT_WITHIN(club.world, 2 * SECOND, read_table(club.ada) == 2);
    assert_true(row_named(club.ada, "Bo").losses == 1 && row_named(club.ada, "Bo").rating == 984);
    restartable_close(&club.server);
}

TEST(a_win_that_the_computer_finished_counts_and_is_not_rated) {
    Club club;
    open_club(&club, state, (Rules){.points = 5});
    ASSERT_WITHIN(club.world, 60 * SECOND, faces_player(club.bo) && points_played(club.bo) > 0);
    world_remove(club.ada, true);
    ASSERT_WITHIN(club.world, 300 * SECOND, read_table(club.bo) == 2);
    assert_true(row_named(club.bo, "Ada").wins == 1 && row_named(club.bo, "Ada").rating == 1000);
    restartable_close(&club.server);
}

TEST(a_quick_match_and_a_match_against_the_computer_make_no_table) {
    const Duel duel = quick_duel_start((LobbyOptions){.seed = 1, .points = 1}, (PlayerOptions){0},
                                       (PlayerOptions){.steer = steer_still});
    Player *alone = open_room(duel.world, (Rules){0}, (PlayerOptions){.steer = steer_still});
    world_run(duel.world, 60 * SECOND);
    assert_true(duel.world->events[LOBBY_MATCH_ENDED] > 0);
    assert_true(read_table(duel.host) == 0 && read_table(alone) == 0);
    world_destroy(duel.world);
}

TEST(nine_matches_last_a_month) {
    Club club;
    open_club(&club, state, (Rules){.points = 1});
    play_until(&club, club.bo, 9);
    close_for(&club, 31 * DAY);
    assert_false(invite_works(&club));
    restartable_close(&club.server);
}

TEST(ten_matches_last_400_days_through_a_new_invite_and_a_new_season) {
    Club club;
    open_club(&club, state, (Rules){.points = 1});
    play_until(&club, club.bo, 10);
    assert_true(request(club.ada, REQUEST_NEW_INVITE));
    ASSERT_WITHIN(club.world, 2 * SECOND,
                  session_admission(club.ada->session)->code != club.invite.code);
    note_invite(&club);
    const TableRow before = row_named(club.ada, "Ada");
    close_for(&club, 399 * DAY);

    club.ada = come_in(&club, "Ada");
    const TableRow after = row_named(club.ada, "Ada");
    assert_true(after.wins == before.wins && after.rating == before.rating &&
                after.played_at_s == before.played_at_s);
    assert_int_equal(after.person, club.ada->render->room.own_person);
    club.bo = come_in(&club, "Bo");
    play_until(&club, club.bo, 11);
    assert_int_equal(read_table(club.ada), 2);
    assert_true(request(club.ada, REQUEST_NEW_SEASON));
    ASSERT_WITHIN(club.world, 2 * SECOND, read_table(club.bo) == 0);
    close_for(&club, 399 * DAY);

    club.ada = come_in(&club, "Ada");
    club.bo = come_in(&club, "Bo");
    assert_int_equal(read_table(club.bo), 0);
    close_for(&club, 401 * DAY);
    assert_false(invite_works(&club));
    restartable_close(&club.server);
}

/* Sends what the session would refuse to. */
static bool demand_new_season(Player *player, Message *message) {
    (void)player;
    if (message->kind == MESSAGE_INPUT && message->input.request.kind == REQUEST_SAY) {
        message->input.request.kind = REQUEST_NEW_SEASON;
    }
    return true;
}

TEST(the_owner_merges_and_removes_rows_and_a_guest_only_their_own) {
    Club club;
    open_club(&club, state, (Rules){.points = 1});
    play_until(&club, club.bo, 3);
    world_remove(club.bo, true);
    Player *cy = come_in(&club, "Cy"); /* who is Bo, with a new key */
    play_until(&club, cy, 1);
    const TableRow old = row_named(cy, "Bo");
    const TableRow fresh = row_named(club.ada, "Cy");
    const Request merge = {REQUEST_MERGE_ROWS, .rows = {fresh.person, old.person}};
    assert_false(session_request(cy->session, merge));
    assert_false(request(cy, REQUEST_REMOVE_ROW) || request(cy, REQUEST_NEW_SEASON));
    cy->options.tamper = demand_new_season;
    assert_true(request(cy, REQUEST_SAY));
    assert_true(session_request(club.ada->session,
                                (Request){REQUEST_MERGE_ROWS, .rows = {old.person, old.person}}));
    assert_true(request(club.ada, REQUEST_REMOVE_ROW));
    world_run(club.world, 2 * SECOND);
    assert_int_equal(read_table(cy), 3);

    assert_true(session_request(club.ada->session, merge));
    ASSERT_WITHIN(club.world, 2 * SECOND, read_table(cy) == 2);
    const TableRow merged = row_named(cy, "Cy");
    assert_true(merged.person == fresh.person && merged.losses == old.losses + fresh.losses);
    assert_int_equal(merged.rating, (3 * old.rating + fresh.rating + 2) / 4);

    assert_true(session_request(cy->session, (Request){REQUEST_RENAME, .name = {"Bo"}}));
    ASSERT_WITHIN(club.world, 2 * SECOND, matches_of(club.ada, "Bo") == 4);
    assert_true(request(cy, REQUEST_REMOVE_OWN_ROW));
    ASSERT_WITHIN(club.world, 2 * SECOND, read_table(club.ada) == 1);
    assert_true(session_request(club.ada->session,
                                (Request){REQUEST_REMOVE_ROW, .rows = {rows[0].person}}));
    ASSERT_WITHIN(club.world, 2 * SECOND, read_table(cy) == 0);
    restartable_close(&club.server);
}

/* Fills every slot but Ada's and Bo's. The first of these people played longest ago. */
static void fill_stored_table(Club *club) {
    SavedInvite invite;
    Database *database = club->server.database;
    assert_int_equal(database_find_invite(database, &club->invite.key, &invite), LOOKUP_FOUND);
    for (uint32_t id = 3; id <= TABLE_ROW_LIMIT; id++) {
        SavedRecord record = {RECORD_TABLE_ROW, id, .table = invite.table.id,
                              .table_row = {id, 700 + (int)id, 1, .played_at_s = id}};
        snprintf(record.table_row.name.text, NAME_SIZE, "Member number %u", (unsigned)id);
        const Changes changes = {.records = &record, .record_count = 1};
        assert_int_equal(database_write(database, &changes, club->world->now).fault, DATABASE_OK);
    }
}

TEST(a_full_table_arrives_over_a_bad_link_and_a_newcomer_replaces_the_stalest_row) {
    Club club;
    open_club(&club, state, (Rules){.points = 1});
    play_until(&club, club.bo, 1);
    close_for(&club, DAY);
    fill_stored_table(&club);
    PlayerOptions options = person("Ada", club.invite);
    options.link = "ocean";
    club.ada = world_add(club.world, options);
    const Micros taken_us = WORLD_RUN_UNTIL(club.world, 60 * SECOND, read_table(club.ada) >= 0);
    printf("500 rows arrived in %.1f s, across an ocean\n", (double)taken_us / SECOND);
    assert_true(taken_us < 6 * SECOND);
    assert_int_equal(read_table(club.ada), TABLE_ROW_LIMIT);
    assert_string_equal(rows[0].name.text, "Member number 500");

    play_until(&club, world_add(club.world, person("Cy", club.invite)), 1);
    assert_int_equal(read_table(club.ada), TABLE_ROW_LIMIT);
    assert_int_equal(matches_of(club.ada, "Member number 3"), 0);
    assert_int_equal(matches_of(club.ada, "Member number 4"), 1);
    assert_int_equal(matches_of(club.ada, "Ada"), 2);
    restartable_close(&club.server);
}

TEST(a_long_table_waits_for_the_end_of_a_match_unless_its_player_turns_to_it) {
    Club club;
    open_club(&club, state, (Rules){.points = 1});
    play_until(&club, club.bo, 1);
    assert_true(session_request(club.ada->session, (Request){REQUEST_RULES, .rules.points = 99}));
    world_run(club.world, SECOND);
    close_for(&club, DAY);
    fill_stored_table(&club);
    club.ada = come_in(&club, "Ada");
    club.bo = world_add(club.world, person("Bo", club.invite));
    ASSERT_WITHIN(club.world, 20 * SECOND, faces_player(club.bo));
    world_run(club.world, 20 * SECOND);
    assert_int_equal(read_table(club.bo), -1);
    session_command(club.bo->session, COMMAND_FOCUS_LOST);
    const Micros taken_us = WORLD_RUN_UNTIL(club.world, 60 * SECOND, read_table(club.bo) > 0);
    printf("500 rows arrived in %.1f s, on a local network\n", (double)taken_us / SECOND);
    assert_true(taken_us < 1500 * MILLISECOND);
    restartable_close(&club.server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_match_between_two_people_counts_once_whenever_the_server_dies),
        SCRATCH_TEST(a_first_win_is_worth_sixteen_and_a_handicap_match_is_not_rated),
        SCRATCH_TEST(a_forfeit_is_a_loss),
        SCRATCH_TEST(a_win_that_the_computer_finished_counts_and_is_not_rated),
        cmocka_unit_test(a_quick_match_and_a_match_against_the_computer_make_no_table),
        SCRATCH_TEST(nine_matches_last_a_month),
        SCRATCH_TEST(ten_matches_last_400_days_through_a_new_invite_and_a_new_season),
        SCRATCH_TEST(the_owner_merges_and_removes_rows_and_a_guest_only_their_own),
        SCRATCH_TEST(a_full_table_arrives_over_a_bad_link_and_a_newcomer_replaces_the_stalest_row),
        SCRATCH_TEST(a_long_table_waits_for_the_end_of_a_match_unless_its_player_turns_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
