#include "tests/sim/cup_trial.h"

#include <stdlib.h>
#include <string.h>

static const Micros STEP_US = 100 * MILLISECOND;
static const Micros LONGEST_CUP_US = 3600 * SECOND;
/* The 15 s after which anyone will do, and time for a result to be read and the news to travel. */
static const Micros ODD_WAIT_US = 21 * SECOND;

enum { RESULT_LIMIT = 4096, STEPS_BETWEEN_MISHAPS = 1500, STEPS_BETWEEN_RESTARTS = 1200 };

typedef struct Entry {
    Player *player; /* NULL until they come, and while they have left */
    PlayerOptions options;
    Micros back_us; /* when they next come, or look */
    Micros first_countdown_us, waiting_us;
    bool was_odd;
} Entry;

typedef struct Run {
    CupTrial trial;
    World *world;
    Random random;
    Player *screen;
    Entry entries[CUP_MOST_PLAYERS];
    MatchResult results[RESULT_LIMIT];
    int result_count, champions_logged;
    Micros began_us, heats_us, in_matches_us;
    CupFigures figures;
} Run;

static void note_event(World *world, const LobbyEvent *event) {
    Run *run = world->context;
    if (event->kind == LOBBY_MATCH_ENDED) {
        assert_in_range(run->result_count, 0, RESULT_LIMIT - 1);
        run->results[run->result_count++] = *event->result;
    }
    run->champions_logged += event->champion != NULL;
}

static int pick(Run *run, int count) {
    return random_between(&run->random, 0, count - 1);
}

static void come(Run *run, Entry *entry) {
    entry->player = invite_guest(run->screen, entry->options);
    entry->options = entry->player->options;
    entry->back_us = NEVER;
}

static void gather(Run *run) {
    static const char *const LINKS[] = {"lan", "city", "wifi", "ocean"};
    /* So that the ace gains nothing from its place in the order of arrival. */
    const int first = pick(run, run->trial.players);
    for (int i = 0; i < run->trial.players; i++) {
        const int index = (first + i) % run->trial.players;
        Entry *entry = &run->entries[index];
        *entry = (Entry){.options = {.skill = index == 0 ? BOT_ACE : (BotSkill)(index % BOT_ACE),
                                     .link = LINKS[pick(run, 4)],
                                     .frames_per_s = 30},
                         .first_countdown_us = NEVER};
        if (run->trial.troubled != NULL && i >= CUP_FEWEST_PLAYERS && pick(run, 4) == 0) {
            entry->back_us = run->world->now + SECOND * pick(run, 60 * run->trial.plan.minutes);
        } else {
            come(run, entry);
        }
        world_run(run->world, STEP_US);
    }
    world_run(run->world, 3 * SECOND);
}

static void have_mishap(Run *run, Entry *entry) {
    const Micros length_us = SECOND * (1 + pick(run, pick(run, 2) == 0 ? 15 : 100));
    const int kind = pick(run, 4);
    entry->back_us = run->world->now + length_us;
    if (kind == 0) {
        world_sleep(entry->player, length_us);
    } else if (kind == 1) {
        session_set_looking(entry->player->session, false);
    } else {
        world_remove(entry->player, kind == 2);
        entry->player = NULL;
    }
}

/* Their first dial came while the server was down, so they open the link again. */
static bool got_no_answer(const Entry *entry) {
    const Failure *failure =
        entry->player == NULL ? NULL : connection_failure(entry->player->connection);
    return failure != NULL && failure->kind == FAILURE_NO_ANSWER;
}

static void make_trouble(Run *run) {
    for (Entry *entry = run->entries; entry < run->entries + run->trial.players; entry++) {
        if (got_no_answer(entry)) {
            world_remove(entry->player, false);
            come(run, entry);
        } else if (entry->back_us == NEVER && pick(run, STEPS_BETWEEN_MISHAPS) == 0) {
            have_mishap(run, entry);
        } else if (entry->back_us <= run->world->now && entry->player == NULL) {
            come(run, entry);
        } else if (entry->back_us <= run->world->now) {
            session_set_looking(entry->player->session, true);
            entry->back_us = NEVER;
        }
    }
    if (pick(run, STEPS_BETWEEN_RESTARTS) == 0) {
        restartable_stop(run->trial.troubled, pick(run, 2) == 0);
        world_run(run->world, SECOND * (1 + pick(run, 5)));
        restartable_start(run->trial.troubled);
        run->figures.restarts++;
    }
}

static void watch_heats(Run *run, Entry *entry) {
    const RenderState *render = entry->player->render;
    run->heats_us += STEP_US;
    if (render->own == SIDE_NONE || render->room.phase != ROOM_MATCH) {
        entry->waiting_us += STEP_US;
        return;
    }
    run->in_matches_us += STEP_US;
    if (render->phase == PHASE_COUNTDOWN) {
        entry->first_countdown_us =
            min64(entry->first_countdown_us, run->world->now - run->began_us);
    }
    if (entry->waiting_us > 0) {
        const bool odd = entry->waiting_us > ODD_WAIT_US;
        run->figures.odd_twice_running += odd && entry->was_odd;
        entry->was_odd = odd;
        entry->waiting_us = 0;
    }
}

