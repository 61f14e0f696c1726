/* Tickets: what makes one good, and how the game keeps them. */
#include "client/storage/tickets.h"

#include "shared/net/listener.h"
#include "tests/tools/scratch.h"
#include "tests/tools/testing.h"

static Listener *server_with(uint8_t identity, const char *password) {
    return listener_create(&(ListenerOptions){
        .link_count = 1, .password = password, .identity = &(IdentitySeed){{identity}}});
}

static bool is_good_at(const Ticket *ticket, uint8_t identity, const char *password) {
    Listener *listener = server_with(identity, password);
    const bool good = listener_ticket_is_valid(listener, ticket);
    listener_destroy(listener);
    return good;
}

TEST(a_ticket_outlasts_a_restart_but_not_a_new_password_or_identity) {
    Listener *listener = server_with(1, "sesame");
    const Ticket ticket = listener_issue_ticket(listener);
    assert_int_not_equal(listener_issue_ticket(listener).id, ticket.id);
    listener_set_password(listener, "barley");
    assert_false(listener_ticket_is_valid(listener, &ticket));
    listener_destroy(listener);
    assert_true(is_good_at(&ticket, 1, "sesame"));
    assert_false(is_good_at(&ticket, 2, "sesame"));
    assert_false(is_good_at(&(Ticket){0}, 1, "sesame"));
    Ticket renamed = ticket;
    renamed.id++;
    assert_false(is_good_at(&renamed, 1, "sesame"));
}

static Invite invite(const char *text) {
    Invite parsed;
    assert_null(invite_parse(text, &parsed));
    return parsed;
}

static uint64_t found_id(const char *folder, const char *text) {
    Invite server = invite(text);
    Ticket ticket = {0};
    ticket_find(folder, &server, &ticket);
    return ticket.id;
}

TEST(a_kept_ticket_goes_only_to_the_identity_that_gave_it) {
    const Scratch data = scratch_path(state, "data");
    const char *folder = data.path;
    const Invite club = invite("pong://club.example/ABC234#0123456789ABCDEF");
    const Ticket ticket = {UINT64_C(0xFEDCBA9876543210), {1, [15] = 0xF0}};
    ticket_keep(folder, &club, &ticket);
    Invite bare = invite("club.example");
    Ticket found;
    assert_true(ticket_find(folder, &bare, &found));
    assert_memory_equal(&found, &ticket, sizeof ticket);
    assert_true(bare.has_fingerprint);
    assert_memory_equal(&bare.fingerprint, &club.fingerprint, sizeof club.fingerprint);
    assert_int_equal(found_id(folder, "pong://10.0.0.2/ABC234#0123456789ABCDEF"), ticket.id);
    assert_int_equal(found_id(folder, "pong://club.example/ABC234#1111111111111111"), 0);
    assert_int_equal(found_id(folder, "club.example:7665"), 0);

    const Invite rebuilt = invite("pong://club.example/ABC234#1111111111111111");
    ticket_keep(folder, &rebuilt, &(Ticket){.id = 2});
    assert_int_equal(found_id(folder, "club.example"), 2);
    assert_int_equal(found_id(folder, "pong://club.example/ABC234#0123456789ABCDEF"), 0);
    ticket_forget(folder, &rebuilt);
    assert_int_equal(found_id(folder, "club.example"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ticket_outlasts_a_restart_but_not_a_new_password_or_identity),
        SCRATCH_TEST(a_kept_ticket_goes_only_to_the_identity_that_gave_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
