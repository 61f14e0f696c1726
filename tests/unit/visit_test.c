/* Visits to a real server on loopback, by copies of the game that have real folders. */
#include "client/visit/visit.h"

#include "client/storage/record_book.h"
#include "server/server.h"
#include "tests/tools/relay.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { COPIES = 4 };

typedef struct Copy {
    Scratch folder;
    VisitOutputs outputs;
    Visit visit;
    RecordBook book;
    bool asleep;
    Micros clock_ahead_us;
} Copy;

typedef struct Evening {
    void **state;
    Server *server;
    Settings settings;
    Copy copies[COPIES];
    int count;
    Relay *relay;
    pthread_t relay_thread;
    int relay_stop[2];
} Evening;

static Evening *open_evening(void **state) {
    Evening *evening = calloc(1, sizeof *evening);
    evening->state = state;
    evening->settings = settings_default();
    evening->server = server_start(
        &(ServerOptions){.address.ip = ip_loopback(), .lobby.max_players = 8}, &(ServerError){0});
    assert_non_null(evening->server);
    return evening;
}

static void quit(Copy *copy) {
    visit_end(&copy->visit);
    seat_release_end(&copy->outputs.release);
    held_seat_close(&copy->outputs.credentials.note);
    record_book_close(&copy->book, &(FileProblem){0});
}

static void close_evening(Evening *evening) {
    for (int i = 0; i < evening->count; i++) {
        quit(&evening->copies[i]);
    }
    if (evening->relay != NULL) {
        relay_close(evening->relay);
    }
    server_close(evening->server);
    free(evening);
}

static Copy *launch(Evening *evening, const char *folder) {
    Copy *copy = &evening->copies[evening->count++];
    copy->folder = scratch_path(evening->state, folder);
    copy->outputs.folder = copy->folder.path;
    record_book_open(&copy->book, copy->folder.path, &(FileProblem){0});
    return copy;
}

static void frame(Evening *evening) {
    os_sleep_until(os_now_us() + 5 * MILLISECOND);
    for (Copy *copy = evening->copies; copy < evening->copies + evening->count; copy++) {
        const Micros now = os_now_us() + copy->clock_ahead_us;
        if (copy->asleep) {
            continue;
        }
        seat_release_step(&copy->outputs.release, now);
        visit_frame(&copy->visit, (Steering){0}, now);
        if (prompt_takes_answer(copy->visit.render.prompt)) {
            visit_command(&copy->visit, COMMAND_ACCEPT);
        }
        const PlayerResult *owed = &copy->visit.render.room.owed;
        const RecordEntry entry =
            record_entry_of(&owed->result, owed->own, &copy->visit.fingerprint);
        if (owed->result.id != 0 && !records_have_result(&copy->book.records, entry.result)) {
            record_book_add(&copy->book, &entry);
            record_book_save(&copy->book, &(FileProblem){0});
        }
    }
}

#define RUN_UNTIL(evening, condition)                                                              \
    for (const Micros deadline_us = os_now_us() + 40 * SECOND; !(condition); frame(evening))       \
    assert_true(os_now_us() < deadline_us)

static const RoomView *room(const Copy *copy) {
    return &copy->visit.render.room;
}

static void go(Evening *evening, Copy *copy, VisitRequest request) {
    request.kind = VISIT_SERVER;
    visit_end(&copy->visit);
    visit_begin(&copy->visit, &request, &evening->settings, &copy->outputs);
    RUN_UNTIL(evening, copy->visit.failure.kind != FAILURE_NONE ||
                           copy->visit.render.phase != PHASE_CONNECTING);
}

static Invite create_room(Evening *evening, Copy *owner) {
    go(evening, owner,
       (VisitRequest){.server = {"127.0.0.1", .port = server_port(evening->server)},
                      .mode = JOIN_CREATE});
    return owner->visit.invitation.invite;
}

static bool is_owner(const Copy *copy) {
    return session_admission(connection_session(copy->visit.connection))->is_owner;
}

