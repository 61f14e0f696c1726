#include "client/bot/swarm.h"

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

typedef struct AddressCount {
    const SwarmOptions *options;
    Player *players;
    int opened, dialling;
    SeatNote note;
    SwarmResult result;
} AddressCount;

static void fail(AddressCount *address_count, const Failure *failure) {
    if (address_count->result.failed++ == 0) {
        address_count->result.failure = *failure;
    }
}

static void run_out_of_memory(AddressCount *address_count) {
    Failure failure;
    failure_set(&failure, FAILURE_SYSTEM, "Out of memory. Run fewer --players.");
    fail(address_count, &failure);
}

static void open_next(AddressCount *address_count) {
    const SwarmOptions *options = address_count->options;
    ConnectionOptions connection = options->connection;
    HeldSeat seat;
    if (address_count->opened > 0) {
        connection.sibling = address_count->players[0].connection;
    } else if (options->seat_folder != NULL &&
               held_seat_find(&address_count->note, options->seat_folder, time(NULL), &seat)) {
        connection.held_seat = &seat;
    }
    Player *player = &address_count->players[address_count->opened];
    Random seeds = {options->seed << 32 | (uint64_t)address_count->opened++};
    bot_start(&player->bot, options->skill, random_next(&seeds));
    player->connection = connection_open(&connection);
    if (player->connection == NULL) {
        run_out_of_memory(address_count);
    } else {
        address_count->dialling++;
    }
}

static void leave(AddressCount *address_count, Player *player) {
    if (player->connection != NULL) {
        address_count->dialling -= !player->joined;
        address_count->result.dropped += connection_links_lost(player->connection);
        connection_close(player->connection);
        player->connection = NULL;
    }
}

static void arrive(AddressCount *address_count, Player *player) {
    player->joined = true;
    address_count->dialling--;
    address_count->result.joined++;
    Invite invite;
    if (address_count->options->connection.mode == JOIN_CREATE &&
        connection_invite(player->connection, &invite)) {
        char text[INVITE_SIZE];
        invite_format(&invite, text);
        cli_print("%s", text);
    }
}

static void answer_prompt(Player *player, const RenderState *render) {
    if (render->prompt == PROMPT_NONE || render->prompt == PROMPT_OPPONENT_AWAY ||
        render->prompt == PROMPT_OPPONENT_COMING) {
        player->prompted_us = render->time_us;
    } else if (render->time_us - player->prompted_us >= PROMPT_READING_US) {
        player->prompted_us = render->time_us;
        connection_command(player->connection, COMMAND_ACCEPT);
    }
}

static void open_outputs(AddressCount *address_count, const Player *first,
                         const RenderState *render) {
    trace_write(address_count->options->trace, render);
    HeldSeat seat;
    if (address_count->options->seat_folder != NULL &&
        connection_held_seat(first->connection, &seat)) {
        held_seat_keep(&address_count->note, address_count->options->seat_folder, time(NULL),
                       &seat);
    }
}

static void play_frame(AddressCount *address_count, Player *player) {
    const RenderState *render = connection_frame(player->connection, player->steering, os_now_us());
    player->steering = bot_steer(&player->bot, render);
    totals_add_frame(&player->seen, render, &address_count->result.totals);
    answer_prompt(player, render);
    if (player == address_count->players) {
        open_outputs(address_count, player, render);
    }
    const ConnectionStage stage = connection_stage(player->connection);
    if (stage == CONNECTION_FAILED) {
        fail(address_count, connection_failure(player->connection));
        leave(address_count, player);
    } else if (stage == CONNECTION_JOINED && !player->joined) {
        arrive(address_count, player);
    }
}

static bool goes_on(const AddressCount *address_count, Micros elapsed_us) {
    const SwarmOptions *options = address_count->options;
    const int expected = address_count->result.joined > 0 ? options->players : 1;
    /* However short the run, it lasts until the first player is in or has been told why not. */
    const bool time_is_up = options->length_us > 0 && elapsed_us >= options->length_us &&
                            address_count->result.joined > 0;
    return *options->stop == 0 && address_count->result.failed < expected && !time_is_up;
}

static void play(AddressCount *address_count) {
    const int slices = (int)min64(address_count->options->players, SLICES);
    const int64_t slices_per_second = FRAMES_PER_SECOND * slices;
    const Micros start = os_now_us();
    open_next(address_count);
    for (int64_t slice = 0; goes_on(address_count, os_now_us() - start); slice++) {
        const int64_t behind = (os_now_us() - start) * slices_per_second / SECOND - slice;
        const int64_t skipped = max64(behind / slices, 0);
        address_count->result.skipped_frames += skipped;
        address_count->result.frames += slice % slices == 0;
        slice += skipped * slices;
        os_sleep_until(start + slice * SECOND / slices_per_second);
        while (address_count->result.joined > 0 &&
               address_count->opened < address_count->options->players &&
               address_count->dialling < DIALLING_AT_ONCE) {
            open_next(address_count);
        }
        for (int i = (int)(slice % slices); i < address_count->opened; i += slices) {
            if (address_count->players[i].connection != NULL) {
                play_frame(address_count, &address_count->players[i]);
            }
        }
    }
}

SwarmResult swarm_run(const SwarmOptions *options) {
    AddressCount address_count = {.options = options,
                                  .players = calloc((size_t)options->players, sizeof(Player))};
    if (address_count.players == NULL) {
        run_out_of_memory(&address_count);
        return address_count.result;
    }
    play(&address_count);
    for (int i = 0; i < address_count.opened; i++) {
        leave(&address_count, &address_count.players[i]);
    }
    held_seat_forget(&address_count.note);
    free(address_count.players);
    return address_count.result;
}
