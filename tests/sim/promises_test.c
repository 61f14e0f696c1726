/* Three promises that must hold wherever features meet, over random evenings. PONG_SEEDS sets how
 * many evenings each is tried on. */
#include "tests/sim/gathering.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SEEDS = 8 };

static const Micros EVENING_US = 900 * SECOND;
/* The server takes 1.5 s to notice a silence, and a request or a page takes a moment to travel. */
static const Micros NOTICE_US = 2 * SECOND;

#define REQUIRE(gathering, condition, broken)                                                      \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("seed %d, at %.1f s: %s", (int)(gathering)->world->seed,                      \
                     (double)(gathering)->world->now / SECOND, broken);                            \
        }                                                                                          \
    } while (0)

/* Too large for the stack. */
static Gathering evening;

static uint64_t seed_count(void) {
    const char *wanted = getenv("PONG_SEEDS");
    return wanted != NULL ? strtoull(wanted, NULL, 10) : DEFAULT_SEEDS;
}

/* Follows what is scored against, or taken from, people who are not looking. */
typedef struct Umpire {
    Holdings before;
    Micros served_us;
    int64_t matches_started;
    /* A screen has shown the last second of a countdown on their seat, or on their stand-in. */
    bool seat_ran_out[ATTENDEES], wait_ran_out[ATTENDEES];
    int steps_away, losses_allowed;
} Umpire;

static void read_countdowns(Umpire *umpire, const Gathering *gathering, int who) {
    const Side side = umpire->before.of[who].side;
    umpire->seat_ran_out[who] &= side != SIDE_NONE;
    for (int i = 0; i < ATTENDEES && side != SIDE_NONE; i++) {
        const Player *player = gathering->attendees[i].player;
        if (player == NULL || player->render->link_lost ||
            player->stalled_until + NOTICE_US > gathering->world->now) {
            continue;
        }
        const CountdownView countdown = player->render->room.countdowns[side];
        if (countdown.kind != COUNTDOWN_NONE) {
            bool *ran_out =
                countdown.kind == COUNTDOWN_UNSCORED ? umpire->wait_ran_out : umpire->seat_ran_out;
            ran_out[who] = countdown.seconds == 1 || (ran_out[who] && countdown.seconds == 2);
        }
    }
}

static void judge_losses(Umpire *umpire, Gathering *gathering, int who, const Holdings *after) {
    const Attendee *attendee = &gathering->attendees[who];
    const Holdings *before = &umpire->before;
    const Holding *had = &before->of[who];
    const Holding *has = &after->of[who];
    const Micros now = gathering->world->now;
    if (attendee_looks(attendee) || now - attendee->gave_up_us < NOTICE_US) {
        return;
    }
    umpire->steps_away++;
    REQUIRE(gathering, has->wins >= had->wins, "wins were taken");
    if (had->ahead_in_queue >= 0 && now - attendee->away_since_us > NOTICE_US) {
        REQUIRE(gathering, has->ahead_in_queue >= 0 && has->ahead_in_queue <= had->ahead_in_queue,
                "a place in the queue was taken");
    }
    if (had->side == SIDE_NONE) {
        return;
    }
    const Side other = side_other(had->side);
    if (has->side == SIDE_NONE) {
        const bool turn_is_over = before->leaving == (int)had->side;
        REQUIRE(gathering,
                turn_is_over || umpire->seat_ran_out[who] ||
                    now - attendee->ruled_out_us < NOTICE_US,
                "a seat was taken");
        umpire->losses_allowed++;
    } else if (after->points[other] > before->points[other] &&
               umpire->served_us > attendee->away_since_us + NOTICE_US) {
        REQUIRE(gathering, attendee->played_on || umpire->wait_ran_out[who], "a point was scored");
        umpire->losses_allowed++;
    }
}