static bool is_in_a_match(const Copy *copy) {
    return room(copy)->phase == ROOM_MATCH && copy->visit.render.own != SIDE_NONE;
}

static void *carry(void *context) {
    Evening *evening = context;
    relay_run(evening->relay, evening->relay_stop[0]);
    return NULL;
}

static void mend_network(Evening *evening) {
    assert_int_equal(pipe(evening->relay_stop), 0);
    pthread_create(&evening->relay_thread, NULL, carry, evening);
}

static void cut_network(Evening *evening) {
    close(evening->relay_stop[1]);
    pthread_join(evening->relay_thread, NULL);
    close(evening->relay_stop[0]);
}

static Invite through_relay(Evening *evening, Invite invite) {
    evening->relay = relay_open(
        &(RelayOptions){.server = {AF_INET, htons(invite.port), {htonl(INADDR_LOOPBACK)}, {0}},
                        .model = link_model_named("lan")});
    mend_network(evening);
    invite.port = relay_port(evening->relay);
    return invite;
}

TEST(a_second_copy_is_a_second_player_and_never_the_owner) {
    Evening *evening = open_evening(state);
    Copy *first = launch(evening, "home");
    Copy *second = launch(evening, "home");
    go(evening, second, (VisitRequest){.server = create_room(evening, first)});
    RUN_UNTIL(evening, is_in_a_match(first) && is_in_a_match(second));
    assert_true(is_owner(first) && !is_owner(second));
    close_evening(evening);
}

static void copy_player_file(void **state, const char *from, const char *to) {
    size_t size = 0;
    uint8_t *bytes = file_read(scratch_path(state, from).path, 1000, &size);
    assert_true(file_write(scratch_path(state, to).path, bytes, size));
    free(bytes);
}

TEST(the_same_person_elsewhere_is_asked_and_may_be_another_or_take_over) {
    Evening *evening = open_evening(state);
    Copy *laptop = launch(evening, "laptop");
    const Invite invite = create_room(evening, laptop);
    copy_player_file(state, "laptop/player", "desk/player");
    copy_player_file(state, "laptop/player", "attic/player");
    Copy *desk = launch(evening, "desk");
    go(evening, desk, (VisitRequest){.server = invite});
    assert_int_equal(desk->visit.failure.refusal, REFUSAL_SEAT_IN_USE);

    go(evening, desk, (VisitRequest){.server = invite, .if_present = IF_PRESENT_BE_ANOTHER});
    RUN_UNTIL(evening, is_in_a_match(laptop) && is_in_a_match(desk));

    Copy *attic = launch(evening, "attic");
    go(evening, attic, (VisitRequest){.server = invite, .if_present = IF_PRESENT_TAKE_OVER});
    RUN_UNTIL(evening, laptop->visit.failure.refusal == REFUSAL_REPLACED && is_in_a_match(attic));
    assert_true(is_owner(attic));
    close_evening(evening);
}

TEST(an_owners_key_from_before_there_were_secrets_still_proves_ownership) {
    Evening *evening = open_evening(state);
    Copy *owner = launch(evening, "owner");
    const Invite invite = create_room(evening, owner);
    quit(owner);
    assert_int_equal(remove(scratch_path(state, "owner/player").path), 0);
    Copy *again = launch(evening, "owner");
    go(evening, again, (VisitRequest){.server = invite});
    assert_true(is_owner(again));
    close_evening(evening);
}

