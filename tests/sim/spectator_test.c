#include "tests/sim/judge.h"
#include "tests/sim/scenes.h"

#include <math.h>

static const PlayerOptions CITY = {.link = "city"};
static const PlayerOptions SHY = {.link = "city", .ignores_prompts = true};

TEST(a_spectator_sees_a_smooth_match_with_the_right_score_on_every_link) {
    for (size_t i = 0; i < LINK_MODEL_COUNT; i++) {
        PlayerOptions options = {.link = LINK_MODELS[i].name};
        const Duel duel =
            duel_start((LobbyOptions){.points = 3, .seed = i}, i % 2 ? options : CITY, CITY);
        Judge judge = {0};
        options.ignores_prompts = true;
        const Player *spectator = invite_guest(duel.host, judged(options, &judge));
        ASSERT_WITHIN(duel.world, 1000 * SECOND,
                      judge.contacts > 150 && same_score(spectator, duel.host));
        assert_int_equal(spectator->render->own, SIDE_NONE);
        assert_int_equal(duel.host->render->spectators, 1);
        for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
            if (judge.faults[fault] > 0) {
                fail_msg("%s: %s", options.link, FAULT_NAMES[fault]);
            }
        }
        assert_true(judge.waiting_frames * 50 < judge.outgoing_frames);
        world_destroy(duel.world);
    }
}

static void digest_frame(Player *player, const RenderState *render) {
    Random *digest = player->options.context;
    const float sum = render->ball_x + 3 * render->ball_y + 5 * render->seats[0].paddle_y +
                      7 * render->seats[1].paddle_y;
    digest->state = random_next(digest) + (uint64_t)llroundf(sum * UNIT);
}

static uint64_t frames_drawn_with(int spectators) {
    Random digest = {0};
    const PlayerOptions host = {.link = "city", .context = &digest, .on_frame = digest_frame};
    const Duel duel = duel_start((LobbyOptions){.max_players = 200}, host, CITY);
    for (int i = 0; i < spectators; i++) {
        Player *spectator = invite_guest(
            duel.host,
            (PlayerOptions){.link = "awful", .frames_per_s = 1 + i % 30, .ignores_prompts = true});
        spectator->stalled_until = i % 3 == 0 ? duel.world->now + i * SECOND / 4 : 0;
    }
    world_run(duel.world, 10 * SECOND);
    for (Player *each = duel.world->players; each != duel.guest; each = each->next) {
        world_cut(each, (Micros)each->options.frames_per_s * SECOND);
    }
    world_run(duel.world, 30 * SECOND);
    world_destroy(duel.world);
    return digest.state;
}

TEST(slow_and_silent_spectators_change_not_one_frame_for_a_player) {
    assert_int_equal(frames_drawn_with(100), frames_drawn_with(0));
}

TEST(a_free_seat_is_offered_to_the_first_spectator_and_then_to_the_next) {
    const Duel duel = duel_start((LobbyOptions){0}, CITY, CITY);
    const Player *first = invite_guest(duel.host, SHY);
    world_run(duel.world, SECOND);
    session_command(first->session, COMMAND_ACCEPT);
    const Player *second = invite_guest(duel.host, CITY);
    world_run(duel.world, SECOND);
    world_remove(duel.guest, true);
    world_run(duel.world, 14 * SECOND);
    assert_int_equal(first->render->prompt, PROMPT_SEAT_OFFERED);
    assert_int_equal(second->render->own, SIDE_NONE);
    ASSERT_WITHIN(duel.world, (1 + 5 + 5) * SECOND,
                  faces_player(second) && faces_player(duel.host));
    ASSERT_WITHIN(duel.world, SECOND, first->render->prompt == PROMPT_PLAY_OR_WATCH);
    ASSERT_WITHIN(duel.world, 100 * SECOND,
                  points_played(second) == 2 && same_score(first, second));
    assert_int_equal(duel.world->events[LOBBY_STOOD_IN], 0);
    world_destroy(duel.world);
}

TEST(a_player_who_does_not_ask_for_the_next_match_of_a_series_gives_up_the_seat_after_30_s) {
    PlayerOptions host = SHY;
    host.join.rules.best_of = 3;
    const Duel duel = duel_start((LobbyOptions){.points = 1}, host, CITY);
    const Player *spectator = invite_guest(duel.host, CITY);
    ASSERT_WITHIN(duel.world, 100 * SECOND, duel.host->render->phase == PHASE_OVER);
    world_run(duel.world, 29 * SECOND);
    assert_int_equal(spectator->render->own, SIDE_NONE);
    ASSERT_WITHIN(duel.world, 2 * SECOND,
                  faces_player(spectator) && duel.host->render->own == SIDE_NONE);
    ASSERT_WITHIN(duel.world, 4 * SECOND, duel.host->render->phase == PHASE_RALLY);
    world_destroy(duel.world);
}

TEST(a_room_lasts_while_anyone_is_in_it_and_for_60_s_more) {
    const Duel duel = duel_start((LobbyOptions){0}, CITY, CITY);
    Player *spectator = invite_guest(duel.host, SHY);
    world_run(duel.world, SECOND);
    world_remove(duel.host, true);
    world_remove(duel.guest, true);
    world_run(duel.world, 200 * SECOND);
    assert_int_equal(spectator->render->phase, PHASE_PAUSED);
    assert_int_equal(spectator->render->prompt, PROMPT_SEAT_OFFERED);
    world_remove(spectator, true);
    world_run(duel.world, 59 * SECOND);
    assert_int_equal(lobby_rooms(duel.world->lobby), 1);
    ASSERT_WITHIN(duel.world, 2 * SECOND, lobby_rooms(duel.world->lobby) == 0);
    assert_int_equal(lobby_advance(duel.world->lobby, duel.world->now), NEVER);
    world_destroy(duel.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spectator_sees_a_smooth_match_with_the_right_score_on_every_link),
        cmocka_unit_test(slow_and_silent_spectators_change_not_one_frame_for_a_player),
        cmocka_unit_test(a_free_seat_is_offered_to_the_first_spectator_and_then_to_the_next),
        cmocka_unit_test(
            a_player_who_does_not_ask_for_the_next_match_of_a_series_gives_up_the_seat_after_30_s),
        cmocka_unit_test(a_room_lasts_while_anyone_is_in_it_and_for_60_s_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
