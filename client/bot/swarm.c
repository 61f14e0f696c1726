#include "client/bot/swarm.h"

#include "client/online/credentials.h"
#include "client/online/invitation.h"
#include "client/wording/wording.h"
#include "shared/cli/cli.h"
#include "shared/net/player_key.h"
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

/* Any time will do, as long as it is the same in every run. */
static const Micros VIRTUAL_START_US = 1000 * SECOND;

typedef struct Swarm {
    const SwarmOptions *options;
    BotPlayer *players;
    int opened, dialling;
    int finished;            /* players who have left after their matches */
    Credentials credentials; /* the first player's, with a seat folder */
    SwarmResult result;
} Swarm;

static void fail(Swarm *swarm, Text problem) {
    if (swarm->result.failed++ == 0) {
        swarm->result.problem = problem;
    }
}

/* A cup is for one room, so only the first player opens one, and the others follow its invite. */
static void follow_into_cup(const Swarm *swarm, ConnectionOptions *connection) {
    const Connection *first = swarm->players[0].connection;
    Invitation invitation;
    if (connection->join.cup.minutes != 0 && connection->join.mode == JOIN_CREATE &&
        first != NULL && invitation_from_connection(first, &invitation)) {
        connection->server.has_code = true;
        connection->server.code = invitation.invite.code;
        connection->server.key = invitation.invite.key;
        connection->join.mode = JOIN_ROOM;
    }
    connection->join.cup = (CupPlan){0};
}

static void open_next(Swarm *swarm) {
    const SwarmOptions *options = swarm->options;
    ConnectionOptions connection = options->connection;
    Credentials *first = &swarm->credentials;
    const char *folder = options->seat_folder;
    HeldSeat seat;
    /* The others' numbers lie beyond those of any other copy that shares the folder. */
    const PlayerSecret secret = player_secret_numbered(&first->own, SEAT_NOTES + swarm->opened);
    if (swarm->opened > 0) {
        follow_into_cup(swarm, &connection);
        connection.sibling = swarm->players[0].connection;
        connection.secret = folder != NULL ? &secret : NULL;
    } else if (folder != NULL) {
        if (held_seat_find(&first->note, folder, time(NULL), NULL, NULL, &seat)) {
            connection.held_seat = &seat;
            connection.server = seat.server;
        }
        credentials_show(first, folder, &connection);
    }
    BotPlayer *player = &swarm->players[swarm->opened];
    Random seeds = {options->seed << 32 | (uint64_t)swarm->opened++};
    const uint64_t player_seed = random_next(&seeds);
    connection.local_seed = options->player.fast ? random_next(&seeds) : 0;
    if (bot_player_open(player, &options->player, &connection, player_seed)) {
        swarm->dialling++;
    } else {
        fail(swarm, player->problem);
    }
}

static void leave(Swarm *swarm, BotPlayer *player) {
    if (player->connection != NULL) {
        swarm->dialling -= !player->joined;
        swarm->result.dropped += connection_links_lost(player->connection);
        connection_close(player->connection);
        player->connection = NULL;
    }
}

static void arrive(Swarm *swarm, BotPlayer *player) {
    player->joined = true;
    swarm->dialling--;
    swarm->result.joined++;
    Invitation invitation;
    const Join *join = &swarm->options->connection.join;
    if (join->mode == JOIN_CREATE && (join->cup.minutes == 0 || player == swarm->players) &&
        invitation_from_connection(player->connection, &invitation)) {
        invitation_print(&invitation);
    }
    if (player == swarm->players && connection_on_fallback(player->connection)) {
        cli_fail("pong-bot", 0, "%s", fallback_text(ENGLISH).chars);
    }
}

static void open_outputs(Swarm *swarm, const BotPlayer *first, const RenderState *render) {
    trace_write(swarm->options->trace, render);
    HeldSeat seat;
    if (swarm->options->seat_folder != NULL && connection_held_seat(first->connection, &seat)) {
        credentials_keep(&swarm->credentials, swarm->options->seat_folder, first->connection);
        held_seat_keep(&swarm->credentials.note, time(NULL), &seat);
    }
}

static void play_frame(Swarm *swarm, BotPlayer *player, Micros now) {
    const RenderState *render = bot_player_frame(player, now, &swarm->result.totals);
    if (player == swarm->players) {
        open_outputs(swarm, player, render);
    }
    if (connection_stage(player->connection) == CONNECTION_JOINED && !player->joined) {
        arrive(swarm, player);
    }
    if (player == swarm->players && player->joined && swarm->options->each_frame != NULL) {
        swarm->options->each_frame(swarm->options->context);
    }
    if (player->failed) {
        fail(swarm, player->problem);
        leave(swarm, player);
    } else if (swarm->options->matches > 0 && player->matches >= swarm->options->matches) {
        swarm->finished++;
        leave(swarm, player);
    }
}

static bool goes_on(const Swarm *swarm, Micros elapsed_us) {
    const SwarmOptions *options = swarm->options;
    const int expected = swarm->result.joined > 0 ? options->players : 1;
    /* However short the run, it lasts until the first player is in or has been told why not. */
    const bool time_is_up =
        options->length_us > 0 && elapsed_us >= options->length_us && swarm->result.joined > 0;
    return *options->player.stop == 0 && swarm->result.failed + swarm->finished < expected &&
           !time_is_up;
}

static void play_in_virtual_time(Swarm *swarm) {
    open_next(swarm);
    for (Micros elapsed_us = 0; goes_on(swarm, elapsed_us);
         elapsed_us = ++swarm->result.frames * SECOND / FRAMES_PER_SECOND) {
        play_frame(swarm, swarm->players, VIRTUAL_START_US + elapsed_us);
    }
}

static void play_in_real_time(Swarm *swarm) {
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
                play_frame(swarm, &swarm->players[i], os_now_us());
            }
        }
    }
}

SwarmResult swarm_run(const SwarmOptions *options) {
    Swarm swarm = {.options = options,
                   .players = calloc((size_t)options->players, sizeof(BotPlayer))};
    if (swarm.players == NULL) {
        fail(&swarm, failure_text(ENGLISH, &(Failure){.kind = FAILURE_SYSTEM}));
        return swarm.result;
    }
    if (options->player.fast) {
        play_in_virtual_time(&swarm);
    } else {
        play_in_real_time(&swarm);
    }
    for (int i = 0; i < swarm.opened; i++) {
        leave(&swarm, &swarm.players[i]);
    }
    /* This can wait for a program or the disk, so it comes when nobody is still playing. */
    for (int i = 0; i < swarm.opened; i++) {
        BotPlayer *player = &swarm.players[i];
        swarm.result.missed_frames += player->missed_frames;
        if (!bot_player_finish(player)) {
            fail(&swarm, player->problem);
        }
    }
    held_seat_forget(&swarm.credentials.note);
    held_seat_close(&swarm.credentials.note);
    free(swarm.players);
    return swarm.result;
}