static void step_and_judge(Umpire *umpire, Gathering *gathering) {
    umpire->before = gathering_holdings(gathering);
    for (int who = 0; who < ATTENDEES; who++) {
        read_countdowns(umpire, gathering, who);
    }
    gathering_step(gathering);
    const Holdings after = gathering_holdings(gathering);
    const int64_t started = gathering->world->events[LOBBY_MATCH_STARTED];
    for (int who = 0; who < ATTENDEES; who++) {
        judge_losses(umpire, gathering, who, &after);
        if (started != umpire->matches_started) {
            gathering->attendees[who].played_on = umpire->wait_ran_out[who] = false;
        }
    }
    umpire->matches_started = started;
    if (gathering_served_us(gathering) != NEVER) {
        umpire->served_us = gathering_served_us(gathering);
    }
}

TEST(nothing_is_scored_or_taken_while_someone_is_not_looking_but_by_a_choice_or_a_countdown) {
    Gathering *gathering = &evening;
    int steps_away = 0;
    int losses_allowed = 0;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        gathering_open(gathering, state, seed);
        Umpire umpire = {0};
        for (Micros run_us = 0; run_us < EVENING_US; run_us += GATHERING_STEP_US) {
            step_and_judge(&umpire, gathering);
        }
        steps_away += umpire.steps_away;
        losses_allowed += umpire.losses_allowed;
        gathering_close(gathering);
    }
    print_message("%d s not looking; %d points or seats lost by a choice or a countdown\n",
                  steps_away / 10, losses_allowed);
    assert_true(steps_away > 0 && losses_allowed > 0);
}

/* Someone who is not back yet keeps their seat, their score and their turn. */
static void require_waited_for(Gathering *gathering, int who, const Holdings *before,
                               const Holdings *now) {
    const Holding *had = &before->of[who];
    const Holding *has = &now->of[who];
    REQUIRE(gathering, has->wins == had->wins || had->side != SIDE_NONE, "wins changed");
    if (had->side != SIDE_NONE && before->leaving != (int)had->side) {
        const Side other = side_other(had->side);
        REQUIRE(gathering, has->side == had->side, "a seat was not kept");
        REQUIRE(gathering,
                now->points[other] <= before->points[other] || gathering->attendees[who].played_on,
                "a point was scored");
    }
    for (int i = 0; i < ATTENDEES && had->ahead_in_queue >= 0; i++) {
        const bool was_behind = before->of[i].ahead_in_queue > had->ahead_in_queue;
        REQUIRE(gathering,
                has->ahead_in_queue >= 0 && !(was_behind && now->of[i].side != SIDE_NONE),
                "a turn was skipped");
    }
}

static void restart_and_return(Gathering *gathering) {
    World *world = gathering->world;
    /* Whatever has been asked for arrives first. */
    world_run(world, 300 * MILLISECOND);
    const Holdings before = gathering_holdings(gathering);
    restartable_stop(&gathering->server, gathering_pick(gathering, 2) == 0);
    const Micros down_us = (1 + gathering_pick(gathering, 20)) * SECOND;
    Micros back_us[ATTENDEES] = {0};
    for (int who = 0; who < ATTENDEES; who++) {
        Attendee *attendee = &gathering->attendees[who];
        if (attendee_looks(attendee) && !attendee->player->render->link_lost) {
            const Micros away_us = down_us + gathering_pick(gathering, 60) * SECOND;
            attendee_sleep(attendee, away_us);
            back_us[who] = world->now + away_us;
        }
    }
    world_run(world, down_us);
    restartable_start(&gathering->server);
    const Holdings restored = gathering_holdings(gathering);
    REQUIRE(gathering, memcmp(&before, &restored, sizeof before) == 0,
            "the room came back changed");
    gathering->calm = true;
    for (Micros run_us = 0; run_us < 62 * SECOND; run_us += GATHERING_STEP_US) {
        gathering_step(gathering);
        const Holdings now = gathering_holdings(gathering);
        for (int who = 0; who < ATTENDEES; who++) {
            if (world->now < back_us[who]) {
                require_waited_for(gathering, who, &before, &now);
            }
        }
    }
    gathering->calm = false;
}

