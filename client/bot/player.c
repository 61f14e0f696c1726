#include "client/bot/player.h"

#include "client/wording/wording.h"

/* A person reads the screen before pressing a key. */
static const Micros PROMPT_READING_US = 500 * MILLISECOND;
/* While it waits for a brain, it looks this often to see whether the run was stopped. */
static const Micros LISTENING_US = 100 * MILLISECOND;

static void fail(BotPlayer *player, Text problem) {
    if (!player->failed) {
        player->failed = true;
        player->problem = problem;
    }
}

/* True if the brain is still thinking. */
static bool listen_to_brain(BotPlayer *player, Micros timeout_us) {
    if (player->brain == NULL) {
        return false;
    }
    const BrainState state = brain_listen(player->brain, timeout_us, &player->steering);
    if (state == BRAIN_FAILED) {
        fail(player, verbatim("%s", brain_problem(player->brain)));
        brain_stop(player->brain);
        player->brain = NULL;
    }
    return state == BRAIN_THINKING;
}

bool bot_player_open(BotPlayer *player, const BotPlayerOptions *options,
                     const ConnectionOptions *connection, uint64_t seed) {
    const Failure no_memory = {.kind = FAILURE_SYSTEM};
    player->options = options;
    bot_start(&player->bot, options->skill, seed);
    if (options->replay_folder != NULL &&
        (player->recorder = recorder_create(options->replay_folder)) == NULL) {
        fail(player, failure_text(ENGLISH, &no_memory));
    }
    if (options->brain != NULL && (player->brain = brain_start(options->brain)) == NULL) {
        fail(player, failure_text(ENGLISH, &no_memory));
    }
    /* A brain that could not be started is found now, before it has taken anyone's seat. */
    listen_to_brain(player, 0);
    if (!player->failed && (player->connection = connection_open(connection)) == NULL) {
        fail(player, failure_text(ENGLISH, &no_memory));
    }
    return !player->failed;
}

static void answer_prompt(BotPlayer *player, const RenderState *render) {
    if (!prompt_takes_answer(render->prompt)) {
        player->prompted_us = render->time_us;
    } else if (render->time_us - player->prompted_us >= PROMPT_READING_US) {
        player->prompted_us = render->time_us;
        connection_command(player->connection, COMMAND_ACCEPT);
    }
}

static void steer(BotPlayer *player, const RenderState *render) {
    if (player->options->brain == NULL) {
        player->steering = bot_steer(&player->bot, render);
    } else if (player->brain != NULL && !brain_show(player->brain, render)) {
        player->missed_frames++;
    }
    while (player->options->fast && *player->options->stop == 0 &&
           listen_to_brain(player, LISTENING_US)) {
    }
}

static void check_replays(BotPlayer *player) {
    FileProblem problem;
    if (recorder_take_failure(player->recorder, &problem)) {
        fail(player, file_problem_text(ENGLISH, &problem));
    }
}

const RenderState *bot_player_frame(BotPlayer *player, Micros now, Totals *totals) {
    if (!player->options->fast) {
        listen_to_brain(player, 0);
    }
    const RenderState *render = connection_frame(player->connection, player->steering, now);
    if (connection_stage(player->connection) == CONNECTION_FAILED) {
        fail(player, failure_text(ENGLISH, connection_failure(player->connection)));
    }
    steer(player, render);
    answer_prompt(player, render);
    const int matches_before = totals->matches;
    totals_add_frame(&player->seen, render, totals);
    player->matches += totals->matches - matches_before;
    if (player->recorder != NULL) {
        recorder_frame(player->recorder, render);
        check_replays(player);
    }
    return render;
}

bool bot_player_finish(BotPlayer *player) {
    const bool had_failed = player->failed;
    brain_stop(player->brain);
    if (player->recorder != NULL) {
        recorder_flush(player->recorder);
        check_replays(player);
        recorder_destroy(player->recorder);
    }
    return had_failed || !player->failed;
}
