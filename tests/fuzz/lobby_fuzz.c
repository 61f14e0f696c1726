/* Four clients connect, join, play, lie and vanish in any order, while time jumps. The lobby must
 * keep its counts, speak only to open links, and end up empty. */
#include "server/lobby/cup.h"
#include "server/lobby/state.h"
#include "shared/protocol/message.h"
#include "tests/fuzz/fuzz.h"

/* Each client has two links, so that it can come back on one while the other is still open. */
enum { CLIENTS = 4, LINKS = 2 * CLIENTS };

typedef struct FakeClient {
    LinkId link;
    Input input;
    Micros sent_us;
    Roster roster;
    MatchEvent event;
} FakeClient;

typedef struct Stage {
    Lobby *lobby;
    LobbyOptions options;
    Micros now;
    Random secrets;
    bool needs_password;
    bool open[LINKS], served[LINKS];
    int64_t sequences[LINKS];
    FakeClient clients[CLIENTS];
} Stage;

static const Proof PROOF = {{1}};
static const Token NO_TOKEN;

static void on_send(void *context, LinkId link, const uint8_t *bytes, size_t size) {
    Stage *stage = context;
    Message message;
    REQUIRE(stage->open[link] && message_read(&message, bytes, size));
    if (message.kind != MESSAGE_SNAPSHOT) {
        return;
    }
    const Snapshot *snapshot = &message.snapshot;
    /* A gap would be a snapshot that could not be written. */
    REQUIRE(!stage->served[link] ||
            snapshot->sequence == (stage->sequences[link] + 1) % (1 << SEQUENCE_BITS));
    stage->served[link] = true;
    stage->sequences[link] = snapshot->sequence;
    FakeClient *client = &stage->clients[link % CLIENTS];
    client->input.ack = snapshot->sequence;
    client->input.moves.from = snapshot->stepped;
    if (snapshot->has_roster) {
        client->roster = snapshot->roster;
    }
    if (snapshot->event_count > 0) {
        client->event = snapshot->events[snapshot->event_count - 1];
    }
}

static void on_close(void *context, LinkId link) {
    Stage *stage = context;
    REQUIRE(stage->open[link]);
    stage->open[link] = false;
}

static void on_random(void *context, void *bytes, size_t size) {
    for (uint8_t *byte = bytes; size > 0; size--) {
        *byte++ = (uint8_t)random_next(&((Stage *)context)->secrets);
    }
}

static void on_event(void *context, const LobbyEvent *event) {
    (void)context;
    REQUIRE(event->name == NULL || fuzz_is_one_line(event->name));
}

static void say(Stage *stage, const FakeClient *client, Message *message) {
    uint8_t bytes[MESSAGE_MAX_BYTES];
    if (stage->open[client->link]) {
        lobby_receive(stage->lobby, client->link, bytes, message_write(message, bytes), stage->now);
    }
}

static void lose(Stage *stage, LinkId link) {
    if (stage->open[link]) {
        stage->open[link] = false;
        lobby_lose(stage->lobby, link, stage->now);
    }
}

static void dial(Stage *stage, FakeClient *client) {
    client->link = (client->link + CLIENTS) % LINKS;
    lose(stage, client->link);
    stage->open[client->link] = true;
    stage->served[client->link] = false;
    lobby_open(stage->lobby, client->link, ip_v4(10, 0, 0, (uint8_t)(client->link % 3)),
               stage->needs_password ? &PROOF : NULL, stage->now);
}