TEST(a_restart_changes_nothing_but_the_rally_in_whatever_order_people_return_within_a_minute) {
    Gathering *gathering = &evening;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        gathering_open(gathering, state, seed);
        for (int round = 0; round < 6; round++) {
            for (int steps = gathering_pick(gathering, 1200); steps > 0; steps--) {
                gathering_step(gathering);
            }
            restart_and_return(gathering);
        }
        gathering_close(gathering);
    }
}

/* Wins by the first attendee over the second, as the server's log has them. */
typedef struct Ledger {
    int wins[ATTENDEES][ATTENDEES];
    PersonId people[ATTENDEES];
    int matches;
} Ledger;

static void note_result(World *world, const LobbyEvent *event) {
    Ledger *ledger = world->context;
    if (event->kind != LOBBY_MATCH_ENDED || event->players[SIDE_LEFT] == NULL ||
        event->players[SIDE_RIGHT] == NULL) {
        return;
    }
    const int winner = event->players[event->winner][0] - 'A';
    const int loser = event->players[side_other(event->winner)][0] - 'A';
    ledger->wins[winner][loser]++;
    ledger->people[winner] = event->result->people[event->winner];
    ledger->people[loser] = event->result->people[side_other(event->winner)];
    ledger->matches++;
}

/* Everyone comes back to the server, though not to the room, from which some were removed. */
static void come_back_next_day(Gathering *gathering) {
    World *world = gathering->world;
    for (int who = 0; who < ATTENDEES; who++) {
        Attendee *attendee = &gathering->attendees[who];
        if (attendee->player != NULL) {
            world_remove(attendee->player, false);
        }
        *attendee = (Attendee){.gathering = gathering,
                               .secret = attendee->secret,
                               .name = attendee->name,
                               .records = attendee->records,
                               .answers_us = NEVER};
    }
    world_run(world, DAY);
    gathering->invite = (Join){.mode = JOIN_CREATE};
    gathering->calm = true;
    for (int step = 0; step < 900; step++) {
        gathering_step(gathering);
    }
}

TEST(every_finished_match_is_in_both_records_exactly_once_against_the_right_person) {
    Gathering *gathering = &evening;
    int matches = 0;
    for (uint64_t seed = 0; seed < seed_count(); seed++) {
        gathering_open(gathering, state, seed);
        Ledger ledger = {0};
        gathering->world->context = &ledger;
        gathering->world->on_event = note_result;
        for (Micros run_us = 0; run_us < EVENING_US; run_us += GATHERING_STEP_US) {
            gathering_step(gathering);
            if (gathering_pick(gathering, 2000) == 0) {
                restartable_stop(&gathering->server, true);
                world_run(gathering->world, 2 * SECOND);
                restartable_start(&gathering->server);
            }
        }
        come_back_next_day(gathering);
        for (int who = 0; who < ATTENDEES; who++) {
            for (int other = 0; other < ATTENDEES; other++) {
                const FriendId id = friend_id(&(Fingerprint){0}, ledger.people[other]);
                const WinLoss kept = records_against(&gathering->attendees[who].records, id,
                                                     &gathering->attendees[other].name);
                REQUIRE(gathering,
                        kept.wins == ledger.wins[who][other] &&
                            kept.losses == ledger.wins[other][who],
                        "someone's records differ from the server's");
            }
        }
        matches += ledger.matches;
        gathering_close(gathering);
    }
    print_message("%d matches\n", matches);
    assert_true(matches > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(
            nothing_is_scored_or_taken_while_someone_is_not_looking_but_by_a_choice_or_a_countdown),
        SCRATCH_TEST(
            a_restart_changes_nothing_but_the_rally_in_whatever_order_people_return_within_a_minute),
        SCRATCH_TEST(every_finished_match_is_in_both_records_exactly_once_against_the_right_person),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