static void step(Run *run) {
    world_run(run->world, STEP_US);
    const CupView *cup = &run->screen->render->room.cup;
    for (Entry *entry = run->entries; entry < run->entries + run->trial.players; entry++) {
        if (entry->player != NULL && cup->stage == CUP_HEATS) {
            watch_heats(run, entry);
        }
    }
}

bool same_standings(const CupView *a, const CupView *b) {
    bool same = a->count == b->count;
    for (int i = 0; same && i < a->count; i++) {
        const CupRow *first = &a->standings[i];
        const CupRow *second = &b->standings[i];
        same = first->person == second->person && cup_row_compare(first, second) == 0 &&
               first->wins == second->wins && first->points_won == second->points_won &&
               strcmp(first->name.text, second->name.text) == 0;
    }
    return same;
}

static bool row_is_right(const Run *run, const CupRow *row) {
    CupRow counted = {0};
    for (const MatchResult *result = run->results; result < run->results + run->result_count;
         result++) {
        for (Side side = 0; side < SIDE_NONE; side++) {
            if (result->people[side] == row->person) {
                counted.wins += result->winner == side;
                counted.losses += result->winner != side;
                counted.points_won += result->points[side];
                counted.points_lost += result->points[side_other(side)];
            }
        }
    }
    return counted.wins == row->wins && counted.losses == row->losses &&
           counted.points_won == row->points_won && counted.points_lost == row->points_lost;
}

static void judge_podium(Run *run) {
    const CupView *cup = &run->screen->render->room.cup;
    CupFigures *figures = &run->figures;
    int wins = 0;
    for (const CupRow *row = cup->standings; row < cup->standings + cup->count; row++) {
        figures->champions += row->round == ROUND_CHAMPION;
        figures->rows_miscounted += !row_is_right(run, row);
        wins += row->wins;
    }
    figures->rows_miscounted += wins != run->result_count;
    figures->matches = run->result_count;
    for (const Entry *entry = run->entries; entry < run->entries + run->trial.players; entry++) {
        if (entry->player != NULL && entry->back_us == NEVER && !got_no_answer(entry)) {
            figures->screens_differing += !same_standings(cup, &entry->player->render->room.cup);
        }
    }
    const Player *ace = run->entries[0].player;
    const CupRow *own = ace == NULL ? NULL : cup_view_own(&ace->render->room.cup);
    figures->ace_in_finals = own != NULL && own->round != ROUND_HEATS;
}

static int compare_countdowns(const void *a, const void *b) {
    const Micros first = ((const Entry *)a)->first_countdown_us;
    const Micros second = ((const Entry *)b)->first_countdown_us;
    return (first > second) - (first < second);
}

static void sum_up(Run *run) {
    CupFigures *figures = &run->figures;
    const int players = run->trial.players;
    figures->length_us = run->world->now - run->began_us;
    figures->share_in_matches = (double)run->in_matches_us / (double)max64(run->heats_us, 1);
    if (figures->champions != run->champions_logged) {
        figures->champions = -1;
    }
    qsort(run->entries, (size_t)players, sizeof *run->entries, compare_countdowns);
    figures->first_countdown_us = run->entries[players - 1 - players % 2].first_countdown_us;
}

static bool is_in_stage(const Run *run, CupStage stage) {
    return run->screen->render->room.cup.stage == stage &&
           run->world->now - run->began_us < LONGEST_CUP_US;
}

CupFigures cup_trial_run(CupTrial trial) {
    Run *run = calloc(1, sizeof *run);
    assert_non_null(run);
    run->trial = trial;
    run->random.state = trial.seed;
    run->world = trial.troubled != NULL
                     ? trial.troubled->world
                     : world_create((LobbyOptions){.seed = trial.seed, .max_players = 200});
    run->world->context = run;
    run->world->on_event = note_event;
    const Join opening = {.onlooker = true, .cup = cup_plan_resolve(trial.plan)};
    run->screen = open_room(run->world, (Rules){0}, (PlayerOptions){opening, .frames_per_s = 30});
    gather(run);

    run->began_us = run->world->now;
    assert_true(
        session_request(run->screen->session, (Request){REQUEST_START_CUP, .cup = trial.plan}));
    while (!is_in_stage(run, CUP_PODIUM) && run->world->now - run->began_us < LONGEST_CUP_US) {
        if (trial.troubled != NULL) {
            make_trouble(run);
        }
        step(run);
    }
    /* Time for whoever has just come back to catch up. */
    world_run(run->world, 8 * SECOND);
    judge_podium(run);
    while (is_in_stage(run, CUP_PODIUM)) {
        step(run);
    }
    sum_up(run);

    const CupFigures figures = run->figures;
    run->world->on_event = NULL;
    if (trial.troubled == NULL) {
        world_destroy(run->world);
    }
    free(run);
    return figures;
}
