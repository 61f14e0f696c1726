/* A server that may say anything talks to a live session. Every frame must be fit to draw, and
 * every message that the session sends must be readable. Random bytes seldom make a snapshot, so
 * the input also edits a valid one, which is then sent. */
#include "client/session/session.h"
#include "shared/protocol/message.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>

typedef struct Stage {
    Session *session;
    Micros now;
    Message message;
    int64_t event_number;
} Stage;

static Fixed choose_paddle_y(Choices *choices) {
    return (Fixed)min64(PADDLE_MIN_Y + choose_byte(choices) * 5 * PADDLE_STEP, PADDLE_MAX_Y);
}

/* Mostly small, yet up to the limit. */
static int choose_up_to(Choices *choices, int limit) {
    const int64_t choice = choose_byte(choices);
    return (int)(limit * choice * choice * choice / (255 * 255 * 255));
}

static void edit_room_state(Snapshot *snapshot, Choices *choices) {
    RoomState *room_state = &snapshot->roster.room_state;
    const struct {
        void *byte;
        int count;
    } fields[] = {{&room_state->court_changes, 256},
                  {&room_state->own, SIDE_NONE + 1},
                  {&room_state->occupant[0], OCCUPANT_STAND_IN + 1},
                  {&room_state->occupant[1], OCCUPANT_STAND_IN + 1},
                  {&room_state->epoch[0], 1 << EPOCH_BITS},
                  {&room_state->epoch[1], 1 << EPOCH_BITS},
                  {&room_state->prompt, PROMPT_COUNT},
                  {&room_state->waiting, 2},
                  {&room_state->may[MAY_PAUSE], 2},
                  {&room_state->may[MAY_END_MATCH], 2},
                  {&room_state->phase, ROOM_RESULT + 1},
                  {&room_state->forfeited[0], 2},
                  {&room_state->requests_done, 256},
                  {&room_state->draining, 2},
                  {&room_state->two_players, 2},
                  {&room_state->rules.paddles[0], PADDLE_WALL},
                  {&room_state->rules.paddles[1], PADDLE_WALL},
                  {&room_state->frozen, 2}};
    const int field = choose(choices, sizeof fields / sizeof *fields);
    *(uint8_t *)fields[field].byte = (uint8_t)choose(choices, fields[field].count);
    snapshot->has_roster = true;
}

static void add_event(Stage *stage, Choices *choices) {
    Snapshot *snapshot = &stage->message.snapshot;
    const int choice = choose_byte(choices);
    const int shape = choose_byte(choices);
    stage->event_number += choice < 192 ? 1 : choose_byte(choices);
    MatchEvent event = {
        .number = stage->event_number,
        .kind = (MatchEventKind)(choice % (EVENT_OVER + 1)),
        .score = {1 + shape % POINTS_LIMIT, {shape % 13, shape * shape * shape}, shape % 7 == 0},
        .born_us = choose_up_to(choices, AGE_LIMIT_MS) * MILLISECOND,
        .flight = {.to = (Side)(choice / 8 % 2),
                   .pace = shape % (PACE_LIMIT + 1),
                   .start_y = BALL_MIN_Y + (BALL_MAX_Y - BALL_MIN_Y) * (shape % 4) / 3,
                   .slope = SLOPE_LIMIT * (2 * shape - 255) / 255,
                   .speed = (BallSpeed)(shape % BALL_SPEED_COUNT)},
        .marked = choice / 16 % 2 == 1};
    event.contact = snapshot->paths[event.flight.to].moves.from +
                    (event.marked ? choose_up_to(choices, UINT16_MAX) : 0);
    snapshot->event_count %= EVENTS_KEPT;
    snapshot->events[snapshot->event_count++] = event;
}

static void edit_path(RemotePath *path, Choices *choices) {
    const int choice = choose_byte(choices);
    path->moves.count = choose(choices, INPUT_TICKS + 1);
    memset(path->moves.each, choice % (2 * MOVE_LIMIT + 1) - MOVE_LIMIT, INPUT_TICKS);
    path->stance = (Stance)(choice % STANCE_COUNT);
    if (choice >= 128) {
        path->moves.from += choose(choices, 1 << TICK_BITS);
        path->from_y = choose_paddle_y(choices);
        path->age_ms = choose_up_to(choices, AGE_LIMIT_MS);
    }
}

static void edit_net_stats(Snapshot *snapshot, Choices *choices) {
    const int side = choose(choices, SIDE_NONE + 1);
    snapshot->net_stats.round_trip_ms[side] = choose_up_to(choices, AGE_LIMIT_MS);
    snapshot->net_stats.jitter_ms[side] = choose(choices, JITTER_LIMIT_MS + 1);
    snapshot->has_net_stats = true;
}

static void edit_people(Snapshot *snapshot, Choices *choices) {
    Page *page = &snapshot->page;
    *page = (Page){.room = (uint32_t)choose(choices, 4), .complete = (unsigned)choose(choices, 4)};
    for (int rows = choose(choices, 8); rows > 0; rows--) {
        const int choice = choose_byte(choices);
        RoomPerson person = {.id = (uint32_t)choice % 4, .place = (uint8_t)(choice % PLACE_COUNT)};
        RoomNews news = {.number = (uint32_t)choice, .id = person.id, .phrase = PHRASE_NICE_SHOT};
        /* A row is sometimes of the wrong kind for its document. */
        const Row row = choice % 2 == 0 ? row_write(room_person_fields, &person)
                                        : row_write(room_news_fields, &news);
        page_add(page, PAGE_BYTES, choice % 3 == 0 ? DOCUMENT_NEWS : DOCUMENT_PEOPLE, choice, &row);
    }
    snapshot->has_page = true;
}

