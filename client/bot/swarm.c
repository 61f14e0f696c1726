#include "client/bot/swarm.h"

#include "client/online/offer.h"
#include "client/wording/wording.h"
#include "shared/cli/cli.h"
#include "shared/os/os.h"

#include <stdlib.h>
#include <time.h>

enum {
    FRAMES_PER_SECOND = 60,
    /* A frame's time is cut into slices, so that the server does not get every packet at once. */
    SLICES = 16,
    /* Keeps the handshakes of a big crowd within the time that a server gives each. */
    DIALLING_AT_ONCE = 32,
};

/* A person reads the screen before pressing a key. */
static const Micros PROMPT_READING_US = 500 * MILLISECOND;

typedef struct Player {
    Connection *connection; /* NULL before its turn to dial, and after it has left */
    bool joined;
    Bot bot;
    Steering steering;
    Onlooker seen;
    Micros prompted_us;
} Player;

typedef struct Swarm {
    const SwarmOptions *options;
    Player *players;
    int opened, dialling;
    SeatNote note;
    SwarmResult result;
} Swarm;

static void fail(Swarm *swarm, const Failure *failure) {
    if (swarm->result.failed++ == 0) {
        swarm->result.failure = *failure;
    }
}

static void open_next(Swarm *swarm) {
    const SwarmOptions *options = swarm->options;
    ConnectionOptions connection = options->connection;
    HeldSeat seat;
    if (swarm->opened > 0) {
        connection.sibling = swarm->players[0].connection;
    } else if (options->seat_folder != NULL &&
               held_seat_find(&swarm->note, options->seat_folder, time(NULL), &seat)) {
        connection.held_seat = &seat;
    }
    Player *player = &swarm->players[swarm->opened];
    Random seeds = {options->seed << 32 | (uint64_t)swarm->opened++};
    bot_start(&player->bot, options->skill, random_next(&seeds));
    player->connection = connection_open(&connection);
    if (player->connection == NULL) {
        fail(swarm, &(Failure){.kind = FAILURE_SYSTEM});
    } else {
        swarm->dialling++;
    }
}

static void leave(Swarm *swarm, Player *player) {
    if (player->connection != NULL) {
        swarm->dialling -= !player->joined;
        swarm->result.dropped += connection_links_lost(player->connection);
        connection_close(player->connection);
        player->connection = NULL;
    }
}

static void arrive(Swarm *swarm, Player *player) {
    player->joined = true;
    swarm->dialling--;
    swarm->result.joined++;
    HostingInvite offer;
    if (swarm->options->connection.join.mode == JOIN_CREATE &&
        offer_from_connection(player->connection, &offer)) {
        offer_print(&offer);
    }
    if (player == swarm->players && connection_on_fallback(player->connection)) {
        cli_fail("pong-bot", 0, "%s", fallback_text(ENGLISH).chars);
    }
}

static void answer_prompt(Player *player, const RenderState *render) {
    if (!prompt_takes_answer(render->prompt)) {
        player->prompted_us = render->time_us;
    } else if (render->time_us - player->prompted_us >= PROMPT_READING_US) {
        player->prompted_us = render->time_us;
        connection_command(player->connection, COMMAND_ACCEPT);
    }
}

static void open_outputs(Swarm *swarm, const Player *first, const RenderState *render) {
    trace_write(swarm->options->trace, render);
    HeldSeat seat;
    if (swarm->options->seat_folder != NULL && connection_held_seat(first->connection, &seat)) {
        held_seat_keep(&swarm->note, swarm->options->seat_folder, time(NULL), &seat);
    }
}

static void play_frame(Swarm *swarm, Player *player) {
    const RenderState *render = connection_frame(player->connection, player->steering, os_now_us());
    player->steering = bot_steer(&player->bot, render);
    totals_add_frame(&player->seen, render, &swarm->result.totals);
    answer_prompt(player, render);
    if (player == swarm->players) {
        open_outputs(swarm, player, render);
    }
    const ConnectionStage stage = connection_stage(player->connection);
    if (stage == CONNECTION_FAILED) {
        fail(swarm, connection_failure(player->connection));
        leave(swarm, player);
    } else if (stage == CONNECTION_JOINED && !player->joined) {
        arrive(swarm, player);
    }
}

static bool goes_on(const Swarm *swarm, Micros elapsed_us) {
    const SwarmOptions *options = swarm->options;
    const int expected = swarm->result.joined > 0 ? options->players : 1;
    /* However short the run, it lasts until the first player is in or has been told why not. */
    const bool time_is_up =
        options->length_us > 0 && elapsed_us >= options->length_us && swarm->result.joined > 0;
    return *options->stop == 0 && swarm->result.failed < expected && !time_is_up;
}

static void play(Swarm *swarm) {
    const int slices = (int)min64(swarm->options->players, SLICES);
    const int64_t slices_per_second = FRAMES_PER_SECOND * slices;
    const Micros start = os_now_us();
    open_next(swarm);
    for (int64_t slice = 0; goes_on(swarm, os_now_us() - start); slice++) {
        const int64_t behind = (os_now_us() - start) * slices_per_second / SECOND - slice;
        const int64_t skipped = max64(behind / slices, 0);
        swarm->result.skipped_frames += skipped;
        swarm->result.frames += slice % slices == 0;
        slice += skipped * slices;
        os_sleep_until(start + slice * SECOND / slices_per_second);
        while (swarm->result.joined > 0 && swarm->opened < swarm->options->players &&
               swarm->dialling < DIALLING_AT_ONCE) {
            open_next(swarm);
        }
        for (int i = (int)(slice % slices); i < swarm->opened; i += slices) {
            if (swarm->players[i].connection != NULL) {
                play_frame(swarm, &swarm->players[i]);
            }
        }
    }
}

SwarmResult swarm_run(const SwarmOptions *options) {
    Swarm swarm = {.options = options, .players = calloc((size_t)options->players, sizeof(Player))};
    if (swarm.players == NULL) {
        fail(&swarm, &(Failure){.kind = FAILURE_SYSTEM});
        return swarm.result;
    }
    play(&swarm);
    for (int i = 0; i < swarm.opened; i++) {
        leave(&swarm, &swarm.players[i]);
    }
    held_seat_forget(&swarm.note);
    free(swarm.players);
    return swarm.result;
}