/* With the code or the token of any client, so with stale, stolen and blank ones too. */
static void join(Stage *stage, const FakeClient *client, int choice) {
    const Roster *known = &stage->clients[choice % CLIENTS].roster;
    const bool variant = choice >= 128;
    const Join join = {.mode = (JoinMode)(choice / CLIENTS % JOIN_MODE_COUNT),
                       .level = (Level)(choice % LEVEL_COUNT),
                       .rules = choice % 11 == 0 ? rules_endless()
                                                 : (Rules){.speed = (uint8_t)(choice % 3),
                                                           .paddles[0] = (uint8_t)(choice % 7 % 3)},
                       .cup = {.minutes = variant, .points = 1, .start_at = 3},
                       .two_players = choice % 5 == 0,
                       .code = known->code,
                       .owner_key = known->owner_key,
                       .nonce = (uint64_t)(choice % 3),
                       .player = {{(uint8_t)(choice % 7 == 0 ? 0 : client->link % CLIENTS)}},
                       .onlooker = choice % 17 == 0,
                       .has_code = choice % 2 == 0,
                       .token = choice % 3 == 1 ? NO_TOKEN : known->token,
                       .only_if_vacant = variant,
                       .proof = {{(uint8_t)(variant ? choice % 3 : PROOF.bytes[0])}}};
    say(stage, client, &(Message){.kind = MESSAGE_JOIN, .join = join});
}

static Request some_request(const Stage *stage, int choice) {
    const int detail = choice + (int)(stage->now / MILLISECOND % 7);
    return (Request){
        .kind = (RequestKind)(detail / 8 % REQUEST_KIND_COUNT),
        .phrase = (Phrase)(detail % PHRASE_COUNT),
        .name = {{(char)('A' + detail % 2)}},
        .rules = {.points = (uint8_t)(detail % 3), .best_of = (uint8_t)(detail % 2 * 3)},
        .rotation = (Rotation)(detail % 2),
        .person = stage->clients[detail % CLIENTS].roster.id};
}

/* What an honest client would send now, with the flags and the move that were chosen. */
static Input honest_input(const Stage *stage, FakeClient *client, int choice) {
    const RoomState *room_state = &client->roster.room_state;
    Input *input = &client->input;
    input->sequence++;
    input->paused = (choice & 1) != 0;
    input->distracted = (choice & 2) != 0;
    input->hidden = choice % 13 == 3;
    input->request = (choice & 4) != 0 ? some_request(stage, choice) : (Request){0};
    input->request_number = room_state->requests_done;
    input->starved = (choice & 8) != 0;
    input->answer = (choice & 16) != 0 ? (Prompt)room_state->prompt : PROMPT_NONE;
    input->epoch = room_state->own == SIDE_NONE ? 0 : room_state->epoch[room_state->own];
    input->has_mark = true;
    input->mark_event = client->event.number;
    input->mark = input->moves.from;
    input->moves.count = (int)min64(us_to_ticks(stage->now - client->sent_us), INPUT_TICKS);
    memset(input->moves.each, (choice >> 5) % 7 * 3 - (choice >= 128 ? 18 : 0), INPUT_TICKS);
    input->has_second = room_state->two_players;
    input->second = input->moves;
    client->sent_us = stage->now;
    return *input;
}

static void send_input(Stage *stage, FakeClient *client, int choice) {
    say(stage, client,
        &(Message){.kind = MESSAGE_INPUT, .input = honest_input(stage, client, choice)});
}

static void lie(Stage *stage, FakeClient *client, Choices *choices) {
    Input input = honest_input(stage, client, 0);
    int64_t *const counters[] = {&input.sequence, &input.ack,        &input.epoch,
                                 &input.mark,     &input.mark_event, &input.moves.from};
    const int choice = choose_byte(choices);
    const int amount = choose(choices, 1 << 16);
    *counters[choice % 6] += amount;
    input.answer = (Prompt)(choice / 32);
    input.ack_delay_ms = amount % AGE_LIMIT_MS;
    input.moves.count = amount % (INPUT_TICKS + 1);
    say(stage, client, &(Message){.kind = MESSAGE_INPUT, .input = input});
}

/* Two in each room, or on each court of a cup. */
static int count_seats(const Lobby *lobby) {
    int seats = 0;
    for (int i = 0; i < lobby_rooms(lobby); i++) {
        const Room *room = room_at(lobby, i);
        for (const Court *court = room->courts; court != NULL; court = court->next) {
            seats += court == room->courts || room->format == &CUP_FORMAT ? 2 : 0;
        }
    }
    return seats;
}