TEST(a_match_that_was_left_while_the_network_was_down_stays_left) {
    Evening *evening = open_evening(state);
    Copy *ann = launch(evening, "ann");
    Copy *bo = launch(evening, "bo");
    Invite invite = through_relay(evening, create_room(evening, ann));
    go(evening, bo, (VisitRequest){.server = invite});
    RUN_UNTIL(evening, is_in_a_match(ann) && is_in_a_match(bo));
    const Side side = bo->visit.render.own;
    cut_network(evening);
    RUN_UNTIL(evening, bo->visit.render.link_lost && ann->visit.render.seats[side].stand_in);

    /* A phone that sleeps now still tries again when it wakes. */
    bo->clock_ahead_us += 3600 * SECOND;
    frame(evening);
    assert_int_equal(bo->visit.failure.kind, FAILURE_NONE);

    /* The first attempt to say so fails. */
    visit_end(&bo->visit);
    RUN_UNTIL(evening,
              (bo->clock_ahead_us += 100 * MILLISECOND, bo->outputs.release.not_before_us));
    mend_network(evening);
    invite.has_code = false;
    go(evening, bo, (VisitRequest){.server = invite, .mode = JOIN_QUICK});
    assert_int_equal(room(bo)->kind, ROOM_QUICK);
    RUN_UNTIL(evening, !ann->visit.render.seats[side].stand_in);
    cut_network(evening);
    close_evening(evening);
}

TEST(a_match_that_ended_during_a_crash_is_recorded_once_on_the_players_return) {
    Evening *evening = open_evening(state);
    Copy *ann = launch(evening, "ann");
    Copy *bo = launch(evening, "bo");
    evening->settings.name = (Name){"Ann"};
    const Invite invite = create_room(evening, ann);
    evening->settings.name = (Name){"Bo"};
    go(evening, bo, (VisitRequest){.server = invite});
    RUN_UNTIL(evening, is_in_a_match(bo) && bo->visit.render.phase == PHASE_RALLY);
    bo->asleep = true;
    RUN_UNTIL(evening, room(ann)->may[MAY_END_MATCH]);
    visit_request(&ann->visit, (Request){.kind = REQUEST_END_MATCH});
    RUN_UNTIL(evening, ann->book.records.total.wins > 0);

    /* Bo never confirms it, so the server tells each of his visits. */
    held_seat_close(&bo->outputs.credentials.note);
    for (int i = 0; i < 2; i++) {
        Copy *again = launch(evening, "bo");
        go(evening, again, (VisitRequest){.server = invite, .if_present = IF_PRESENT_TAKE_OVER});
        RUN_UNTIL(evening, room(again)->owed.result.id != 0);
        frame(evening);
        const Records *records = &again->book.records;
        assert_int_equal(records->total.wins + records->total.losses, 1);
        assert_string_equal(records->friends[0].name.text, "Ann");
        assert_int_equal(records->friends[0].score.losses, 1);
        quit(again);
    }
    close_evening(evening);
}

TEST(someone_who_was_removed_while_asleep_is_told_and_stays_out) {
    Evening *evening = open_evening(state);
    Copy *ann = launch(evening, "ann");
    Copy *bo = launch(evening, "bo");
    go(evening, bo, (VisitRequest){.server = create_room(evening, ann)});
    RUN_UNTIL(evening, room(ann)->people_count == 2);
    bo->asleep = true;
    const RoomPerson *people = room(ann)->people;
    visit_request(&ann->visit, (Request){REQUEST_REMOVE, .person = people[people[0].owner].id});
    RUN_UNTIL(evening, room(ann)->people_count == 1);
    bo->asleep = false;
    bo->clock_ahead_us = 3600 * SECOND;
    RUN_UNTIL(evening, bo->visit.failure.kind != FAILURE_NONE);
    assert_int_equal(bo->visit.failure.refusal, REFUSAL_REMOVED);
    close_evening(evening);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_second_copy_is_a_second_player_and_never_the_owner),
        SCRATCH_TEST(the_same_person_elsewhere_is_asked_and_may_be_another_or_take_over),
        SCRATCH_TEST(an_owners_key_from_before_there_were_secrets_still_proves_ownership),
        SCRATCH_TEST(a_match_that_was_left_while_the_network_was_down_stays_left),
        SCRATCH_TEST(a_match_that_ended_during_a_crash_is_recorded_once_on_the_players_return),
        SCRATCH_TEST(someone_who_was_removed_while_asleep_is_told_and_stays_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
