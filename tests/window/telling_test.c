/* All that a RenderState can report reaches the player, in words or in sound. */
#include "client/screens/court/cue_sounds.h"
#include "client/screens/match/notices.h"
#include "client/screens/match/reach_notice.h"
#include "client/screens/match/room_notices.h"
#include "client/screens/match/told_result.h"
#include "tests/window/rig.h"

#include <string.h>

#define assert_says(notice, words) assert_non_null(strstr((notice).text.chars, words))

static RenderState match(void) {
    return (RenderState){.phase = PHASE_RALLY, .seats = {{.name = {"Left"}}, {.name = {"Right"}}}};
}

TEST(trouble_on_either_link_is_put_in_words) {
    RenderState render = match();
    assert_string_equal(link_notice(ENGLISH, &render, 0, true).text.chars, "");
    render.seats[SIDE_RIGHT].stand_in = render.seats[SIDE_RIGHT].computer = true;
    assert_says(link_notice(ENGLISH, &render, 0, true), "Right lost their connection");
    const RenderState mended = match();
    assert_says(news_notice(ENGLISH, &render, &mended), "Right is back");
    render.room.may[MAY_END_MATCH] = true;
    render.room.phase = ROOM_RESULT;
    assert_says(link_notice(ENGLISH, &render, 0, true), "In the menu, you can stop waiting");
    render.room.phase = ROOM_MATCH;
    assert_says(link_notice(ENGLISH, &render, 0, true), "In the menu, you can end the match");
    render.room.may[MAY_PLAY_ON] = render.score.unscored = true;
    assert_says(link_notice(ENGLISH, &render, 0, true), "No points count for now");
    assert_says(link_notice(ENGLISH, &render, 0, true), "play on for points or end the match");
    SDL_strlcpy(render.announcement, "Pizza", sizeof render.announcement);
    assert_says(announcement_notice(ENGLISH, &render), "Pizza");
    render.own = SIDE_RIGHT;
    assert_says(link_notice(ENGLISH, &render, 0, true), "Your connection");
    render.shutdown_s = 7;
    assert_says(link_notice(ENGLISH, &render, 0, true), "7 s");
    render.link_lost = true;
    assert_says(link_notice(ENGLISH, &render, 0, true), "Rejoining");
    assert_says(link_notice(ENGLISH, &render, 20, true), "held for 40 s");
    assert_null(strstr(link_notice(ENGLISH, &render, 61, true).text.chars, "held"));
    render.room.keeps_place = true;
    assert_says(link_notice(ENGLISH, &render, 300, true), "Your place is kept");
}

TEST(every_countdown_is_put_in_words_for_the_player_and_for_the_others) {
    for (CountdownKind kind = COUNTDOWN_ANSWER; kind < COUNTDOWN_KIND_COUNT; kind++) {
        const Side side = kind < COUNTDOWN_TIME_OUT ? SIDE_LEFT : SIDE_NONE;
        RenderState render = match();
        render.room.countdowns[side] = (CountdownView){kind, 17};
        for (render.own = SIDE_LEFT; render.own <= SIDE_NONE; render.own++) {
            assert_says(countdown_notice(ENGLISH, &render, side), "17 s");
        }
    }
    for (Missed missed = MISSED_NOTHING + 1; missed < MISSED_COUNT; missed++) {
        assert_says(missed_notice(ENGLISH, &(RoomView){.missed = missed}), "you");
    }
}

TEST(a_result_that_was_not_seen_takes_its_names_and_its_order_of_points_from_the_server) {
    MatchResult told = {1, {7, 8}, {{"Ann"}, {"Bo"}}, .points = {1, 2}, .winner = SIDE_RIGHT};
    point_order_set(&told.order, 0, SIDE_RIGHT);
    point_order_set(&told.order, 2, SIDE_RIGHT);
    RenderState ending = match();
    ending.score.points[SIDE_LEFT] = 1;
    ending.score.points[SIDE_RIGHT] = 2;
    ending.own = SIDE_RIGHT; /* a newcomer has the winner's seat */
    Scorecard card = {0};
    scorecard_frame(&card, &ending);
    assert_int_equal(card.points[0].winner, SIDE_LEFT);
    apply_told_result(&told, &ending, &card);
    assert_string_equal(ending.seats[SIDE_RIGHT].name.text, "Bo");
    assert_int_equal(ending.own, SIDE_NONE);
    assert_int_equal(card.point_count, 3);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(card.points[i].winner, i == 1 ? SIDE_LEFT : SIDE_RIGHT);
    }
}