static void advance(Stage *stage, Micros by_us) {
    stage->now += by_us;
    REQUIRE(lobby_advance(stage->lobby, stage->now) > stage->now);
    const LobbyCounts counts = lobby_count(stage->lobby);
    REQUIRE(counts.players >= counts.spectators + counts.held_seats);
    REQUIRE(counts.players <= stage->options.max_players);
    REQUIRE(counts.players <= counts.spectators + count_seats(stage->lobby));
    REQUIRE(!stage->options.hosted || counts.rooms <= 1);
}

/* Just under the silence that would stop the match. */
static void play_on(Stage *stage, int rounds) {
    for (int round = 0; round < rounds; round++) {
        stage->now += 950 * MILLISECOND;
        for (int i = 0; i < CLIENTS; i++) {
            if (stage->open[stage->clients[i].link]) {
                send_input(stage, &stage->clients[i], 0);
            }
        }
        advance(stage, 0);
    }
}

static void take_step(Stage *stage, Choices *choices) {
    static const int WAITS_MS[] = {0, 10, 130, 720, 1600, 5100, 16000, 31000};
    const int choice = choose_byte(choices);
    FakeClient *client = &stage->clients[choice % CLIENTS];
    const int step = choice / CLIENTS;
    if (step < 16) {
        dial(stage, client);
        join(stage, client, choose_byte(choices));
    } else if (step < 28) {
        send_input(stage, client, choose_byte(choices));
    } else if (step < 40) {
        advance(stage, WAITS_MS[choice % 8] * MILLISECOND);
    } else if (step < 50) {
        play_on(stage, 1 + choice % 2);
    } else if (step < 54) {
        lie(stage, client, choices);
    } else if (step < 57) {
        say(stage, client, &(Message){.kind = MESSAGE_GOODBYE});
    } else if (step < 60) {
        lose(stage, client->link);
    } else if (step == 60) {
        dial(stage, client);
    } else if (step == 61) {
        join(stage, client, choose_byte(choices));
    } else if (step == 62) {
        lobby_receive(stage->lobby, client->link, choices->data, choices->left, stage->now);
    } else {
        lobby_drain(stage->lobby, stage->now + 8 * SECOND, stage->now);
    }
}

/* Calls the lobby when it asks, since it holds no lateness of its own against anyone. */
static void run_until(Stage *stage, Micros end_us) {
    while (stage->now < end_us) {
        advance(stage, min64(lobby_advance(stage->lobby, stage->now), end_us) - stage->now);
    }
}

static void require_empty(const Stage *stage) {
    REQUIRE(lobby_players(stage->lobby) == 0 && lobby_rooms(stage->lobby) == 0);
    REQUIRE(memchr(stage->open, true, sizeof stage->open) == NULL);
    /* After a day, everyone whom a room remembers has been forgotten. Only a result that its player
     * never heard is left, for 30 days. */
    REQUIRE(lobby_advance(stage->lobby, stage->now + DAY) > stage->now + 29 * DAY);
    REQUIRE(lobby_advance(stage->lobby, stage->now + 30 * DAY) == NEVER);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Choices choices = {data, size};
    const int setup = choose_byte(&choices);
    Stage stage = {.now = 1000 * SECOND, .needs_password = (setup & 1) != 0};
    stage.options = (LobbyOptions){.hooks = {.context = &stage,
                                             .send = on_send,
                                             .close = on_close,
                                             .secure_random = on_random,
                                             .event = on_event},
                                   .link_count = LINKS,
                                   .max_players = (setup & 2) != 0 ? 2 : 5,
                                   .max_per_address = (setup & 4) != 0,
                                   .points = (setup & 8) != 0 ? POINTS_DEFAULT : 1,
                                   .hosted = (setup & 16) != 0,
                                   .seed = (uint64_t)setup};
    stage.lobby = lobby_create(&stage.options);
    for (int i = 0; i < CLIENTS; i++) {
        stage.clients[i].link = i;
    }
    while (choices.left > 0) {
        take_step(&stage, &choices);
    }
    if (setup < 128) {
        run_until(&stage, stage.now + 75 * SECOND);
        require_empty(&stage);
    } else if (setup < 192) {
        lobby_shut_down(stage.lobby, stage.now);
        require_empty(&stage);
    }
    lobby_destroy(stage.lobby);
    return 0;
}
