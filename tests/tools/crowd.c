#include "tests/tools/crowd.h"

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

typedef struct Crowd {
    const CrowdOptions *options;
    Player *players;
    int opened, dialling;
    SeatNote note;
    CrowdResult result;
} Crowd;

static void fail(Crowd *crowd, const Failure *failure) {
    if (crowd->result.failed++ == 0) {
        crowd->result.failure = *failure;
    }
}

static void run_out_of_memory(Crowd *crowd) {
    Failure failure;
    failure_set(&failure, FAILURE_SYSTEM, "Out of memory. Run fewer --players.");
    fail(crowd, &failure);
}

static void open_next(Crowd *crowd) {
    const CrowdOptions *options = crowd->options;
    ConnectionOptions connection = options->connection;
    HeldSeat seat;
    if (crowd->opened > 0) {
        connection.sibling = crowd->players[0].connection;
    } else if (options->seat_folder != NULL &&
               held_seat_find(&crowd->note, options->seat_folder, time(NULL), &seat)) {
        connection.held_seat = &seat;
    }
    Player *player = &crowd->players[crowd->opened];
    Random seeds = {options->seed << 32 | (uint64_t)crowd->opened++};
    bot_start(&player->bot, options->skill, random_next(&seeds));
    player->connection = connection_open(&connection);
    if (player->connection == NULL) {
        run_out_of_memory(crowd);
    } else {
        crowd->dialling++;
    }
}

static void leave(Crowd *crowd, Player *player) {
    if (player->connection != NULL) {
        crowd->dialling -= !player->joined;
        crowd->result.dropped += connection_links_lost(player->connection);
        connection_close(player->connection);
        player->connection = NULL;
    }
}

static void arrive(Crowd *crowd, Player *player) {
    player->joined = true;
    crowd->dialling--;
    crowd->result.joined++;
    Invite invite;
    if (crowd->options->connection.wish == WISH_CREATE &&
        connection_invite(player->connection, &invite)) {
        char text[INVITE_SIZE];
        invite_format(&invite, text);
        cli_print("%s", text);
    }
}

static void answer_prompt(Player *player, const Picture *picture) {
    if (picture->prompt == PROMPT_NONE || picture->prompt == PROMPT_OPPONENT_AWAY ||
        picture->prompt == PROMPT_OPPONENT_COMING) {
        player->prompted_us = picture->time_us;
    } else if (picture->time_us - player->prompted_us >= PROMPT_READING_US) {
        player->prompted_us = picture->time_us;
        connection_command(player->connection, COMMAND_ACCEPT);
    }
}

static void keep_records(Crowd *crowd, const Player *first, const Picture *picture) {
    trace_write(crowd->options->trace, picture);
    HeldSeat seat;
    if (crowd->options->seat_folder != NULL && connection_held_seat(first->connection, &seat)) {
        held_seat_keep(&crowd->note, crowd->options->seat_folder, time(NULL), &seat);
    }
}

static void play_frame(Crowd *crowd, Player *player) {
    const Picture *picture = connection_frame(player->connection, player->steering, os_now_us());
    player->steering = bot_steer(&player->bot, picture);
    totals_add_frame(&player->seen, picture, &crowd->result.totals);
    answer_prompt(player, picture);
    if (player == crowd->players) {
        keep_records(crowd, player, picture);
    }
    const ConnectionStage stage = connection_stage(player->connection);
    if (stage == CONNECTION_FAILED) {
        fail(crowd, connection_failure(player->connection));
        leave(crowd, player);
    } else if (stage == CONNECTION_JOINED && !player->joined) {
        arrive(crowd, player);
    }
}

static bool goes_on(const Crowd *crowd, Micros elapsed_us) {
    const CrowdOptions *options = crowd->options;
    const int expected = crowd->result.joined > 0 ? options->players : 1;
    /* However short the run, it lasts until the first player is in or has been told why not. */
    const bool time_is_up =
        options->length_us > 0 && elapsed_us >= options->length_us && crowd->result.joined > 0;
    return *options->stop == 0 && crowd->result.failed < expected && !time_is_up;
}

static void play(Crowd *crowd) {
    const int slices = (int)min64(crowd->options->players, SLICES);
    const int64_t slices_per_second = FRAMES_PER_SECOND * slices;
    const Micros start = os_now_us();
    open_next(crowd);
    for (int64_t slice = 0; goes_on(crowd, os_now_us() - start); slice++) {
        const int64_t behind = (os_now_us() - start) * slices_per_second / SECOND - slice;
        const int64_t skipped = max64(behind / slices, 0);
        crowd->result.skipped_frames += skipped;
        crowd->result.frames += slice % slices == 0;
        slice += skipped * slices;
        os_sleep_until(start + slice * SECOND / slices_per_second);
        while (crowd->result.joined > 0 && crowd->opened < crowd->options->players &&
               crowd->dialling < DIALLING_AT_ONCE) {
            open_next(crowd);
        }
        for (int i = (int)(slice % slices); i < crowd->opened; i += slices) {
            if (crowd->players[i].connection != NULL) {
                play_frame(crowd, &crowd->players[i]);
            }
        }
    }
}

CrowdResult crowd_run(const CrowdOptions *options) {
    Crowd crowd = {.options = options, .players = calloc((size_t)options->players, sizeof(Player))};
    if (crowd.players == NULL) {
        run_out_of_memory(&crowd);
        return crowd.result;
    }
    play(&crowd);
    for (int i = 0; i < crowd.opened; i++) {
        leave(&crowd, &crowd.players[i]);
    }
    held_seat_forget(&crowd.note);
    free(crowd.players);
    return crowd.result;
}