TEST(whoever_is_offered_a_seat_is_told_how_long_it_waits) {
    RenderState render = match();
    assert_says(turn_notice(ENGLISH, &render), "A seat is free");
    render.prompt = PROMPT_SEAT_OFFERED;
    render.room.countdowns[SIDE_NONE] = (CountdownView){COUNTDOWN_CALL, 12};
    assert_says(turn_notice(ENGLISH, &render), "within 12 s");
}

TEST(each_outcome_of_asking_the_router_says_what_to_do) {
    Invitation invitation = {.reach = REACH_NETWORK, .settled = true, .local_port = 7665};
    for (RouterState router = ROUTER_NONE; router <= ROUTER_BEHIND_NAT; router++) {
        invitation.router.state = router;
        assert_says(reach_notice(ENGLISH, &invitation, true, true), "only on this network");
        assert_says(reach_notice(ENGLISH, &invitation, true, true),
                    "forward TCP and UDP port 7665");
        assert_says(reach_notice(ENGLISH, &invitation, true, true), "room on a server");
    }
    assert_says(reach_notice(ENGLISH, &invitation, true, true), "another router");
    invitation.router = (RouterStatus){ROUTER_OPENED, .public_port = 7666};
    assert_says(reach_notice(ENGLISH, &invitation, true, true), "router opened UDP port 7666");
    invitation.reach = REACH_MACHINE;
    assert_says(reach_notice(ENGLISH, &invitation, false, false), "only on this machine");
}

TEST(the_invite_says_who_carries_a_tunnel_once_and_what_became_of_it) {
    Invitation invitation = {.reach = REACH_NETWORK, .settled = true, .local_port = 7665};
    invitation.tunnel_would_help = true;
    assert_says(tunnel_notice(ENGLISH, &invitation), "Cloudflare then carries the traffic");
    assert_non_null(
        strstr(other_remedies(ENGLISH, &invitation).chars, "forward TCP and UDP port 7665"));
    invitation.tunnel = TUNNEL_MISSING;
    assert_says(tunnel_notice(ENGLISH, &invitation), TUNNEL_INSTALLER);
    invitation.tunnel = TUNNEL_REFUSED;
    assert_says(tunnel_notice(ENGLISH, &invitation), "try again");

    invitation = (Invitation){.reach = REACH_INTERNET, .settled = true, .tunnel = TUNNEL_OPEN};
    assert_says(reach_notice(ENGLISH, &invitation, true, true), "Cloudflare carries the traffic");
    assert_string_equal(tunnel_notice(ENGLISH, &invitation).text.chars, "");
}

/* The first note that the render state starts, or 0. */
static float first_hz(Sound *sound, RenderState render) {
    const ToneQueue *queue = sound->queue;
    while (queue->read != queue->written) {
        SDL_Delay(1);
    }
    const unsigned first = queue->written;
    play_cues(sound, &render);
    return queue->written == first ? 0 : queue->tones[first % SOUND_QUEUE_SIZE].tone.hz;
}

TEST(cues_are_heard_and_hits_rise_with_the_rally) {
    App *app = rig_open(640, 360);
    Sound *sound = &app->sound;
    sound_play(sound, (Tone){0});
    for (unsigned cue = CUE_COUNT; cue <= CUE_OVERRULED; cue <<= 1) {
        /* A match starts with the first beat of its countdown. */
        assert_true(cue & (CUE_MATCH_START | CUE_MATCH_OVER) ||
                    first_hz(sound, (RenderState){.cues = cue}) > 0);
    }
    for (int rally = 1; rally < 15; rally++) {
        assert_true(first_hz(sound, (RenderState){.cues = CUE_HIT, .rally = rally + 1}) >
                    first_hz(sound, (RenderState){.cues = CUE_HIT, .rally = rally}));
    }
    app->settings.mute = true;
    app_apply_settings(app);
    assert_true(first_hz(sound, (RenderState){.cues = CUE_HIT}) == 0);
    rig_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trouble_on_either_link_is_put_in_words),
        cmocka_unit_test(every_countdown_is_put_in_words_for_the_player_and_for_the_others),
        cmocka_unit_test(
            a_result_that_was_not_seen_takes_its_names_and_its_order_of_points_from_the_server),
        cmocka_unit_test(whoever_is_offered_a_seat_is_told_how_long_it_waits),
        cmocka_unit_test(each_outcome_of_asking_the_router_says_what_to_do),
        cmocka_unit_test(the_invite_says_who_carries_a_tunnel_once_and_what_became_of_it),
        cmocka_unit_test(cues_are_heard_and_hits_rise_with_the_rally),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