static void send_snapshot(Stage *stage) {
    Snapshot *snapshot = &stage->message.snapshot;
    uint8_t bytes[MESSAGE_MAX_BYTES];
    snapshot->sequence++;
    for (Side side = 0; side < SIDE_NONE; side++) {
        Moves *moves = &snapshot->paths[side].moves;
        moves->count = (int)min64(moves->count, snapshot_tick_limit(snapshot));
    }
    const size_t size = message_write(&stage->message, bytes);
    REQUIRE(size > 0);
    session_receive(stage->session, bytes, size, stage->now);
    snapshot->has_roster = snapshot->has_net_stats = snapshot->has_page = false;
    snapshot->event_count = 0;
    for (Side side = 0; side < SIDE_NONE; side++) {
        snapshot->paths[side].moves.from += snapshot->paths[side].moves.count;
    }
}

static bool within(float value, Fixed low, Fixed high) {
    return value >= (float)low / UNIT - 1 && value <= (float)high / UNIT + 1;
}

static void draw_frame(Stage *stage, int choice) {
    static const int FRAMES_MS[] = {0, 1, 16, 50, 240, 249, 900, 70000};
    stage->now += FRAMES_MS[choice % 8] * MILLISECOND;
    const Steering steering = {(float)(choice / 8 % 4 * 300 - 90), (float)(choice / 32 % 2)};
    const RenderState *render = session_frame(stage->session, steering, stage->now);
    REQUIRE(within(render->ball_x, -BALL_RADIUS, COURT_WIDTH + BALL_RADIUS));
    REQUIRE(within(render->ball_y, BALL_MIN_Y, BALL_MAX_Y));
    for (Side side = 0; side < SIDE_NONE; side++) {
        const Fixed half = paddle_height(render->rules.paddles[side]) / 2;
        REQUIRE(within(render->seats[side].paddle_y, half, COURT_HEIGHT - half));
    }
    REQUIRE(isfinite(render->ball_speed) && render->countdown_s >= 0 && render->countdown_s < 10);
    REQUIRE((render->cues & (CUE_HIT | CUE_MISS)) == 0 || render->contact_side != SIDE_NONE);
    REQUIRE(render->room.people_count <= PEOPLE_LISTED);
    session_wants_redial(stage->session, stage->now);

    uint8_t bytes[MESSAGE_MAX_BYTES];
    size_t size = 0;
    for (int sent = 0; (size = session_next_message(stage->session, bytes, stage->now)) > 0;
         sent++) {
        Message message;
        REQUIRE(sent < 4 && message_read(&message, bytes, size));
        if (message.kind == MESSAGE_INPUT && choice < 192) {
            stage->message.snapshot.stepped = message.input.moves.from + message.input.moves.count;
        }
    }
}

static void take_step(Stage *stage, Choices *choices) {
    Snapshot *snapshot = &stage->message.snapshot;
    const int choice = choose_byte(choices);
    if (choice < 64) {
        draw_frame(stage, choice * 4 + choice % 4);
    } else if (choice < 128) {
        send_snapshot(stage);
        draw_frame(stage, choice);
    } else if (choice < 168) {
        add_event(stage, choices);
    } else if (choice < 192) {
        edit_room_state(snapshot, choices);
    } else if (choice < 208) {
        edit_path(&snapshot->paths[choice % 2], choices);
    } else if (choice < 212) {
        edit_people(snapshot, choices);
    } else if (choice < 216) {
        edit_net_stats(snapshot, choices);
    } else if (choice < 228) {
        snapshot->driven = (Side)(choice % (SIDE_NONE + 1));
        snapshot->roster.own_y = choose_paddle_y(choices);
        snapshot->wants_ack = choice % 2 == 1;
    } else if (choice < 234) {
        *(choice % 2 == 0 ? &snapshot->sequence : &snapshot->stepped) += choose(choices, 1 << 16);
    } else if (choice < 240) {
        session_request(stage->session,
                        (Request){.kind = (RequestKind)choose(choices, REQUEST_KIND_COUNT)});
    } else if (choice < 243) {
        session_stand_in(stage->session, (Side)(choice % 2), choice < 242);
    } else if (choice < 250) {
        session_command(stage->session, (Command)(choice % (COMMAND_FOCUS_GAINED + 1)));
    } else if (choice < 253) {
        session_link_opened(stage->session, NULL, (PlayerKey){0}, stage->now);
    } else {
        session_receive(stage->session, choices->data, choices->left, stage->now);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Stage stage = {.session = session_create(&(Join){0}), .now = 1000 * SECOND};
    stage.message =
        (Message){.kind = MESSAGE_SNAPSHOT,
                  .snapshot = {.paths = {{.from_y = PADDLE_START_Y}, {.from_y = PADDLE_START_Y}},
                               .has_roster = true,
                               .roster = {.room_state.occupant = {OCCUPANT_PLAYER, OCCUPANT_PLAYER},
                                          .own_y = PADDLE_START_Y}}};
    session_link_opened(stage.session, NULL, (PlayerKey){0}, stage.now);
    for (Choices choices = {data, size}; choices.left > 0;) {
        take_step(&stage, &choices);
    }
    session_destroy(stage.session);
    return 0;
}
