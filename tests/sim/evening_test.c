/* Six bots share a room for 30 matches, winner stays on, while people leave, drop and sit out. */
#include "client/bot/totals.h"
#include "tests/sim/scenes.h"

#include <string.h>

enum { BOTS = 6, MATCHES = 30, SEEDS = 4 };

typedef struct Guest {
    Player *player;
    Onlooker seen;
    Totals totals;
    Micros back_us; /* from sitting out or an outage */
    bool sitting_out;
    int place_in_queue; /* when it joined the queue, from 1; 0 outside it */
    int matches_waited;
} Guest;

typedef struct Evening {
    World *world;
    Random random;
    Guest guests[BOTS];
    int leaves, drops, sit_outs, comparisons, longest_wait;
} Evening;

static void count_frame(Player *player, const RenderState *render) {
    Guest *guest = player->options.context;
    totals_add_frame(&guest->seen, render, &guest->totals);
}

static void arrive(Evening *evening, Guest *guest, RoomCode code) {
    *guest = (Guest){0};
    guest->player = world_add(
        evening->world,
        (PlayerOptions){.join = {.mode = code == 0 ? JOIN_CREATE : JOIN_ROOM, .code = code},
                        .link = "city",
                        .frames_per_s = 30,
                        .skill = (BotSkill)random_between(&evening->random, BOT_NOVICE, BOT_CASUAL),
                        .context = guest,
                        .on_frame = count_frame});
    ASSERT_WITHIN(evening->world, SECOND, guest->player->render->room.people_count > 0);
}

static void disturb(Evening *evening, Guest *guest) {
    const Micros for_us = random_between(&evening->random, 3, 50) * SECOND;
    const int choice = random_between(&evening->random, 0, 2);
    guest->back_us = evening->world->now + for_us + 3 * SECOND;
    guest->place_in_queue = 0;
    if (choice == 0) {
        const RoomCode code = session_admission(guest->player->session)->code;
        world_remove(guest->player, true);
        arrive(evening, guest, code);
        evening->leaves++;
    } else if (choice == 1) {
        world_cut(guest->player, for_us);
        evening->drops++;
    } else {
        guest->sitting_out = request(guest->player, REQUEST_SIT_OUT);
        evening->sit_outs++;
    }
}

static bool is_connected(const Evening *evening, const Guest *guest) {
    return guest->sitting_out || evening->world->now >= guest->back_us;
}

static bool screens_agree(const Evening *evening) {
    const Player *first = NULL;
    bool agree = true;
    for (const Guest *guest = evening->guests; guest < evening->guests + BOTS; guest++) {
        if (is_connected(evening, guest)) {
            first = first == NULL ? guest->player : first;
            const RoomView *room = &guest->player->render->room;
            agree &= room->people_count == BOTS && same_people(first, guest->player) &&
                     memcmp(room->tally, first->render->room.tally, sizeof room->tally) == 0;
        }
    }
    return agree;
}

static int place_in_queue(const RoomView *room) {
    const RoomPerson *own = room_view_person(room, room->own_id);
    return own->place == PLACE_QUEUE ? (int)(own - room_view_first_in(room, PLACE_QUEUE)) + 1 : 0;
}

static bool has_two_people(const RenderState *render) {
    return render->seats[SIDE_LEFT].level == LEVEL_UNSET &&
           render->seats[SIDE_RIGHT].level == LEVEL_UNSET;
}

static void check_guest(Evening *evening, Guest *guest, bool match_ended) {
    const RenderState *render = guest->player->render;
    if (guest->sitting_out && evening->world->now >= guest->back_us) {
        guest->sitting_out = !request(guest->player, REQUEST_PLAY);
    }
    const int place = evening->world->now >= guest->back_us ? place_in_queue(&render->room) : 0;
    if (place == 0 || guest->place_in_queue == 0) {
        guest->place_in_queue = place;
        guest->matches_waited = 0;
    } else {
        guest->matches_waited += match_ended && has_two_people(render);
    }
    /* Every match that two people finish moves the queue up. One that someone left has moved it
     * already. */
    assert_in_range(guest->matches_waited, 0, guest->place_in_queue);
    evening->longest_wait = (int)max64(evening->longest_wait, guest->matches_waited);
    assert_int_equal(session_refusal(guest->player->session), REFUSAL_NONE);
}

static void spend_evening(uint64_t seed) {
    Evening evening = {.world = world_create((LobbyOptions){.points = 2, .seed = seed}),
                       .random = {seed}};
    World *world = evening.world;
    arrive(&evening, &evening.guests[0], 0);
    for (int i = 1; i < BOTS; i++) {
        arrive(&evening, &evening.guests[i],
               session_admission(evening.guests[0].player->session)->code);
    }
    const Micros limit_us = world->now + MATCHES * 200 * SECOND;
    for (int64_t ended = 0; ended < MATCHES; ended = world->events[LOBBY_MATCH_ENDED]) {
        assert_true(world->now < limit_us);
        Guest *chosen = &evening.guests[random_between(&evening.random, 0, BOTS - 1)];
        if (random_between(&evening.random, 0, 39) == 0 && world->now > chosen->back_us + SECOND) {
            disturb(&evening, chosen);
        }
        world_run(world, SECOND);
        ASSERT_WITHIN(world, SECOND, screens_agree(&evening));
        evening.comparisons++;
        for (int i = 0; i < BOTS; i++) {
            check_guest(&evening, &evening.guests[i], world->events[LOBBY_MATCH_ENDED] > ended);
        }
    }
    print_message("seed %d: %d leaves, %d drops, %d sit-outs; %d comparisons; longest wait %d\n",
                  (int)seed, evening.leaves, evening.drops, evening.sit_outs, evening.comparisons,
                  evening.longest_wait);
    assert_true(evening.leaves > 0 && evening.drops > 0 && evening.sit_outs > 0);
    assert_true(evening.longest_wait >= BOTS - 3);
    world_destroy(world);
}

TEST(everyone_plays_in_turn_and_every_screen_shows_the_same_queue_and_tally) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        spend_evening(seed);
    }
}

TEST(each_bot_counts_the_wins_that_the_room_lists) {
    Evening evening = {.world = world_create((LobbyOptions){.points = 1})};
    arrive(&evening, &evening.guests[0], 0);
    for (int i = 1; i < 3; i++) {
        arrive(&evening, &evening.guests[i],
               session_admission(evening.guests[0].player->session)->code);
    }
    ASSERT_WITHIN(evening.world, 900 * SECOND, evening.world->events[LOBBY_MATCH_ENDED] == 9);
    world_run(evening.world, 2 * SECOND);
    int lost = 0;
    for (const Guest *guest = evening.guests; guest < evening.guests + 3; guest++) {
        const RoomView *room = &guest->player->render->room;
        assert_int_equal(room_view_person(room, room->own_id)->wins, guest->totals.matches_won);
        assert_int_equal(guest->totals.overruled, 0);
        lost += guest->totals.matches_lost;
    }
    assert_int_equal(lost, 9);
    world_destroy(evening.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_plays_in_turn_and_every_screen_shows_the_same_queue_and_tally),
        cmocka_unit_test(each_bot_counts_the_wins_that_the_room_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
